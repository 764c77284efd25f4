"""GitHub's Markdown."""

import re
from collections.abc import Iterable

from curvebench.analysis.formats.printed import Words, printed
from curvebench.core.text import printable
from curvebench.protocol.tables import Comparison


def escape(text: str) -> str:
    """One line that renders as the text itself, anywhere but at the start of a line."""
    return re.sub(r"[\\`*_\[\]<>|&~$#]", r"\\\g<0>", printable(" ".join(text.split())))


def pipe_table(header: list[str], rows: Iterable[list[str]], *, numeric: range) -> list[str]:
    """Of cells that are escaped already."""
    rule = ["--:" if column in numeric else "---" for column in range(len(header))]
    return [f"| {' | '.join(cells)} |" for cells in (header, rule, *rows)]


def write(table: Comparison) -> str:
    page = printed(table)
    header = [_words(words) for words in page.header]
    rows = (["<br>".join(map(_words, place)) for place in row] for row in page.rows)
    notes = [f"- ({mark}) {escape(text)}" for mark, text in page.footnotes]
    notes += [f"- {escape(note)}" for note in page.notes]
    body = pipe_table(header, rows, numeric=range(1, len(header)))
    return "\n".join([escape(page.caption), "", *body, "", *notes]).rstrip() + "\n"


def _words(words: Words) -> str:
    text = escape(words.text)
    if words.published:
        text = f"*{text}*"
    if words.marks:
        text += f"<sup>{','.join(words.marks)}</sup>"
    return "<br>".join([text, *map(escape, words.details)])
