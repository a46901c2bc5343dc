"""A version holds its game."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("versions", sa.Column("game_id", sa.Text(), nullable=True))
    op.add_column("versions", sa.Column("game_language", sa.Text(), server_default="", nullable=False))
    op.add_column("versions", sa.Column("game_source", sa.Text(), server_default="", nullable=False))
    op.execute(
        "UPDATE versions SET game_id = (SELECT game_id FROM journals WHERE journals.id = versions.journal_id)"
    )
    with op.batch_alter_table("journals") as journals:
        journals.drop_column("game_id")
