"""A draft may be empty."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    with op.batch_alter_table("rulebook_drafts", schema=None) as batch_op:
        batch_op.alter_column("text", existing_type=sa.TEXT(), nullable=True)
