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
        rf"\begin{{tabular}}{{l{'r' * len(table.columns)}}}",
        r"\toprule",
        _line(page.header, "b", _HEADING_WIDTH),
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


def _line(cells: list[Words], anchor: str, width: int | None) -> str:
    first, *others = cells
    set_ = [_words(first, anchor, "l", None), *(_words(w, anchor, "r", width) for w in others)]
    return " & ".join(set_) + r" \\"


def _words(words: Words, anchor: str, side: str, width: int | None) -> str:
    lines = _lines(words.text, width)
    if words.published:
        lines = [rf"\textit{{{line}}}" for line in lines]
    if words.marks:
        lines[-1] += rf"\textsuperscript{{{','.join(words.marks)}}}"
    if words.detail:
        lines += [rf"{{\scriptsize {line}}}" for line in _lines(words.detail, width)]
    if len(lines) == 1:
        return lines[0]
    stack = r"\\ ".join(lines)
    return rf"\begin{{tabular}}[{anchor}]{{@{{}}{side}@{{}}}}{stack}\end{{tabular}}"


def _lines(text: str, width: int | None) -> list[str]:
    lines = wrap(text, width, break_long_words=False, break_on_hyphens=False) if width else []
    return [escape(line) for line in lines or [text]]
