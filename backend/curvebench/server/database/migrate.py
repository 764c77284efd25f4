from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from curvebench import __version__
from curvebench.core.resources import MIGRATIONS
from curvebench.errors import CurvebenchError
from curvebench.server.database.locks import Lock, hold


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(engine: Engine) -> None:
    """Brings the schema up to date in one transaction. Servers that start together take turns."""
    with engine.begin() as connection:
        hold(connection, Lock.MIGRATION)
        if revision := MigrationContext.configure(connection).get_current_revision():
            require_known(revision, "the database")
        try:
            command.upgrade(alembic_config(connection), "head")
        except DBAPIError as error:
            raise CurvebenchError(
                f"Cannot migrate the database, which stays as it was: {error.orig}"
            ) from error


def require_known(revision: str, holder: str) -> None:
    known = [each.revision for each in ScriptDirectory(str(MIGRATIONS)).walk_revisions()]
    if revision not in known:
        raise CurvebenchError(
            f"A newer curvebench wrote {holder}: its schema is {revision}, and version "
            f"{__version__} knows those up to {known[0]}. Upgrade curvebench."
        )
