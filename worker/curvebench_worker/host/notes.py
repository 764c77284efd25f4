import logging
from pathlib import Path

from curvebench.core.files import write_whole

log = logging.getLogger("curvebench.worker")


def keep_note(file: Path, content: bytes) -> None:
    """Of what a later run can find out again, so a full disk need not cost this one."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, content)
    except OSError as error:
        log.warning("Cannot write %s: %s. The run goes on.", file, error.strerror)
