"""Playtest links."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "playtest_links",
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("version_id", sa.String(length=32), nullable=False),
        sa.Column("secret", sa.String(length=32), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("revoked_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["version_id"], ["versions.id"], name=op.f("fk_playtest_links_version_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_playtest_links")),
        sa.UniqueConstraint("secret", name=op.f("uq_playtest_links_secret")),
    )
    with op.batch_alter_table("playtest_links", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_playtest_links_version_id"), ["version_id"], unique=False)

    op.create_table(
        "visitors",
        sa.Column("person_id", sa.String(length=32), nullable=False),
        sa.Column("link_id", sa.String(length=32), nullable=False),
        sa.Column("token_hash", sa.String(length=64), nullable=False),
        sa.Column("removed_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["link_id"], ["playtest_links.id"], name=op.f("fk_visitors_link_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name=op.f("fk_visitors_person_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("person_id", name=op.f("pk_visitors")),
        sa.UniqueConstraint("token_hash", name=op.f("uq_visitors_token_hash")),
    )
    with op.batch_alter_table("visitors", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_visitors_link_id"), ["link_id"], unique=False)

    with op.batch_alter_table("classes", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("outside_links", sa.Boolean(), server_default=sa.true(), nullable=False)
        )

    with op.batch_alter_table("tables", schema=None) as batch_op:
        batch_op.add_column(sa.Column("outside", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.add_column(sa.Column("link_id", sa.String(length=32), nullable=True))
        batch_op.create_index(batch_op.f("ix_tables_link_id"), ["link_id"], unique=False)
        batch_op.create_foreign_key(
            batch_op.f("fk_tables_link_id"), "playtest_links", ["link_id"], ["id"], ondelete="CASCADE"
        )
