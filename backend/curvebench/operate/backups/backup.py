import os
import tempfile
from pathlib import Path

from sqlalchemy import inspect

from curvebench.core.files import sync_folder
from curvebench.errors import CurvebenchError
from curvebench.operate.backups.archive import Program, ProgramError, is_curvebench
from curvebench.server.database.engine import connect


def back_up(database_url: str, file: Path) -> None:
    """One snapshot, which stops no writer. The file appears whole or not at all."""
    _require_absent(file)
    engine = connect(database_url)
    tables = set(inspect(engine).get_table_names())
    engine.dispose()
    if not is_curvebench(tables):
        raise CurvebenchError(
            f"The database {engine.url.database!r} has no tables of curvebench's to back up."
        )
    pg_dump = Program.find("pg_dump", engine)
    try:
        # A temporary file is its owner's alone from the start.
        descriptor, name = tempfile.mkstemp(prefix="curvebench-", suffix=".draft", dir=file.parent)
        try:
            with open(descriptor, "wb") as draft:  # noqa: PTH123 (a descriptor, not a path)
                pg_dump.run("--format=custom", database=engine, output=draft)
                os.fsync(descriptor)
            _publish(Path(name), file)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise CurvebenchError(f"Cannot write {file}: {error.strerror}.") from None
    except ProgramError as error:
        raise CurvebenchError(f"Nothing was written. {error}") from None


def _require_absent(file: Path) -> None:
    if os.path.lexists(file):
        raise CurvebenchError(f"{file} exists, and a backup replaces nothing. Choose another name.")


def _publish(draft: Path, file: Path) -> None:
    try:
        # Unlike a rename, a link never replaces a file that has appeared meanwhile.
        file.hardlink_to(draft)
    except OSError:
        # Removable and network drives may have no links.
        _require_absent(file)
        draft.rename(file)
    sync_folder(file.parent)
