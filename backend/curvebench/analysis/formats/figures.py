"""A table's figures as a paper prints them: the best in bold, and few marks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import replace

from curvebench.analysis.formats import remarks
from curvebench.analysis.formats.names import capitalised, source_name
from curvebench.analysis.formats.page import MISSING, Footnotes, Words, digest_sentence
from curvebench.analysis.numbers import format_cycles, format_ratio
from curvebench.analysis.tables.order import contest_order, subject_order
from curvebench.analysis.tables.selection import OWN_ENCODING
from curvebench.core.operations import OPERATIONS
from curvebench.protocol.tables import Cell, Comparison

Entry = tuple[Words, list[str]]
"""A figure, and the remarks that are to become its marks."""

MIXED_CODE = "Its figures were built from different source code."


class Figures:
    def __init__(
        self, table: Comparison, areas: Iterable[Sequence[Cell]], headed: Collection[int] = ()
    ) -> None:
        """A reader takes the cells of an area to be measured alike, so the odd ones are marked.

        `headed` has the `id` of each cell whose kind a heading names."""
        self._table, self._headed = table, headed
        self.context, self.footnotes = remarks.Context(table), Footnotes()
        self._settings = {each.id: each for each in table.settings}
        self._strays = {id(cell) for area in areas for cell in _strays(area)}
        timed = [cell for cell in self.context.cells if cell.value and not cell.published]
        self._claimed = {cell.operation for cell in timed if cell.kind and cell.kind.constant_time}
        self._bold = _best([cell for cell in timed if id(cell) not in self._strays], headed)
        self._common = _shared([self._circumstances(cell) for cell in timed])
        self._above: dict[int, list[str]] = {}

    def is_bold(self, cell: Cell) -> bool:
        return id(cell) in self._bold

    def heading(self, words: Words, cells: Iterable[Cell]) -> Words:
        """Marks a column with where all its figures come from. Call it before their `entry`."""
        timed = [cell for cell in cells if cell.value and not cell.published]
        shared = _shared([self.context.provenance(cell) for cell in timed])
        said = [text for text in shared if text not in self._common]
        self._above |= dict.fromkeys(map(id, timed), said)
        return replace(words, marks=self.footnotes.mark(said))

    def entry(self, cell: Cell, spell: Callable[[float], str] = format_cycles) -> Entry:
        if cell.value is None:
            return Words(cell.status.replace("-", " ")), self._elsewhere(cell)
        words = Words(spell(cell.value), published=cell.published, bold=self.is_bold(cell))
        if cell.published:
            said = _of_figure(cell)
        else:
            said = remarks.of_soundness(cell, in_full=False)
            elsewhere = self._common + self._above.get(id(cell), [])
            said += [text for text in self._circumstances(cell) if text not in elsewhere]
        if self._table.sizes:
            words = replace(words, details=remarks.of_sizes(cell))
        if self._table.values != "cycles":
            ratio = format_ratio(cell.ratio.value) if cell.ratio else None
            words = replace(words, details=words.details + self.context.working(cell))
            if self._table.values == "ratio":
                words = replace(words, text=ratio or MISSING, bold=words.bold and bool(ratio))
            else:
                words = replace(words, ratio=ratio)
            said += remarks.of_ratio(cell) if cell.ratio or not cell.published else []
        return words, said

    def quotation(self, cell: Cell) -> str:
        """All that sets a published figure apart, for one mark."""
        setting = self._settings[cell.setting]
        compiler = f" with {setting.toolchain}" * (setting.toolchain not in (None, "unknown"))
        source = f"Quoted from {source_name(cell)}, on {setting.label}{compiler}."
        return " ".join([source, *self.peculiarities(cell)])

    def peculiarities(self, cell: Cell) -> list[str]:
        """Its unit and its kind, where they are not the usual ones, and an import's notes."""
        kind = [] if id(cell) in self._headed else self._kind(cell)
        return remarks.of_unit(cell) + kind + (cell.imported.notes if cell.imported else [])

    def row(self, name: Entry, places: Sequence[Sequence[Entry]]) -> list[list[Words]]:
        """What holds for all of a row's figures is marked once, at its name."""
        shared = _shared([said for place in places for each, said in place if each.text != MISSING])
        mark = self.footnotes.mark
        return [[replace(name[0], marks=mark(name[1] + shared))]] + [
            [
                replace(words, marks=mark(text for text in said if text not in shared))
                for words, said in place
            ]
            for place in places
        ]

    def paragraph(self, *first: str) -> str:
        cells = self.context.cells
        tied = any(self.is_bold(cell) and cell.tied_with for cell in cells)
        bold = "Bold is the fastest of its kind among the ranked figures shown"
        bold += "; those too close to tell apart are all bold." if tied else "."
        sentences = [
            *first,
            bold if self._bold else "",
            "Figures in italics are quoted, and not ranked." * any(c.published for c in cells),
            self._table.conditions,
            *(f"Every measured figure: {text[:1].lower()}{text[1:]}" for text in self._common),
            *self._table.cautions,
            digest_sentence(self._table),
        ]
        return " ".join(filter(None, sentences))

    def _circumstances(self, cell: Cell) -> list[str]:
        said = self._elsewhere(cell) + self.peculiarities(cell) + remarks.of_evidence(cell)
        return said + self.context.provenance(cell)

    def _elsewhere(self, cell: Cell) -> list[str]:
        if id(cell) not in self._strays:
            return []
        setting = self._settings[cell.setting]
        facts = [f"On {setting.label} with {setting.toolchain}"]
        if (found := setting.controls) and (found.turbo, found.smt) != ("unknown", "unknown"):
            facts.append(f"turbo {found.turbo}, SMT {found.smt}")
        return [f"{', '.join(facts)}: not ranked with the others."]

    def _kind(self, cell: Cell) -> list[str]:
        if not (kind := cell.kind):
            return ["Its record does not say what it timed."]
        operation = OPERATIONS.get(cell.operation)
        matters = operation.has_secret if operation else cell.operation in self._claimed
        facts = {
            kind.label.partition(",")[0]: matters and not (kind.constant_time or cell.leak),
            f"on {kind.threads} threads": kind.threads > 1,
            f"for each result of a batch of {kind.batch}": kind.batch > 1,
            "throughput, not latency": kind.measures == "throughput" and kind.batch == 1,
            f"in its {OWN_ENCODING}": kind.own_encoding,
        }
        said = ", ".join(fact for fact, applies in facts.items() if applies)
        return [f"{capitalised(said)}."] if said else []


