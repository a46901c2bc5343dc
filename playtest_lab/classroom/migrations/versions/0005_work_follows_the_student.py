"""Work follows the student."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

# For each student who has handed in, the group of the last hand-in that they were part of.
SIGNED = """
    SELECT m.person_id, h.assignment_id, h.group_id
    FROM hand_in_members m JOIN hand_ins h ON h.id = m.hand_in_id
    WHERE NOT EXISTS (
        SELECT 1 FROM hand_in_members m2 JOIN hand_ins h2 ON h2.id = m2.hand_in_id
        WHERE m2.person_id = m.person_id AND h2.assignment_id = h.assignment_id
        AND h2.created_at > h.created_at
    )
"""


def upgrade() -> None:
    _mark_imported_work()
    with op.batch_alter_table("table_seats") as seats:
        seats.add_column(sa.Column("former_group_id", sa.String(length=32), nullable=True))
        seats.create_index("ix_table_seats_former_group_id", ["former_group_id"])
        seats.create_foreign_key(
            "fk_table_seats_former_group_id", "groups", ["former_group_id"], ["id"], ondelete="SET NULL"
        )
    # An unclaimed place was part of no hand-in, unless staff counted it in, which leaves no name.
    op.execute(
        "DELETE FROM hand_in_members WHERE name <> '' "
        "AND person_id IN (SELECT id FROM people WHERE joined_at IS NULL)"
    )
    _give_labs_to_students()
    _give_extensions_to_students()
    _give_grades_to_students()


def _mark_imported_work() -> None:
    """It used to be told by having no author, which is also true of an erased student's work."""
    for table in ("entries", "tables"):
        op.add_column(table, sa.Column("imported", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.execute("""
        UPDATE entries SET imported = TRUE WHERE author_id IS NULL AND (signed <> '' OR EXISTS (
            SELECT 1 FROM journals j
            WHERE j.id = entries.journal_id AND j.origin <> 'own' AND entries.created_at <= j.created_at
        ))
    """)
    op.execute("""
        UPDATE tables SET imported = TRUE WHERE host_id IS NULL AND EXISTS (
            SELECT 1 FROM versions v JOIN journals j ON j.id = v.journal_id
            WHERE v.id = tables.version_id AND j.origin = 'import' AND tables.created_at <= j.created_at
        )
    """)


def _one_per_student(table: str, *columns: sa.Column[str], **more_keys: str) -> None:
    keys = {"assignment_id": "assignments", "person_id": "people", **more_keys}
    op.create_table(
        table,
        *(sa.Column(name, sa.String(length=32), nullable=False) for name in keys),
        *columns,
        *(
            sa.ForeignKeyConstraint([name], [f"{target}.id"], name=f"fk_{table}_{name}", ondelete="CASCADE")
            for name, target in keys.items()
        ),
        sa.PrimaryKeyConstraint("assignment_id", "person_id", name=f"pk_{table}"),
    )
    for name in keys:
        op.create_index(f"ix_{table}_{name}", table, [name])


def _give_labs_to_students() -> None:
    """A student who was set a lab while working alone, and lost it on joining a group, has it again."""
    _one_per_student("assigned_students")
    op.execute("""
        INSERT INTO assigned_students (assignment_id, person_id)
        SELECT DISTINCT a.assignment_id, p.id
        FROM assigned_groups a JOIN groups g ON g.id = a.group_id JOIN people p ON p.id = g.founder_id
        WHERE p.group_id <> g.id
    """)


def _give_extensions_to_students() -> None:
    """A group's extension goes to its members, to those who handed in with it, and to its lone founder."""
    found = op.get_bind().exec_driver_sql("""
        SELECT e.assignment_id, p.id, max(e.due)
        FROM extensions e JOIN groups g ON g.id = e.group_id JOIN people p ON p.class_id = g.class_id
        WHERE p.group_id = g.id OR p.id = g.founder_id OR p.id IN (
            SELECT m.person_id FROM hand_in_members m JOIN hand_ins h ON h.id = m.hand_in_id
            WHERE h.assignment_id = e.assignment_id AND h.group_id = g.id
        )
        GROUP BY e.assignment_id, p.id
    """)
    names = ("assignment_id", "person_id", "due")
    rows = [dict(zip(names, row, strict=True)) for row in found.all()]
    op.drop_table("extensions")
    _one_per_student("extensions", sa.Column("due", sa.String(length=16), nullable=False))
    op.bulk_insert(sa.table("extensions", *map(sa.column, names)), rows)


def _give_grades_to_students() -> None:
    """Each student keeps the grade that they had. An unclaimed place beside students who joined loses it."""
    _one_per_student("graded_students", group_id="groups")
    op.execute(f"""
        INSERT INTO graded_students (assignment_id, person_id, group_id)
        SELECT s.assignment_id, s.person_id, min(s.group_id)
        FROM ({SIGNED}) s JOIN grades r ON r.assignment_id = s.assignment_id AND r.group_id = s.group_id
        GROUP BY s.assignment_id, s.person_id
    """)
    op.execute(f"""
        INSERT INTO graded_students (assignment_id, person_id, group_id)
        SELECT r.assignment_id, p.id, r.group_id FROM grades r JOIN people p ON p.group_id = r.group_id
        WHERE (r.assignment_id, r.group_id) NOT IN (SELECT assignment_id, group_id FROM hand_ins)
        AND (r.assignment_id, p.id) NOT IN (SELECT assignment_id, person_id FROM ({SIGNED}) s)
        AND (p.joined_at IS NOT NULL
            OR NOT EXISTS (SELECT 1 FROM people o WHERE o.group_id = r.group_id AND o.joined_at IS NOT NULL))
    """)
