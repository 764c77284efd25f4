"""A record or a kernel may come from anyone, and its text must not command a terminal."""

import re

# With the marks that reverse or break a line. A tab and a line's end are harmless.
_BEYOND_ASCII = r"\x7f-\x9f\u2028-\u202e\u2066-\u2069"
_CONTROL = re.compile(rf"(?![\t\n]|\r\n)[\x00-\x1f{_BEYOND_ASCII}]")
_RAW_IN_JSON = re.compile(f"[{_BEYOND_ASCII}]")


def printable(text: str) -> str:
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def printable_json(document: str) -> str:
    """The same document, with escapes for the control characters that JSON allows raw."""
    return _RAW_IN_JSON.sub(lambda control: f"\\u{ord(control[0]):04x}", document)
