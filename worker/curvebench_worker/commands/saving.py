import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from curvebench.core.files import write_output, write_whole
from curvebench.errors import CurvebenchError
from curvebench.record import Run
from curvebench_worker.settings import WorkerSettings


def save_records(runs: Mapping[Path, Run]) -> None:
    """A disk that filled up during the measurement does not cost it, if another has room."""
    faults = []
    for file, run in runs.items():
        content = (run.model_dump_json() + "\n").encode()
        try:
            write_output(file, content)
        except CurvebenchError as error:
            faults.append(f"{error} {_rescue(f'curvebench-{run.id}.json', content)}")
    if faults:
        raise CurvebenchError("\n".join(faults))


def _rescue(name: str, content: bytes) -> str:
    for folder in (WorkerSettings().state_dir, Path(tempfile.gettempdir()), Path("/dev/shm")):
        with suppress(OSError):
            write_whole(folder / name, content)
            return f"The record is kept as {folder / name}"
    return "No other folder has room for the record."