def _shared(several: list[list[str]]) -> list[str]:
    """What is said of each, if there are at least two."""
    first = several[0] if len(several) > 1 else []
    return [text for text in first if all(text in each for each in several)]


def _of_figure(cell: Cell) -> list[str]:
    if not (figure := cell.figure):
        return []
    facts = {
        "The paper has one figure for this and another kernel.": figure.benchmark != cell.benchmark,
        f"The paper quotes this from {figure.cited_work}.": not figure.measured_by_authors,
        "Cite with care: curvebench's page on its paper gives a doubt about it.": figure.doubts,
    }
    return [fact for fact, applies in facts.items() if applies]


def _strays(area: Sequence[Cell]) -> list[Cell]:
    measured = [cell for cell in area if not cell.published]
    usual = Counter(cell.setting for cell in measured).most_common(1)
    return [cell for cell in measured if cell.setting != usual[0][0]]


def _best(cells: list[Cell], headed: Collection[int]) -> set[int]:
    """Those of rank 1 that have a rival. Where kinds mix unheaded, only the simplest has a best."""
    plainest: dict[Hashable, tuple[object, ...]] = {}
    for cell in sorted((cell for cell in cells if id(cell) not in headed), key=contest_order):
        plainest.setdefault((cell.setting, subject_order(cell)), contest_order(cell))
    contests: dict[Hashable, list[Cell]] = defaultdict(list)
    for cell in (cell for cell in cells if cell.rank):
        if id(cell) in headed or contest_order(cell) == plainest[cell.setting, subject_order(cell)]:
            contests[cell.setting, cell.unit, cell.operation, cell.contest].append(cell)
    best = set()
    for rivals in contests.values():
        first = [cell for cell in rivals if cell.rank == 1]
        # Threaded results whose hand-offs differ are each first, and were never compared.
        if len(rivals) > 1 and (len(first) == 1 or all(cell.tied_with for cell in first)):
            best |= set(map(id, first))
    return best
