"""An export is often printed, and a record's text must not send the terminal escape codes."""

import re

_CONTROLS = re.compile(r"(?![\t\n\r])[\x00-\x1f\x7f-\x9f]")


def without_controls(text: str) -> str:
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)
