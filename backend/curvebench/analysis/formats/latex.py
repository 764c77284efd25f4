"""A booktabs table, to be `\\input` into a paper."""

from textwrap import wrap

from curvebench.analysis.formats.latex_text import escape
from curvebench.analysis.formats.printed import Words, printed
from curvebench.protocol.tables import Comparison

_HEADING_WIDTH = 20


def write(table: Comparison) -> str:
    page = printed(table)
    notes = [rf"\textsuperscript{{{mark}}}\,{escape(text)}" for mark, text in page.footnotes]
    notes += [escape(note) for note in page.notes]
    lines = [
        r"% Needs booktabs. With graphicx, a table that is too wide is scaled to fit.",
        r"\begin{table}",
        r"\centering\small",
        rf"\caption{{{escape(page.caption)}}}",
        r"\smallskip",
        r"\sbox0{%",
        rf"\begin{{tabular}}{{l{'r' * (len(page.header) - 1)}}}",
        r"\toprule",
        _line([[words] for words in page.header], "b", _HEADING_WIDTH),
        r"\midrule",
        *(_line(row, "t", None) for row in page.rows),
        r"\bottomrule",
        r"\end{tabular}}%",
        r"\ifdim\wd0>\linewidth \ifdefined\resizebox",
        r"  \sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi",
        r"\usebox0",
        r"\par\smallskip\raggedright\footnotesize",
        *(rf"{note}\par" for note in notes),
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _line(places: list[list[Words]], anchor: str, width: int | None) -> str:
    first, *others = places
    set_ = [_place(first, anchor, "l", None), *(_place(p, anchor, "r", width) for p in others)]
    return " & ".join(set_) + r" \\"


def _place(place: list[Words], anchor: str, side: str, width: int | None) -> str:
    lines = [line for words in place for line in _words(words, width)]
    if len(lines) == 1:
        return lines[0]
    stack = r"\\ ".join(lines)
    return rf"\begin{{tabular}}[{anchor}]{{@{{}}{side}@{{}}}}{stack}\end{{tabular}}"


def _words(words: Words, width: int | None) -> list[str]:
    lines = _lines(words.text, width)
    if words.published:
        lines = [rf"\textit{{{line}}}" for line in lines]
    if words.marks:
        lines[-1] += rf"\textsuperscript{{{','.join(words.marks)}}}"
    details = (line for detail in words.details for line in _lines(detail, width))
    return lines + [rf"{{\scriptsize {line}}}" for line in details]


def _lines(text: str, width: int | None) -> list[str]:
    lines = wrap(text, width, break_long_words=False, break_on_hyphens=False) if width else []
    return [escape(line) for line in lines or [text]]
