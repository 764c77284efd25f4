"""A booktabs table, to be `\\input` into a paper."""

import re
from collections.abc import Iterator
from itertools import groupby, zip_longest
from math import ceil
from textwrap import wrap

from curvebench.analysis.formats.concise import concise
from curvebench.analysis.formats.latex_text import escape
from curvebench.analysis.formats.page import Printed, Words
from curvebench.protocol.tables import Comparison
from curvebench.record.digest import CITED_DIGITS

# A heading breaks into lines at the first of these many characters with which the table fits.
_HEADING_WIDTHS = (28, 18, 10)
_DETAIL_WIDTHS = (20, 44)
"""The same for small print: the least under a heading, and elsewhere."""
# The measures of the classes `article` and `llncs`, in lines, characters and points.
_PAGE_LINES, _NOTE_WIDTH, _LINE_POINTS = 43, 110, 345
_LETTER_POINTS, _SMALL_LETTER_POINTS, _GAP_POINTS, _MARK_POINTS = 4.6, 4.0, 10, 6
_MOST_SPANNED = 250  # TeX stops at 256.

_DIGEST = re.compile(rf"(?<= )[0-9a-f]{{{CITED_DIGITS}}}(?=[ ,.])")
_CITE_IF_KNOWN = (
    r"\def\citeifknown#1{\ifcsname b@#1\endcsname~\cite{#1}"
    r"\else\ifdefined\autocite~\cite{#1}\else\nocite{#1}\fi\fi}"
)
_FIT = [
    r"\ifdim\wd0>\linewidth",
    r"  \PackageWarning{curvebench}{The table is \the\wd0 \space wide, the line \the\linewidth}",
    r"  \ifdefined\resizebox\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi",
    r"\fi",
]

_Part = list[tuple[str, float]]
"""Lines of a tabular, each with the number of lines that it takes on the page."""


def write(table: Comparison) -> str:
    return typeset(concise(table))


def typeset(page: Printed) -> str:
    return _Typeset(page).source()


def cites(source: str) -> bool:
    """Of a comparison's source, which may come from a server."""
    return _CITE_IF_KNOWN in source


def misfits_in(source: str) -> list[str]:
    """What its comments say of a table that does not fit a page."""
    return [line[2:] for line in source.splitlines() if line.startswith("% The table is ")]


