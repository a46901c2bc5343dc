"""For developers: write the migration that brings the earlier ones level with the models.

python -m playtest_lab.classroom.migrations "Add a colour to groups"    the next one
python -m playtest_lab.classroom.migrations --redo                      the newest again, if unreleased
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Literal

from alembic.autogenerate import produce_migrations, render_python_code
from alembic.runtime.migration import MigrationContext

from playtest_lab.classroom import migrations
from playtest_lab.classroom.database import connect
from playtest_lab.classroom.schema.base import Base, Moment

TEMPLATE = '''"""{title}."""

import sqlalchemy as sa
from alembic import op

revision = {revision!r}
down_revision = {parent!r}


def upgrade() -> None:
    {steps}
'''


def _as_plain_type(kind: str, item: Any, _: object) -> str | Literal[False]:
    # A migration must not import the models, which go on changing.
    return "sa.DateTime()" if kind == "type" and isinstance(item, Moment) else False


def missing_steps(parent: str | None) -> str:
    with tempfile.TemporaryDirectory() as folder:
        engine = connect(Path(folder) / "scratch.sqlite")
        if parent:
            migrations.upgrade(engine, parent)
        with engine.connect() as connection:
            steps = produce_migrations(MigrationContext.configure(connection), Base.metadata).upgrade_ops
        engine.dispose()
    if steps is None or steps.is_empty():
        sys.exit("The migrations already match the models.")
    code = render_python_code(steps, render_as_batch=parent is not None, render_item=_as_plain_type)
    return re.sub(r" *# ###.*", "", code).strip()


def write_migration(title: str) -> Path:
    versions = migrations.FOLDER / "versions"
    earlier = sorted(versions.glob("[0-9]*.py"))
    if title == "--redo":
        title = earlier.pop().read_text(encoding="utf-8").splitlines()[0].strip('".')
    revision, parent = f"{len(earlier) + 1:04}", f"{len(earlier):04}" if earlier else None
    file = versions / f"{revision}_{re.sub(r'[^a-z0-9]+', '_', title.lower()).strip('_')}.py"
    text = TEMPLATE.format(title=title, revision=revision, parent=parent, steps=missing_steps(parent))
    file.write_text(text, encoding="utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", file], check=True)
    return file


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(write_migration(sys.argv[1]))
