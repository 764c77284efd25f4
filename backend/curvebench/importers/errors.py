from curvebench.errors import CurvebenchError

_QUOTED = 60


class BadFileError(CurvebenchError):
    """The file cannot be imported."""


class BadLineError(BadFileError):
    def __init__(self, line: int, cause: str, column: str | None = None) -> None:
        place = f"Line {line}, column {column}" if column else f"Line {line}"
        super().__init__(f"{place}: {cause}")


def quoted(text: str) -> str:
    """Safe for a terminal, and short enough for a message."""
    return repr(text if len(text) <= _QUOTED else f"{text[:_QUOTED]}...")