class _Typeset:
    """One float with its notes if that fits a page. Else as many as it takes, then the notes."""

    def __init__(self, page: Printed) -> None:
        self._page = page
        self._columns = [[row[n] for row in page.rows] for n in range(len(page.header))]
        self._has_ratios = list(map(_sets_ratios_apart, self._columns))
        fitting = (each for each in _HEADING_WIDTHS if self._points(each) <= _LINE_POINTS)
        self._heading_width = next(fitting, _HEADING_WIDTHS[-1])
        header = self._height([[words] for words in page.header], self._heading_width)
        room = _PAGE_LINES - header - any(page.spans) - ceil(len(page.caption.text) / 70)
        self._parts = list(self._divided(room))
        notes = ceil(sum(map(len, self._notes())) / _NOTE_WIDTH * 0.75)
        self._fits = len(self._parts) == 1 and sum(n for _, n in self._parts[0]) + notes <= room

    def _misfits(self) -> list[str]:
        """By an estimate, since the paper's class and fonts are not known here."""
        found = []
        if not self._fits:
            found.append(
                "The table is too long for one page, so it is set in parts, with its notes after "
                "them. Choose fewer rows."
            )
        if (share := self._points(self._heading_width) / _LINE_POINTS) > 1.03:
            found.append(
                f"The table is about {share - 1:.0%} wider than a page's text. With graphicx it "
                "is scaled down. Choose fewer columns, shorter labels or kilocycles."
            )
        return found

    def source(self) -> str:
        page, (first, *others) = self._page, self._parts
        comments = ["Written by curvebench. It needs booktabs.", *page.records, *self._misfits()]
        if page.keys and not page.has_bibliography:
            comments.append(
                "Citations appear once the bibliography has curvebench's BibTeX export."
            )
        lines = [f"% {each}" for each in comments]
        caption = rf"\caption{{{page.caption.latex or escape(page.caption.text)}}}"
        caption += rf"\label{{{page.label}}}" if page.label else ""
        notes = [r"\scriptsize\parindent=0pt\emergencystretch=2em", *self._notes()]
        if self._fits:
            box = [r"\par\smallskip", r"\begin{minipage}{\linewidth}", *notes, r"\end{minipage}"]
            return "\n".join(lines + self._float(caption, first, box, "")) + "\n"
        lines += self._float(caption, first, [], "[!htp]")
        for part in others:
            lines += self._float(r"\tablename~\thetable, continued\par", part, [], "[!htp]")
            # LaTeX can hold only a few floats back.
            lines.append(r"\clearpage")
        lines += [
            r"\par{" + notes[0],
            r"\textbf{Notes to \tablename~\thetable}\par",
            *notes[1:],
            "}",
        ]
        return "\n".join(lines) + "\n"

    def _notes(self) -> list[str]:
        page = self._page
        marks = [rf"\textsuperscript{{{mark}}}\,{escape(text)}" for mark, text in page.footnotes]
        lines = [*(f"{each}\\quad" for each in marks[:-1]), *marks[-1:]]
        # In the text's font, a digest's `ff` would be one sign.
        notes = (_DIGEST.sub(r"\\texttt{\g<0>}", escape(note)) for note in page.notes)
        return [rf"{note}\par\smallskip" for note in notes] + lines + [r"\par"]

    def _float(self, title: str, part: _Part, below: list[str], where: str) -> list[str]:
        page = self._page
        return [
            rf"\begin{{table}}{where}",
            r"\centering\small\setlength{\tabcolsep}{5pt}",
            *[_CITE_IF_KNOWN] * bool(page.keys and not page.has_bibliography),
            title,
            r"\smallskip",
            r"\sbox0{%",
            rf"\begin{{tabular}}{{l{''.join(map(self._format, range(1, len(page.header))))}}}",
            r"\toprule",
            *self._spans(),
            self._header(),
            r"\midrule",
            *(line for line, _ in part),
            r"\bottomrule",
            r"\end{tabular}}%",
            *_FIT,
            r"\usebox0",
            *below,
            r"\end{table}",
        ]

    def _format(self, number: int) -> str:
        """Marks hang to the right of the digits, and several need room."""
        room = self._room_for_marks(number)
        after = rf"@{{\hspace{{{room + _GAP_POINTS}pt}}}}" if room else ""
        return rf"r@{{\hspace{{4pt}}}}l{after}" if self._has_ratios[number] else f"r{after}"

    def _room_for_marks(self, number: int) -> int:
        most = max((len(w.marks) for place in self._columns[number] for w in place), default=0)
        return _MARK_POINTS * max(most - 1, 0) if number else 0

    def _spans(self) -> list[str]:
        if not any(self._page.spans):
            return []
        cells, rules, start = [], [], 1
        pairs = zip(self._page.spans, self._has_ratios, strict=True)
        for span, members in groupby(pairs, key=lambda pair: pair[0]):
            width = sum(1 + has_ratio for _, has_ratio in members)
            text = self._place([span], "b", "c", None) if span else ""
            cells.append(rf"\multicolumn{{{width}}}{{c}}{{{text}}}")
            rules += [rf"\cmidrule(lr){{{start}-{start + width - 1}}}"] * bool(span)
            start += width
        return [" & ".join(cells) + r" \\", "".join(rules)]

    def _header(self) -> str:
        first, *others = self._page.header
        cells = [self._place([first], "b", "l", None)]
        for words, has_ratio in zip(others, self._has_ratios[1:], strict=True):
            text = self._place([words], "b", "c" if has_ratio else "r", self._heading_width)
            cells.append(rf"\multicolumn{{2}}{{c}}{{{text}}}" if has_ratio else text)
        return " & ".join(cells) + r" \\"

    def _divided(self, room: int) -> Iterator[_Part]:
        part: _Part = []
        above, width = None, min(len(self._has_ratios) + sum(self._has_ratios), _MOST_SPANNED)
        for row, group in zip_longest(self._page.rows, self._page.groups):
            height = self._height(row, None)
            if part and sum(each for _, each in part) + height + 2 * bool(group) > room:
                yield part
                part, above = [], None
            if group != above and part:
                part.append((r"\midrule", 0.5))
            if group and group != above:
                name = self._place([group], "t", "l", None)
                part.append((rf"\multicolumn{{{width}}}{{l}}{{\emph{{{name}}}}} \\", 1))
            part.append((r"\quad " * bool(group) + self._line(row), height))
            above = group
        yield part

    def _line(self, row: list[list[Words]]) -> str:
        cells = [self._place(row[0], "t", "l", None)]
        for place, has_ratio in zip(row[1:], self._has_ratios[1:], strict=True):
            cells += self._figure(place[0]) if has_ratio else [self._place(place, "t", "r", None)]
        return " & ".join(cells) + r" \\"

    def _figure(self, words: Words) -> tuple[str, str]:
        """It and its ratio, each for its own column. The marks follow the last."""
        if words.ratio:
            return _styled(words, escape(words.text)), _ratio(words) + _marks(words, hang=True)
        return _styled(words, escape(words.text)) + _marks(words, hang=True), ""

    def _place(self, place: list[Words], anchor: str, side: str, width: int | None) -> str:
        lines = [line for words in place for line in self._lines(words, width, hang=side == "r")]
        if len(lines) == 1:
            return lines[0]
        stack = r"\\ ".join(lines)
        return rf"\begin{{tabular}}[{anchor}]{{@{{}}{side}@{{}}}}{stack}\end{{tabular}}"

    def _lines(self, words: Words, width: int | None, *, hang: bool = False) -> list[str]:
        texts = [f"{{{words.latex}}}"] if words.latex else map(escape, _broken(words.text, width))
        lines = [_styled(words, text) for text in texts]
        details = [escape(line) for line in _small_print(words, width)]
        (details or lines)[-1] += self._cite(words.cite)
        lines[-1] += f" {_ratio(words)}" * bool(words.ratio) + _marks(words, hang=hang)
        return lines + [rf"{{\scriptsize {line}}}" for line in details]

    def _cite(self, keys: list[str]) -> str:
        if self._page.has_bibliography:
            return rf"~\cite{{{','.join(keys)}}}" if keys else ""
        return "".join(rf"\citeifknown{{{key}}}" for key in keys)

    def _height(self, places: list[list[Words]], width: int | None) -> int:
        return max(sum(len(self._lines(words, width)) for words in place) for place in places)

    def _points(self, heading_width: int) -> float:
        """The table's width."""
        total = 10.0 * any(self._page.groups)
        for number, (heading, places) in enumerate(
            zip(self._page.header, self._columns, strict=True)
        ):
            own = _points(heading, heading_width if number else None)
            widest = max((_points(words, None) for place in places for words in place), default=0)
            total += max(own, widest) + _GAP_POINTS + self._room_for_marks(number)
        return max([total, *(_points(group, None) for group in self._page.groups if group)])


