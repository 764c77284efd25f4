"""All of an artifact that follows from its inputs. `create` writes it, and `check` compares it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from curvebench import site
from curvebench.analysis.formats import FORMATS, SUFFIXES
from curvebench.analysis.formats.verdict_page import verdict_page
from curvebench.analysis.tables.compare import compare_records
from curvebench.core import papers
from curvebench.core.text import printable
from curvebench.importers.table_file import TableFile, read_table_file, write_table
from curvebench.protocol.tables import TableRequest
from curvebench.record import Run
from curvebench.terminal.run_source import read_citable
from curvebench_worker.artifact.manifest import Inputs
from curvebench_worker.artifact.readme import readme

SITE = "site"

_TO_MEASURE_AGAIN = "To measure again and compare the verdicts, see README.md."


def record_name(run: Run) -> str:
    return f"records/{run.id}.json"


def record_file(run: Run) -> bytes:
    """Its figures are those of its samples, whatever the file that was read stated."""
    return f"{run.model_dump_json()}\n".encode()


def records_in(folder: Path, inputs: Inputs) -> list[Run]:
    return [read_citable(folder / name) for name in inputs.records]


def derive(folder: Path, inputs: Inputs, runs: Sequence[Run]) -> dict[str, bytes]:
    """`runs` are its records, as `records_in` reads them."""
    with papers.including([folder / name for name in inputs.papers]):
        tables = [read_table_file(folder / name) for name in inputs.tables]
        texts = dict(_tables(tables, runs)) | {
            "verdicts.md": verdict_page(*runs, again=_TO_MEASURE_AGAIN)
        }
        quoted = {run.id: run for table in tables for run in table.quoted}
        answers = site.answers([*runs, *quoted.values()], _views(tables, runs))
    texts["README.md"] = readme(folder, inputs, runs, texts)
    return {
        **{record_name(run): record_file(run) for run in runs},
        **{name: printable(text).encode() for name, text in texts.items()},
        **{f"{SITE}/{name}": content for name, content in answers.items()},
    }


def _tables(tables: Sequence[TableFile], runs: Sequence[Run]) -> Iterator[tuple[str, str]]:
    for table in tables:
        for suffix, text in write_table(table, runs).items():
            yield f"tables/{table.name}{suffix}", text
    if not tables:
        everything = compare_records(TableRequest(digests=True), runs)
        for format_, suffix in SUFFIXES.items():
            _, write = FORMATS[format_]
            yield f"tables/results{suffix}", write(everything)


def _views(tables: Sequence[TableFile], runs: Sequence[Run]) -> Mapping[str, TableRequest]:
    views, captions = {}, [table.caption for table in tables]
    for table in tables:
        title = table.caption + f" ({table.name})" * (captions.count(table.caption) > 1)
        views[title] = table.request([*runs, *table.quoted])
    return views
