"""Finds the few lines of a SUPERCOP `data` file that concern scalar multiplication."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TextIO

from curvebench.importers.errors import BadFileError, BadLineError

OPERATIONS = ("crypto_scalarmult", "crypto_dh")
MAX_KEPT_MIB = 8

_KINDS = {
    *("try", "implementation", "cpuid", "cpucycles_implementation", "compiler"),
    *("cycles", "base_cycles", "keypair_cycles"),
}
_CHUNK = 1 << 20
_RECORD = re.compile(r"^[ \t]*\d{8}[ \t]+\S+[ \t]+\S+[ \t]+\d{8}[ \t]+(crypto_\w{1,40})\s", re.M)


@dataclass(frozen=True)
class Line:
    number: int
    text: str

    @property
    def fields(self) -> list[str]:
        """Not kept: they take ten times the text's memory."""
        return self.text.split()


@dataclass
class Scan:
    lines: list[Line] = field(default_factory=list)
    operations: set[str] = field(default_factory=set)

    def excerpt(self) -> str:
        """The file with every other line emptied, which keeps the numbers of these."""
        parts, last = [], 1
        for line in self.lines:
            parts += ["\n" * (line.number - last), line.text]
            last = line.number
        return "".join(parts) + "\n"


def is_data_file(head: str) -> bool:
    return _RECORD.search(head.replace("\r", "\n")) is not None


def scan(text: TextIO) -> Scan:
    found, first, kept = Scan(), 1, 0
    for chunk in _whole_lines(text):
        found.operations.update(_RECORD.findall(chunk))
        if any(operation in chunk for operation in OPERATIONS):
            for number, line in enumerate(chunk.split("\n"), first):
                if line and (fields := _wanted(number, line)):
                    found.lines.append(Line(number, " ".join(fields)))
                    kept += len(line)
        if kept > MAX_KEPT_MIB << 20:
            raise BadFileError(
                f"The file holds more than {MAX_KEPT_MIB} MiB about scalar multiplication. "
                "Import one host's file at a time."
            )
        first += chunk.count("\n")
    return found


def _whole_lines(text: TextIO) -> Iterator[str]:
    lines = 0
    while chunk := text.read(_CHUNK):
        rest = text.readline(_CHUNK)
        if len(rest) == _CHUNK:
            raise BadLineError(lines + chunk.count("\n") + 1, "it is longer than 1 MiB.")
        yield chunk + rest
        lines += (chunk + rest).count("\n")


def _wanted(number: int, line: str) -> list[str] | None:
    fields = line.split()
    # The build log, whose lines start with a plus, names the operations too.
    if fields[:1] == ["+"] or not any(each in OPERATIONS for each in fields[:6]):
        return None
    if len(fields) >= 7 and fields[4] in OPERATIONS and _RECORD.match(line):
        if fields[6] in _KINDS and "\0" in line:
            raise BadLineError(number, "it holds a NUL character.")
        return fields if fields[6] in _KINDS else None
    if fields[0].isdecimal() or _KINDS.intersection(fields):
        raise BadLineError(
            number,
            "expected a version (YYYYMMDD), host, ABI, date (YYYYMMDD), operation, primitive and "
            "kind of record. Is the line damaged or cut short?",
        )
    return None
