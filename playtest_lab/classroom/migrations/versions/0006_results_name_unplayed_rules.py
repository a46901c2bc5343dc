"""Stored results say which rules in words the bots played without."""

import sqlalchemy as sa
from alembic import op

from playtest_engine.experiments.qualifiers import marked
from playtest_lab.classroom.migrations.first_release_results import corrected

revision = "0006"
down_revision = "0005"


def _table(name: str, plain: str, json: str) -> sa.TableClause:
    documents = (sa.column(each, sa.JSON(none_as_null=True)) for each in json.split())
    return sa.table(name, *map(sa.column, plain.split()), *documents)


versions = _table("versions", "id journal_id number", "settings house_rules")
journals = _table("journals", "id group_id", "")
experiments = _table("experiments", "id", "version_ids request summary exhibit")
checks = _table("target_results", "id group_id version", "settings")


def upgrade() -> None:
    db = op.get_bind()
    query = sa.select(versions, journals.c.group_id).join(journals, journals.c.id == versions.c.journal_id)
    worded = {row.id: row for row in db.execute(query) if row.house_rules}
    for key in db.scalars(sa.select(experiments.c.id)).all():
        row = db.execute(sa.select(experiments).where(experiments.c.id == key)).mappings().one()
        rules: list[list[str]] = [worded[v].house_rules if v in worded else [] for v in row["version_ids"]]
        parts = corrected(dict(row), rules)
        if any(row[name] != part for name, part in parts.items()):
            db.execute(experiments.update().where(experiments.c.id == key).values(**parts))
    # A check of a lab's targets holds only its version's name, which starts with the number, and settings.
    for version in worded.values():
        for check in db.execute(sa.select(checks).where(checks.c.group_id == version.group_id)).all():
            if (check.version.split()[0], check.settings) == (f"v{version.number}", version.settings):
                name = marked(check.version, version.house_rules)
                db.execute(checks.update().where(checks.c.id == check.id).values(version=name))
