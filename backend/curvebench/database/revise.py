"""Drafts the next migration: `python -m curvebench.database.revise "Add the claims table"`.

It compares the models with the migrations so far, in a private database that it then removes.
"""

import sys
import tempfile
from pathlib import Path

from alembic import command
from alembic.script import ScriptDirectory

from curvebench.database.engine import connect
from curvebench.database.migrate import alembic_config, migrate
from curvebench.local.folder import DataFolder
from curvebench.local.postgres import private_database


def revise(folder: DataFolder, message: str) -> None:
    with private_database(folder) as url:
        engine = connect(url)
        migrate(engine)
        with engine.begin() as connection:
            config = alembic_config(connection)
            number = int(ScriptDirectory.from_config(config).get_current_head() or 0) + 1
            command.revision(config, message, autogenerate=True, rev_id=f"{number:04}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        revise(DataFolder(Path(scratch)), sys.argv[1])
