"""A table file for an author to edit, with the rows and columns that some results can fill."""

import json
from collections import Counter

from curvebench.analysis.formats.names import curve_name
from curvebench.analysis.tables.order import subject_order
from curvebench.core.lists import listed
from curvebench.core.operations import OPERATIONS, is_whole
from curvebench.errors import CurvebenchError
from curvebench.protocol.tables import Cell, Comparison, Setting
from curvebench.record.ids import EXTERNAL_PREFIX

_MOST_COLUMNS = 8
_KILOCYCLES_FROM = 5000
_GROUPS = {"external": "This work", "peer": "Libraries", None: "Other kernels"}


def starter(table: Comparison) -> str:
    """Of one setting, which it names, and of the author's own operations if there are any."""
    cells = [cell for row in table.rows for cell in row.cells if cell and not cell.published]
    if not cells:
        raise CurvebenchError("No measured result matches, so there is no table to start from.")
    [(usual, _)] = Counter(cell.setting for cell in _foremost(cells)).most_common(1)
    [setting] = [each for each in table.settings if each.id == usual]
    cells = [cell for cell in cells if cell.setting == usual]
    subjects = list(
        dict.fromkeys((c.curve, c.operation) for c in sorted(_foremost(cells), key=_order))
    )
    if len(subjects) > _MOST_COLUMNS:
        raise CurvebenchError(
            f"That would be {len(subjects)} columns. Choose up to {_MOST_COLUMNS} with patterns, "
            "--curve or --operation."
        )
    cells = [cell for cell in cells if (cell.curve, cell.operation) in subjects]
    curves = listed(dict.fromkeys(curve_name(curve) for curve, _ in subjects))
    is_long = all(cell.value >= _KILOCYCLES_FROM for cell in cells if cell.value)
    facts = {
        "caption": f"{curves} on {setting.label}.",
        "label": "tab:cycles",
        "unit": "kilocycles" if is_long else "cycles",
        **(_choice(setting) if sum(not each.published for each in table.settings) > 1 else {}),
    }
    columns = [{"curve": curve_name(curve), "operation": name} for curve, name in subjects]
    lines = [*map(_pair, facts, facts.values()), '# quoted = "quoted.csv"', ""]
    return "\n".join([*lines, *_array("columns", columns), *_array("rows", _rows(cells))]) + "\n"


def _foremost(cells: list[Cell]) -> list[Cell]:
    own = [cell for cell in cells if cell.origin == "external"]
    return own or [cell for cell in cells if is_whole(cell.operation)] or cells


def _order(cell: Cell) -> tuple[object, ...]:
    """Key generation before what uses the key."""
    return cell.curve, [*OPERATIONS, cell.operation].index(cell.operation), subject_order(cell)


def _choice(setting: Setting) -> dict[str, str]:
    if not (setting.processor and setting.controls):
        return {}
    names = {"processor": setting.processor.id, "toolchain": str(setting.toolchain)}
    return names | setting.controls.model_dump()


def _rows(cells: list[Cell]) -> list[dict[str, str]]:
    groups = {cell.variant: _GROUPS.get(cell.origin, _GROUPS[None]) for cell in cells}
    libraries = {cell.variant: cell.library for cell in cells if cell.library}
    return [
        ({} if number else {"group": group})
        | {"variant": name, "label": libraries.get(name) or name.removeprefix(EXTERNAL_PREFIX)}
        for group in _GROUPS.values()
        for number, name in enumerate(sorted(each for each in groups if groups[each] == group))
    ]


def _array(key: str, items: list[dict[str, str]]) -> list[str]:
    lines = (f"  {{ {', '.join(map(_pair, item, item.values()))} }}," for item in items)
    return [f"{key} = [", *lines, "]"]


def _pair(key: str, value: str) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"
