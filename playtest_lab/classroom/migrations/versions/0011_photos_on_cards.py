"""Photos on cards."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    with op.batch_alter_table("photos", schema=None) as batch_op:
        batch_op.add_column(sa.Column("card_name", sa.String(length=16), nullable=True))
        batch_op.create_index(batch_op.f("ix_photos_card_name"), ["card_name"], unique=False)
