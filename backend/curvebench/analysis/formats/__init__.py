"""Each format's media type and writer."""

from collections.abc import Callable

from curvebench.analysis.formats import bencher, bibtex, latex, markdown, spreadsheet
from curvebench.core.text import printable_json
from curvebench.protocol.tables import Comparison, Format

SUFFIXES: dict[Format, str] = {"latex": ".tex", "bibtex": ".bib", "markdown": ".md", "csv": ".csv"}
"""Of the formats that a paper's table has."""

FORMATS: dict[Format, tuple[str, Callable[[Comparison], str]]] = {
    "json": ("application/json", lambda table: printable_json(table.model_dump_json()) + "\n"),
    "csv": ("text/csv", spreadsheet.write),
    "markdown": ("text/markdown", markdown.write),
    "bencher": ("application/json", bencher.write),
    "latex": ("text/x-tex", latex.write),
    "bibtex": ("text/x-bibtex", bibtex.write),
}
