"""Let the search for a run that holds all arms of a ratio read indexes alone"""

from alembic import op

revision = "0007"
down_revision = "0006"

_INDEXES = {
    "ix_results_run_id_toolchain_benchmark": (
        ["run_id", "toolchain", "benchmark"],
        ["standing", "id"],
    ),
    "ix_results_best": (["series_id", "standing", "measured_at", "id"], ["run_id"]),
}


def upgrade() -> None:
    for name, (keys, included) in _INDEXES.items():
        op.drop_index(name, "results")
        op.create_index(name, "results", keys, postgresql_include=included)
