"""Writes the answers as files, with the index by which the dashboard's site/ finds them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from pydantic import BaseModel
from pydantic_core import to_json

from curvebench.analysis.formats import FORMATS
from curvebench.core.papers import load_papers, published_figures
from curvebench.protocol.claims import ClaimVerdict
from curvebench.protocol.processors import NamedProcessor, Setup
from curvebench.protocol.tables import Cell, TableRequest
from curvebench.record import Run
from curvebench.site import questions
from curvebench.site.records import Records

_FOLDER = "data"
# So that a page of evidence loads few samples that it does not draw.
_RESULTS_PER_FILE = 16
# So many fit the first page.
_FEW_RESULTS = 100


def answers(runs: Sequence[Run], views: Mapping[str, TableRequest]) -> dict[str, bytes]:
    """All that follows from the records and the papers, by its path in the site.

    `views` are the author's tables, by their captions. Without any, a small site opens on all.
    """
    records, files = Records(runs), _Files()
    if not views and len(records.results) <= _FEW_RESULTS:
        views = {"All results": TableRequest()}
    files.answer("/setups", _page(records.setups))
    files.answer("/benchmarks", _page(records.benchmarks))
    files.answer("/curves", _page(curves := questions.curves(records)))
    files.answer("/papers", _page(list(load_papers().values())))
    files.answer("/published", _page(published_figures()))
    files.answer("/runs", _page([_listed(run) for run in records.runs]))
    for request in questions.winners(records):
        if (address := _address("/winners", request)) not in files.answers:
            files.answer(address, records.winners(request))
    tested = _write_claims(records, files)
    _write_tables(records, views, files)
    papers = [id_ for id_, paper in load_papers().items() if paper.file or id_ in tested]
    pages = {"/curves": curves, "/processors": records.measuring, "/papers": papers}
    index = {
        "views": [{"title": title, "query": _query(view)} for title, view in views.items()],
        "papers": papers,
        "empty_pages": [path for path, content in pages.items() if not content],
        "runs": list(_write_runs(records, files)),
        "answers": files.answers,
        "filled": files.filled,
        "exports": files.exports,
    }
    files.write("index.json", index)
    return dict(sorted(files.contents.items()))


class _Files:
    def __init__(self) -> None:
        self.contents: dict[str, bytes] = {}
        self.answers: dict[str, str] = {}
        self.filled: list[str] = []
        self.exports: dict[str, dict[str, Any]] = {}

    def write(self, name: str, content: object) -> str:
        self.contents[f"{_FOLDER}/{name}"] = to_json(content)
        return name

    def answer(self, address: str, content: object) -> None:
        self.answers[address] = self.write(_name(address), content)


def _name(address: str) -> str:
    """Nothing that a user named is in it, so that it is valid on every disk."""
    route, _, query = address.removeprefix("/").partition("?")
    return f"{route}/{sha256(query.encode()).hexdigest()[:16]}.json" if query else f"{route}.json"


def _page(items: Sequence[object]) -> dict[str, object]:
    return {"items": items, "next": None}


def _query(request: BaseModel) -> dict[str, Any]:
    return request.model_dump(mode="json", exclude_defaults=True, exclude={"reference", "format"})


def _address(route: str, request: BaseModel) -> str:
    query = {
        name: str(value).lower() if isinstance(value, bool) else value
        for name, value in _query(request).items()
    }
    return f"{route}?{urlencode(query, doseq=True)}"


def _write_claims(records: Records, files: _Files) -> set[str]:
    """Gives the papers of which the records test a claim."""
    verdicts: list[ClaimVerdict] = []
    setups: Sequence[Setup | None] = records.measuring
    for setup in setups or [None]:
        where = {"processor": setup.processor.id, "toolchain": setup.toolchain} if setup else {}
        verdicts += (found := records.claims(setup))
        files.answer(f"/claims?{urlencode(where)}", _page(found))
    return {claim.paper for claim in verdicts if any(ratio.measured for ratio in claim.ratios)}


def _write_tables(records: Records, views: Mapping[str, TableRequest], files: _Files) -> None:
    def write(request: TableRequest, *, exported: bool) -> None:
        if (address := _address("/table", request)) in files.answers:
            return
        files.answer(address, table := records.table(request))
        cells = [cell for row in table.rows for cell in row.cells if cell]
        if any(cell.run_id for cell in cells):
            files.filled.append(address)
        if exported and cells:
            _write_exports(records, request, cells, files)

    for request in views.values():
        write(request, exported=True)
    for request in [*questions.comparisons(records), *questions.with_baselines(records)]:
        write(request, exported=True)
    for request in [*questions.headlines(records), *questions.curve_pages(records)]:
        write(request, exported=False)


def _write_exports(
    records: Records, request: TableRequest, cells: list[Cell], files: _Files
) -> None:
    """For each of the table's tabs, one file with every format."""
    units = sorted({cell.unit or "cycles" for cell in cells})
    # An export in JSON is as large as its table, so it would double a large site.
    is_small = len(records.results) <= _FEW_RESULTS
    formats = [name for name in FORMATS if is_small or name != "json"]
    for unit in units if len(units) > 1 else [request.unit]:
        asked = request.model_copy(update={"as_shown": True, "unit": unit})
        texts = records.exports(asked, formats)
        file = files.write(_name(_address("/export", asked)), texts)
        files.exports[_address("/table", asked)] = {"file": file, "formats": list(texts)}


def _stamps(run: Run) -> dict[str, Any]:
    """No server has received it, so it has a source only if it is an import."""
    return {"source": "import" if run.is_import else None, "received_at": None, "retraction": None}


def _listed(run: Run) -> dict[str, Any]:
    shared = {"id", "started_at", "finished_at", "revision", "labels", "link"}
    return {
        **run.model_dump(mode="json", include=shared),
        **_stamps(run),
        "reference_label": None,
        "host": {"id": run.host.id, "name": run.host.name},
        "processor": NamedProcessor.of(run.environment.processor),
        "project": run.project_revision and run.project_revision.name,
        "statuses": Counter(result.status for result in run.results),
    }


def _write_runs(records: Records, files: _Files) -> Iterator[dict[str, Any]]:
    """Each record in parts, which the dashboard joins for a download."""
    current = {(each.run_id, each.benchmark, each.toolchain) for each in records.shown}
    steps: dict[tuple[UUID, str, str], dict[str, Any]] = {}
    for step in records.steps():
        key = step.result.run_id, step.result.benchmark, step.result.toolchain
        # A summary's type asks for the source that only a server can give.
        steps[key] = step.model_dump(mode="json", warnings=False) | {"current": key in current}
    for run in records.runs:
        folder, header = f"runs/{run.id}", run.model_dump(mode="json", exclude={"results"})
        ids = list(dict.fromkeys(result.benchmark for result in run.results))
        files.answer(f"/{folder}/header", header | _stamps(run) | {"benchmarks": ids})
        parts = []
        for number, start in enumerate(range(0, len(run.results), _RESULTS_PER_FILE)):
            results = run.results[start : start + _RESULTS_PER_FILE]
            own = [steps[run.id, each.benchmark, each.toolchain] for each in results]
            for each in own:
                each["result"]["source"] = _stamps(run)["source"]
            part = {
                "benchmarks": [each.benchmark for each in results],
                "results": files.write(f"{folder}/results-{number}.json", results),
                "steps": files.write(f"{folder}/steps-{number}.json", own),
            }
            parts.append(part)
        yield {
            "id": run.id,
            "imported": run.is_import,
            "head": files.write(f"{folder}/head.json", header),
            "parts": parts,
        }
