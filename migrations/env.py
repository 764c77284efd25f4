"""Alembic's entry point. `curvebench.server.database.migrate` passes the connection."""

from alembic import context

from curvebench.server.database.models import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    compare_server_default=True,
)
with context.begin_transaction():
    context.run_migrations()
