"""Terms and grades that the first release stored for groups become those of students."""

from contextlib import closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import JSON, Boolean, DateTime, Integer, LargeBinary, MetaData, select

from playtest_lab.classroom import migrations, people, teaching
from playtest_lab.classroom.data_admin.erasure import erase_student
from playtest_lab.classroom.database import connect
from playtest_lab.classroom.schema.journal import Entry
from playtest_lab.classroom.store import DATABASE_FILE, Store
from tests.labs import LAB

THEN, LATER = (datetime(2026, 9, day, tzinfo=UTC).replace(tzinfo=None) for day in (1, 2))
MARKS = [
    {"id": "bugs", "name": "Bugs", "out_of": 6, "points": 5},
    {"id": "patches", "name": "Patches", "out_of": 4, "points": 3},
]
BLANKS = {JSON: {}, Boolean: False, DateTime: THEN, Integer: 1, LargeBinary: b""}


def student(name, group, joined=THEN):
    return {
        "id": name,
        "name": f"{name} Sample",
        "role": "student",
        "class_id": "c",
        "group_id": group,
        "joined_at": joined,
    }


def of_lab(*groups, **more):
    return [{"assignment_id": "lab", "group_id": each, **more} for each in groups]


# Ben left the Foxes after their hand-in, and Cy joined them. Dee had terms alone, then joined the Larks.
# The Owls were graded with no hand-in. Nobody claimed the places of Flo and Gus.
ROWS = {
    "classes": [{"id": "c", "time_zone": "UTC"}],
    "groups": [
        *({"id": name, "name": name, "class_id": "c"} for name in ("foxes", "owls", "larks")),
        {"id": "alone", "name": "Dee Sample", "class_id": "c", "personal": True, "founder_id": "Dee"},
        {"id": "office", "personal": True},
    ],
    "people": [
        {"id": "Ida", "role": "instructor", "group_id": "office"},
        *(student(*each) for each in [("Ana", "foxes"), ("Ben", "larks"), ("Cy", "foxes"), ("Dee", "larks")]),
        *(student(*each) for each in [("Eve", "owls"), ("Flo", "foxes", None), ("Gus", "owls", None)]),
    ],
    "staff": [{"class_id": "c", "person_id": "Ida"}],
    "assignments": [
        {"id": "lab", "class_id": "c", "source": LAB, "due": "2020-01-01T12:00", "released_at": THEN}
    ],
    "assigned_groups": of_lab("foxes", "owls", "alone"),
    "extensions": of_lab("foxes", due="2150-01-01T12:00") + of_lab("alone", due="2151-01-01T12:00"),
    "hand_ins": of_lab("foxes", id="copy", digest="0" * 64, steps_done=[]),
    "hand_in_members": [
        {"hand_in_id": "copy", "person_id": each, "name": f"{each} Sample"} for each in ("Ana", "Ben", "Flo")
    ],
    "grades": of_lab("foxes", "owls", marks=MARKS),
    "journals": [{"id": "j", "group_id": "owls", "game_id": "seven-up", "origin": "import"}],
    "versions": [{"id": "v", "journal_id": "j", "house_rules": []}],
    "entries": [
        {
            "id": key,
            "journal_id": "j",
            "version_id": "v",
            "kind": "bug",
            "number": number,
            "evidence": [],
            **more,
        }
        for number, (key, more) in enumerate(
            {
                "imported": {"signed": "Zed"},
                "by the erased": {"created_at": LATER},
                "by Eve": {"author_id": "Eve"},
            }.items()
        )
    ],
}


@pytest.fixture
def upgraded(tmp_path, database_url):
    engine, old = connect(database_url or tmp_path / DATABASE_FILE), MetaData()
    migrations.upgrade(engine, "0001")
    with engine.begin() as connection:
        old.reflect(connection)
        for name, rows in ROWS.items():
            blank = {
                column.name: next(
                    (value for kind, value in BLANKS.items() if isinstance(column.type, kind)), ""
                )
                for column in old.tables[name].columns
                if not column.nullable
            }
            for row in rows:
                connection.execute(old.tables[name].insert(), blank | row)
    engine.dispose()
    with closing(Store.open(tmp_path, database_url)) as store:
        yield store


def test_terms_go_to_the_students_that_they_were_for(upgraded):
    info = teaching.get_assignment(upgraded, people.actor_by_id(upgraded, "Ida"), "lab")
    assert info.student_ids == {"Ana", "Cy", "Dee", "Eve", "Flo", "Gus"}
    years = {key: due.year for key, due in info.extensions.items()}
    assert years == {"Ana": 2150, "Ben": 2150, "Cy": 2150, "Flo": 2150, "Dee": 2151}


def test_students_keep_their_grades_and_unclaimed_places_lose_theirs(upgraded):
    sheet = teaching.grade_sheet(upgraded, people.actor_by_id(upgraded, "Ida"), "lab")
    assert {each.student.name[:3] for each in sheet.for_gradebook() if each.points == 8} == {
        "Ana",
        "Ben",
        "Eve",
    }
    assert teaching.my_grade(upgraded, people.actor_by_id(upgraded, "Ben"), "lab").points == 8


def test_imported_work_is_told_from_an_erased_students(upgraded):
    with upgraded.reading() as db:
        assert db.scalars(select(Entry.id).where(Entry.imported)).all() == ["imported"]


def test_erasure_reaches_the_backup_that_the_upgrade_made(upgraded):
    [backup] = (upgraded.folder / "backups").iterdir()
    assert b"Ben Sample" in backup.read_bytes()
    assert erase_student(upgraded, people.actor_by_id(upgraded, "Ida"), "Ben", "Ben Sample").missed == []
    left = b"".join(file.read_bytes() for file in backup.parent.iterdir())
    assert b"Ben Sample" not in left and b"Ana Sample" in left
