"""`curvebench --help` sorts the commands by what they are for."""

from typer.main import get_command

from curvebench.cli.main import build_app
from curvebench.cli.panels import PANELS


def test_every_command_is_in_a_panel_and_the_panels_keep_their_order():
    panels = [each.rich_help_panel for each in get_command(build_app()).commands.values()]
    assert list(dict.fromkeys(panels)) == list(PANELS)