def _sets_ratios_apart(places: list[list[Words]]) -> bool:
    """In a column of their own, so that the figures align, unless small print is in the way."""
    is_plain = all(len(place) == 1 and not place[0].details for place in places)
    return is_plain and any(place[0].ratio for place in places)


def _points(words: Words, width: int | None) -> float:
    # A macro or a formula takes less room than its source.
    letters = max(map(len, _broken(words.text, width))) * (0.6 if words.text == words.latex else 1)
    small = max(map(len, _small_print(words, width)), default=0)
    ratio = len(words.ratio) + 2 if words.ratio else 0
    line = (letters + 4 * len(words.cite)) * _LETTER_POINTS + ratio * _SMALL_LETTER_POINTS
    return max(line, small * _SMALL_LETTER_POINTS)


def _styled(words: Words, text: str) -> str:
    text = rf"\textit{{{text}}}" if words.published else text
    text = rf"\textbf{{{text}}}" if words.bold else text
    return text + rf"\phantom{{{words.unsaid}}}" * bool(words.unsaid)


def _ratio(words: Words) -> str:
    return rf"{{\scriptsize({words.ratio})}}"


def _marks(words: Words, *, hang: bool) -> str:
    marks = rf"\textsuperscript{{{','.join(words.marks)}}}"
    return "" if not words.marks else rf"\rlap{{{marks}}}" if hang else marks


def _small_print(words: Words, width: int | None) -> list[str]:
    most = max(width, _DETAIL_WIDTHS[0]) if width else _DETAIL_WIDTHS[1]
    return [line for detail in words.details for line in _broken(detail, most)]


def _broken(text: str, width: int | None) -> list[str]:
    lines = wrap(text, width, break_long_words=False, break_on_hyphens=False) if width else []
    return lines or [text]
