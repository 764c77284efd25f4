"""GitHub's Markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from curvebench.analysis.formats.page import Printed, Words
from curvebench.analysis.formats.printed import printed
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
    return typeset(printed(table))


def typeset(page: Printed) -> str:
    header = [
        f"{_words(span)}<br>{_words(words)}" if span else _words(words)
        for words, span in zip_longest(page.header, page.spans)
    ]
    notes = [f"- ({mark}) {escape(text)}" for mark, text in page.footnotes]
    notes += [f"- {escape(note)}" for note in page.notes + page.records]
    body = pipe_table(header, _rows(page), numeric=range(1, len(header)))
    # At the start of a line, these would begin a list or underline a heading.
    caption = re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escape(page.caption.text))
    return "\n".join([caption, "", *body, "", *notes]).rstrip() + "\n"


def _rows(page: Printed) -> Iterator[list[str]]:
    above = None
    for row, group in zip_longest(page.rows, page.groups):
        if group != above:
            yield [f"*{_words(group)}*" if group else "", *[""] * (len(row) - 1)]
        yield ["<br>".join(map(_words, place)) for place in row]
        above = group


def _words(words: Words) -> str:
    text = escape(words.text)
    if words.published:
        text = f"*{text}*"
    if words.bold:
        text = f"**{text}**"
    if words.ratio:
        text += f" ({words.ratio})"
    if words.marks:
        text += f"<sup>{','.join(words.marks)}</sup>"
    return "<br>".join([text, *map(escape, words.details)])
