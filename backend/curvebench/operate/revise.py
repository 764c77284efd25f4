"""Compares the models with the migrations so far, in a private database, and drafts the next."""

from alembic import command
from alembic.script import ScriptDirectory

from curvebench.operate.up.folder import DataFolder
from curvebench.operate.up.postgres import private_database
from curvebench.server.database.engine import connect
from curvebench.server.database.migrate import alembic_config, migrate


def revise(folder: DataFolder, message: str) -> None:
    with private_database(folder) as url:
        engine = connect(url)
        migrate(engine)
        with engine.begin() as connection:
            config = alembic_config(connection)
            number = int(ScriptDirectory.from_config(config).get_current_head() or 0) + 1
            command.revision(config, message, autogenerate=True, rev_id=f"{number:04}")
