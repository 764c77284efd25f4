"""Keep each run's digest, so that an export need not read its samples"""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    # An older run gets its own when an export first cites it.
    op.add_column("runs", sa.Column("digest", sa.Text), if_not_exists=True)
