"""Keep samples with their results, and index what tables and claims look up"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_NEWEST = ["measured_at", "id"]
_BEST = ["series_id", "standing", *_NEWEST]
_SETUP = ["processor_id", "toolchain", "benchmark"]
_COLUMNS: dict[str, tuple[sa.types.TypeEngine[Any], str]] = {
    "samples": (sa.JSON(), "[]"),
    "launch_sizes": (sa.ARRAY(sa.Integer()), "{}"),
    "nature": (sa.Text(), "measured"),
}


def upgrade() -> None:
    for name in ("ix_results_run_id", "ix_results_wrong"):
        op.drop_index(name, "results")
    op.alter_column("runs", "record", new_column_name="header")
    for name, (type_, default) in _COLUMNS.items():
        op.add_column("results", sa.Column(name, type_, nullable=False, server_default=default))
        op.alter_column("results", name, server_default=None)
    _split_records()
    op.create_index("ix_results_history", "results", [*_SETUP, *_NEWEST])
    op.create_index("ix_results_best", "results", _BEST)
    op.create_index("ix_results_best_of_host", "results", ["host_id", "processor_id", *_BEST])
    op.create_index(
        "ix_results_wrong",
        "results",
        ["series_id", *_NEWEST],
        postgresql_where=sa.text("status = 'wrong'"),
    )
    op.create_index(
        "ix_results_current_of_setup",
        "results",
        _SETUP,
        postgresql_include=["nature", "status", "standing"],
        postgresql_where=sa.text("is_current"),
    )


def _split_records() -> None:
    """Here and not by `->`, which refuses a record that holds \\u0000 anywhere."""
    runs = sa.table("runs", sa.column("id"), sa.column("header", sa.JSON))
    results = sa.table(
        "results",
        *(sa.column(name) for name in ("run_id", "toolchain", "benchmark")),
        *(sa.column(name, type_) for name, (type_, _) in _COLUMNS.items()),
    )
    connection = op.get_bind()
    for id_ in connection.scalars(sa.select(runs.c.id)).all():
        header = connection.scalars(sa.select(runs.c.header).where(runs.c.id == id_)).one()
        for result in header.pop("results", []):
            own = results.update().filter_by(
                run_id=id_, toolchain=result["toolchain"], benchmark=result["benchmark"]
            )
            samples = result["samples"]
            sizes = [len(launch) for launch in samples]
            connection.execute(
                own.values(samples=samples, launch_sizes=sizes, nature=_nature(result))
            )
        connection.execute(runs.update().where(runs.c.id == id_).values(header=header))


def _nature(result: dict[str, Any]) -> str:
    if result.get("imported"):
        return "imported"
    if result["clock"]:
        return "simulated" if result["clock"] == "simulated" else "measured"
    return "simulated" if (result["entry"] or {}).get("platform") == "fpga" else "measured"
