"""Split points, chosen once for each program on each host, so that a source builds one program."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from pydantic import TypeAdapter, ValidationError

from curvebench_worker.build.builder import Program
from curvebench_worker.host.machine import Machine
from curvebench_worker.host.notes import keep_note
from curvebench_worker.measure import harness

_WEIGHINGS = 9
_SPLITS = TypeAdapter(dict[str, int])


def host_splits(
    program: Program, names: Collection[str], machine: Machine, state_dir: Path
) -> dict[str, int]:
    """`program` is built with the catalogue's split points."""
    key = f"{machine.environment.processor.key}-{program.build.binary_sha256}"
    file = state_dir / "splits" / quote(key, safe="")
    with suppress(OSError, ValidationError):
        if (stored := _SPLITS.validate_json(file.read_bytes())).keys() == set(names):
            return stored
    weighings = [harness.balance(program.path, names) for _ in range(_WEIGHINGS)]
    # One weighing's points, since those of a three-thread kernel must fit each other.
    splits = sorted(weighings, key=lambda each: list(each.values()))[_WEIGHINGS // 2]
    keep_note(file, _SPLITS.dump_json(splits))
    return splits
