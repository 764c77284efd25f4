"""Tables and reasons, as every command prints them."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from curvebench.core.text import printable

_MOST_NAMED = 6


def plain_table(*headings: str, numeric: tuple[str, ...] = ()) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading, justify="right" if heading in numeric else "left", no_wrap=True)
    return table


def print_reasons(subjects: list[tuple[str, str | None]], console: Console) -> None:
    """Each reason once, after what it concerns."""
    grouped: dict[str, list[str]] = {}
    for subject, reason in subjects:
        if reason:
            grouped.setdefault(reason, []).append(subject)
    for reason, repeated in grouped.items():
        concerned = list(dict.fromkeys(repeated))
        named = ", ".join(concerned[:_MOST_NAMED])
        if len(concerned) > _MOST_NAMED:
            named += f" and {len(concerned) - _MOST_NAMED} more"
        # Unwrapped, so that a command in the reason can be copied.
        said = Text.assemble("\n", one_line(named, "bold"), ": ", printable(reason.expandtabs()))
        console.print(said, soft_wrap=True)


def print_whole(table: Table, console: Console) -> None:
    """A cut or folded id or figure would be misread, so a narrow terminal gets long lines."""
    needed = console.measure(table, options=console.options.update_width(1000)).maximum
    table.width = needed
    console.print(table, crop=False)


def one_line(text: str, style: str = "") -> Text:
    """For whatever a record says, which must neither command the terminal nor forge a row."""
    return Text(printable(text.replace("\n", " ")), style=style)
