"""Simulated games in parts."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from playtest_engine.packed_steps import pack_steps

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("simulated_games", sa.Column("pack", sa.LargeBinary(), nullable=True))
    keys: list[sa.ColumnClause[Any]] = [
        sa.column("experiment_id", sa.String),
        *(sa.column(n, sa.Integer) for n in ("variant", "game_index")),
    ]
    games = sa.table("simulated_games", *keys, sa.column("steps", sa.JSON), sa.column("pack", sa.LargeBinary))
    connection = op.get_bind()
    # One at a time, since a long game takes hundreds of megabytes as JSON.
    for found in connection.execute(sa.select(*keys)).all():
        same = [key == value for key, value in zip(keys, found, strict=True)]
        steps = connection.execute(sa.select(games.c.steps).where(*same)).scalar_one()
        connection.execute(sa.update(games).where(*same).values(pack=pack_steps(steps)))
    with op.batch_alter_table("simulated_games") as table:
        table.alter_column("pack", existing_type=sa.LargeBinary(), nullable=False)
        table.drop_column("steps")
