"""Keep each host's findings"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column(
        "hosts",
        sa.Column("findings", sa.JSON(none_as_null=True), nullable=False, server_default="[]"),
    )
    op.alter_column("hosts", "findings", server_default=None)
