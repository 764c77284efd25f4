"""Gathers the commands. Each module imports its heavy dependencies only when a command runs."""

import io
import sys
from importlib.metadata import entry_points
from typing import Annotated

import typer

from curvebench import __version__
from curvebench.cli import backup, compare, export, imports, retract, service, submit, token, upload
from curvebench.cli.panels import CommandsInPanels
from curvebench.errors import CurvebenchError
from curvebench.terminal.output import complain, outlast_readers, say


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"curvebench {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Reproducible benchmarks of elliptic-curve code, from field products to signatures."""


def build_app() -> typer.Typer:
    app = typer.Typer(
        cls=CommandsInPanels,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(_options)
    for plugin in entry_points(group="curvebench.commands"):
        app.add_typer(plugin.load())
    for command in (
        service.up,
        service.serve,
        backup.backup,
        backup.restore,
        submit.submit,
        upload.upload,
        compare.compare,
        retract.retract,
        export.export,
        export.verdicts,
    ):
        app.command()(command)
    app.command("import")(imports.import_file)
    app.add_typer(token.commands, name="token")
    return app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A label that the terminal cannot show must not change a command's status.
        sys.stdout.reconfigure(errors="backslashreplace")
    outlast_readers()
    try:
        build_app()()
    # A fault of the machine must not end in 1, which is a verdict on a kernel.
    except (CurvebenchError, OSError) as error:
        complain(error)
        sys.exit(2)
