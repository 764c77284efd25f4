"""What a reader calls the things that ids stand for."""

import re
import unicodedata

from curvebench.analysis.tables.cells import source_of
from curvebench.core.curves import load_curves
from curvebench.core.papers import load_papers
from curvebench.protocol.tables import Cell
from curvebench.record.ids import EXTERNAL_PREFIX
from curvebench.record.imported import Imported

_OPERATIONS = {
    "scalarmult": "scalar multiplication",
    "keygen": "key generation",
    "shared-secret": "shared secret",
}


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def curve_name(id_: str) -> str:
    return next((each.familiar_name for each in load_curves() if each.id == id_), id_)


def operation_name(id_: str) -> str:
    return _OPERATIONS.get(id_, id_)


def implementation_name(cell: Cell) -> str:
    if cell.imported:
        return f"{cell.imported.source}, {cell.imported.implementation}"
    return cell.library or cell.variant.removeprefix(EXTERNAL_PREFIX)


def source_name(cell: Cell) -> str:
    """Of a published or an imported figure."""
    return source_of(cell.figure) if cell.figure else cell.imported.source if cell.imported else ""


def cite_keys(cell: Cell) -> list[str]:
    """Of the work that a figure is quoted from, if there is enough to make an entry of."""
    if cell.figure:
        return [load_papers()[cell.figure.paper].cite_key]
    return [imported_key(cell.imported)] if cell.imported and cell.imported.citation else []


def imported_key(imported: Imported) -> str:
    letters = unicodedata.normalize("NFKD", imported.source.casefold())
    spelt = "".join(
        f"u{ord(each):x}" if each.isalnum() and not each.isascii() else each
        for each in letters
        if not unicodedata.combining(each)
    )
    return "-".join(re.findall(r"[a-z0-9+]+", spelt)) or "quoted"
