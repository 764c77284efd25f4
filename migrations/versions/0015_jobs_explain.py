"""Let a job ask for its kernels' profiles"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    column = sa.Column("explain", sa.Boolean, nullable=False, server_default="false")
    op.add_column("jobs", column, if_not_exists=True)
    op.alter_column("jobs", "explain", server_default=None)
