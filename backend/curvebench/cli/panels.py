"""Groups the commands in `curvebench --help` by what they are for."""

from typing import Any

from typer.core import TyperCommand, TyperGroup

PANELS = {
    "Measure here": ("list", "run", "new", "eval", "explain", "peers", "doctor", "stability"),
    "Compare and publish": ("ab", "compare", "rerun", "export", "verdicts", "artifact"),
    "Use a server": ("submit", "upload", "import", "retract"),
    "Run a server": ("up", "serve", "token", "backup", "restore", "reference"),
    "Measure for a server": ("enrol", "worker", "control"),
}


class CommandsInPanels(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for panel, names in PANELS.items():
            for name in names:
                # The worker's commands come from an entry point, which may be missing.
                if isinstance(command := self.commands.get(name), TyperCommand | TyperGroup):
                    command.rich_help_panel = panel
                    self.commands[name] = self.commands.pop(name)
