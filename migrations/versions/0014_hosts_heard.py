"""Note when a host's worker was last heard, apart from its enrolment"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("hosts", sa.Column("heard_at", sa.DateTime(timezone=True)), if_not_exists=True)
