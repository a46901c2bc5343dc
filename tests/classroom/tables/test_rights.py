import pytest

from playtest_engine.errors import LabError
from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_lab.classroom import journal, tables
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.archives.games import export_tables
from playtest_lab.classroom.limits import WrongGuess
from playtest_lab.classroom.tables import seats
from tests.table_window import BOT, ME, OPEN, Window

ROLES = ("ana", "ben", "cy", "assistant", "instructor", "outsider", "other_instructor", "guest")
STAFF = {"assistant", "instructor"}
CLASS = {"ana", "ben", "cy", *STAFF}


def look(store, who, table):
    tables.get_table(store, who, table.id)


def read_rules(store, who, table):
    tables.table_and_rulebook(store, who, table.id)


def watch(store, who, table):
    window = Window(store, who, table.id)
    assert window.frame["seat"] == (0 if who.name == "Ana" else PUBLIC)


def replay(store, who, table):
    assert tables.table_replay(store, who, table.id).viewers == (
        [0, PUBLIC] if who.name == "Ana" else [PUBLIC]
    )


def sit(store, who, table):
    tables.join_table(store, who, table.id)


def use_code(store, who, table):
    tables.join_by_code(store, who, table.info.code)


def move(store, who, table):
    table.move(who, **Window(store, table.host, table.id).first_move())


def talk(store, who, table):
    seats.say(table, who, "Hello", "key")


def stop(store, who, table):
    table.stop(who)


def pace(store, who, table):
    seats.set_pace(table, who, "slow")


def cover(store, who, table):
    seats.cover(table, who, 0)


def hint(store, who, table):
    seats.hint(table, who)


def oversee(store, who, table):
    assert table.id in [each.id for each in tables.running_tables(store, who, table.info.class_id)]


# Ana hosts and has the only taken seat. Ben is in her group, and Cy in her class.
ALLOWED = {
    **{("shared", deed): CLASS for deed in (look, read_rules, watch, replay, sit, use_code)},
    **{("private", deed): {"ana", "ben", *STAFF} for deed in (look, read_rules, watch, replay)},
    **{("shared", deed): {"ana", *STAFF} for deed in (stop, pace, cover)},
    **{("shared", deed): {"ana"} for deed in (move, talk)},
    **{("private", deed): {"ana"} for deed in (sit, move, hint)},
    ("private", oversee): STAFF,
}


@pytest.mark.parametrize(("kind", "deed"), ALLOWED)
def test_who_may_do_what(store, room, version, kind, deed, monkeypatch):
    monkeypatch.setattr(tables.new_tables.secrets, "randbelow", lambda _: 7_000_000_000_000_000_002)
    allowed = set()
    for role in ROLES:
        places = [ME, OPEN if kind == "shared" else BOT, BOT, BOT]
        table = tables.live_table(store, tables.open_table(store, room.ana, version, places, pace="slow"))
        table.host = room.ana
        seats.start(table, room.ana)
        try:
            deed(store, getattr(room, role), table)
            allowed.add(role)
        except (Refused, WrongGuess):
            assert table.moves_of(0) == [] and table.info.people == (room.ana.person_id,)
    assert allowed == ALLOWED[kind, deed]


def test_another_groups_version_cannot_be_opened(store, room, version):
    with pytest.raises(Refused):
        tables.open_table(store, room.cy, version)
    with pytest.raises(Refused, match="your own class"):
        tables.open_table(store, room.ana, version, class_id=room.outsider.class_id)


def test_the_lobby_lists_only_shared_tables_of_ones_own_class(store, room, version):
    shared = tables.open_table(store, room.ana, version, [ME, OPEN, OPEN, BOT])
    tables.open_table(store, room.ana, version)
    listed = {role: [table.id for table in tables.lobby(store, getattr(room, role))] for role in ROLES}
    assert listed == {role: [shared] if role in CLASS - {"ana"} else [] for role in ROLES}


def test_a_guests_table_is_open_to_whoever_has_its_code(store, room):
    version = journal.version_for(store, room.guest, "seven-up").id
    table_id = tables.open_table(store, room.guest, version, [ME, OPEN, BOT, BOT])
    with pytest.raises(Refused):
        tables.join_table(store, room.cy, table_id)
    code = tables.get_table(store, room.guest, table_id).code
    assert tables.join_by_code(store, room.cy, f" {code[:3].lower()}-{code[3:]} ") == table_id
    assert tables.get_table(store, room.cy, table_id).status == "playing"
    with pytest.raises(LabError, match="Every seat"):
        tables.join_by_code(store, room.ben, code)


def test_guessing_codes_stops_the_guesser_and_not_the_class(store, room, version):
    table_id = tables.open_table(store, room.ana, version, [ME, OPEN, BOT, BOT])
    code = tables.get_table(store, room.ana, table_id).code
    for _ in range(8):
        with pytest.raises(WrongGuess):
            tables.join_by_code(store, room.cy, "AAAAAA", "classroom")
    with pytest.raises(LabError, match="too many wrong tries"):
        tables.join_by_code(store, room.cy, code, "classroom")
    assert tables.join_by_code(store, room.ben, code, "classroom") == table_id


def test_secrets_open_only_when_the_game_is_over(store, room, version):
    table_id = tables.open_table(store, room.ana, version)
    live = tables.table_replay(store, room.ana, table_id)
    assert live.seed is None and set(live.steps[0]["changes"]) == {"0", str(PUBLIC)}
    with pytest.raises(LabError, match="still has secrets"):
        tables.branch(store, room.ana, table_id, 0, 1)
    with store.reading() as db:
        assert export_tables(db, room.ana, live.table.journal_id, set()) == []
    tables.stop_table(store, room.ana, table_id)
    over = tables.table_replay(store, room.ana, table_id)
    assert over.seed and over.viewers == [0, EVERYTHING, 1, 2, 3, PUBLIC]
