import json
from contextlib import suppress
from copy import deepcopy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal, tables
from playtest_lab.classroom.archives.games import export_tables, import_tables, read_games
from playtest_lab.classroom.tables import seats

JUNK = st.sampled_from([None, -1, 99, 2**70, 1.5, float("nan"), "", "x\x00\ud800", [], {}, [[[], 1]], True])


@pytest.fixture
def exported(store, room):
    version = journal.version_for(store, room.ana, "seven-up", options={"players": 2, "hand_size": 2})
    table_id = tables.play_out(store, [room.ana], version.id, seed=1)
    seats.say(tables.live_table(store, table_id), room.ana, "Good game", "key")
    with store.reading() as db:
        return json.loads(json.dumps(export_tables(db, room.ana, version.journal_id, set())))


@pytest.fixture
def bring(store, room, exported):
    theirs = journal.version_for(store, room.cy, "seven-up")
    versions = {exported[0]["version_id"]: theirs.id}

    def bring(games):
        with store.writing() as db:
            return import_tables(db, theirs.journal_id, versions, read_games(games))

    return bring


def test_an_imported_game_replays_as_the_original(store, room, exported, bring):
    [(old, new)] = bring(exported).items()
    original, copy = tables.table_replay(store, room.ben, old), tables.table_replay(store, room.cy, new)
    assert (copy.steps, copy.players, copy.talk) == (original.steps, original.players, original.talk)
    assert copy.table.outcome == original.table.outcome and copy.table.people == ()
    assert tables.branch(store, room.cy, new, 1, 0)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda game: game["steps"].pop(), "damaged"),
        (lambda game: game["steps"][1]["changes"].pop("0"), "do not replay"),
        (lambda game: game.update(seed="one"), "at 'seed'"),
        (lambda game: game.update(version_id="other"), "version that is not in it"),
    ],
)
def test_a_damaged_game_is_named(exported, bring, damage, words):
    damage(exported[0])
    with pytest.raises(LabError, match=f"Game 1 .*{words}"):
        bring(exported)


def opens(store, actor, table_id):
    return json.dumps(tables.table_replay(store, actor, table_id).steps, allow_nan=False)


@pytest.mark.parametrize("name", ["", "x\x00", "Zoë"])
def test_an_edit_that_does_no_damage_imports_and_opens(store, room, exported, bring, name):
    exported[0]["seats"][0]["name"] = name
    [new] = bring(exported).values()
    assert opens(store, room.cy, new) == opens(store, room.ben, exported[0]["id"])


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(path=st.lists(st.integers(0, 50), min_size=1, max_size=7), junk=JUNK)
def test_any_damage_gives_a_game_that_opens_or_a_sentence(store, room, exported, bring, path, junk):
    assert bring(exported), "the undamaged game must import, or every refusal below would pass"
    games = deepcopy(exported)
    parent, key = games, 0
    for choice in path:
        if not isinstance(parent[key], dict | list) or not parent[key]:
            break
        parent = parent[key]
        keys = list(parent) if isinstance(parent, dict) else range(len(parent))
        key = keys[choice % len(keys)]
    parent[key] = junk
    try:
        [new] = bring(games).values()
    except LabError:
        return
    opens(store, room.cy, new)
    with suppress(LabError):
        tables.stop_table(store, room.cy, tables.branch(store, room.cy, new, 1, 0))
