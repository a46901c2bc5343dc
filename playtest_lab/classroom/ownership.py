"""Which rows belong to a class, a group or a person, found by following foreign keys."""

from sqlalchemy import ColumnElement, false, or_, select

from playtest_lab.classroom.schema.base import Base

Chosen = dict[str, ColumnElement[bool]]
"""For each table, which of its rows."""


def hanging_from(roots: Chosen) -> Chosen:
    """The roots, and every row that deleting them would take along."""
    chosen = dict(roots)
    reached = set(roots)
    for table in Base.metadata.sorted_tables:
        if table.name in roots:
            continue
        owners = [
            key.parent.in_(select(key.column).where(chosen[key.column.table.name]).correlate(None))
            for key in table.foreign_keys
            if key.ondelete == "CASCADE" and key.column.table.name in reached
        ]
        chosen[table.name] = or_(false(), *owners)
        if owners:
            reached.add(table.name)
    return chosen
