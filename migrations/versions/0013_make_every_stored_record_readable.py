"""Make every stored record readable

Version 0.1.0 kept any field that it did not know, and some of those names have a meaning now.
Such a field keeps its value under another name. It also stored figures that it could not read
back, or divide by.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

Document = dict[str, Any]
Fields = dict[tuple[str, ...], Any]
"""The path of each field that was added since 0.1.0, and its default."""

_ADDED_TO_ENVIRONMENTS: Fields = {("probes", "gate_check"): None, ("mitigations",): None}
_ADDED_TO_HEADERS: Fields = {
    ("link",): None,
    ("project_revision",): None,
    ("request", "until_quiet"): False,
    ("request", "explain"): False,
    **{("environment", *path): default for path, default in _ADDED_TO_ENVIRONMENTS.items()},
}
_ADDED_TO_RESULTS: Fields = {
    ("checks", "conformance"): None,
    ("checks", "timed_calls"): None,
    ("checks", "taint"): None,
    ("checks", "taint_build"): None,
    ("checks", "leak"): None,
    ("profile",): None,
    ("build", "assembler"): None,
    ("build", "skipped"): [],
    ("build", "checkout"): None,
    ("build", "project"): None,
    ("sampling", "turns"): [],
    ("sampling", "medians"): [],
}
_LEAST, _LIMIT = 1e-9, 1e12

# The five figures stand together. A search of the text is far quicker than to parse each result.
_FIGURES = """substr(document, strpos(document, '"cycles":'), 160)"""
_ODD_FIGURE = [f"strpos({_FIGURES}, '{mark}') > 0" for mark in ("e-", "1000000000000")]


def upgrade() -> None:
    _mend("hosts", "environment", _ADDED_TO_ENVIRONMENTS, [])
    _mend("runs", "environment", _ADDED_TO_ENVIRONMENTS, [])
    _mend("runs", "header", _ADDED_TO_HEADERS, [])
    _mend("results", "summary", _ADDED_TO_RESULTS, _ODD_FIGURE)


def _mend(table: str, column: str, added: Fields, signs: list[str]) -> None:
    db = op.get_bind()
    signs = signs + [f"""strpos(document, '"{path[-1]}"') > 0""" for path in added]
    suspects = sa.text(f"""
        SELECT id, CAST(document AS json)
        FROM (SELECT id, CAST({column} AS text) AS document FROM {table} OFFSET 0) stored
        WHERE {" OR ".join(signs)}
    """)
    write = sa.text(f"UPDATE {table} SET {column} = :document WHERE id = :id").bindparams(
        sa.bindparam("document", type_=sa.JSON)
    )
    for id_, document in db.execute(suspects.execution_options(yield_per=500)):
        changes = [_set_aside(document, path, default) for path, default in added.items()]
        if table == "results":
            changes.append(_bound_figures(document))
        if any(changes):
            db.execute(write, {"id": id_, "document": document})


def _set_aside(document: Document, path: tuple[str, ...], default: Any) -> bool:
    *parents, name = path
    for parent in parents:
        document = document.get(parent) or {}
    if document.get(name, default) == default:
        return False
    free = f"own_{name}"
    while free in document:
        free = f"own_{free}"
    document[free] = document.pop(name)
    return True


def _bound_figures(summary: Document) -> bool:
    figures = {name: summary.get(name) for name in ("cycles", "low", "high", "q1", "q3")}
    odd = {name: each for name, each in figures.items() if each and not _LEAST <= each < _LIMIT}
    summary.update({name: _LEAST if each < _LEAST else _LIMIT - 1 for name, each in odd.items()})
    return bool(odd)
