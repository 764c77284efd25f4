"""`curvebench doctor`."""

from rich.text import Text

from curvebench.record.report import Finding
from curvebench.terminal.common import AsJson
from curvebench.terminal.output import Terminal, say_json
from curvebench_worker.workbench import Workbench

_STYLES = {"verified": "green", "wrong": "red", "unknown": "yellow"}


def doctor(as_json: AsJson = False) -> None:
    """Say what helps or hinders measuring on this machine, with remedies. It changes nothing.

    --json prints a list of objects with `check`, `state`, `detail` and `remedy`.
    """
    print_findings(Workbench().findings(), as_json)


def print_findings(findings: list[Finding], as_json: bool) -> None:
    if as_json:
        say_json([finding.model_dump() for finding in findings])
        return
    console = Terminal()
    width = max(len(finding.check) for finding in findings) + 2
    for finding in findings:
        state = f"{finding.state:10}"
        line = Text.assemble(
            (finding.check.ljust(width), "bold"), (state, _STYLES[finding.state]), finding.detail
        )
        if finding.remedy:
            line.append(f"\n{' ' * (width + len(state))}{finding.remedy}", style="dim")
        # Unwrapped, so that a command in the remedy can be copied.
        console.print(line, soft_wrap=True)
