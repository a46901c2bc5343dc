"""A built-in game that has gained a sentence, at a table with people, a watcher and bots."""

import pytest

from playtest_lab.classroom import journal, tables
from playtest_lab.classroom.tables import Place, seats
from tests.engine.language.templates import text_of
from tests.free_moves import names_in, zone_of
from tests.table_window import ME, OPEN, Window, until

SENTENCE = "When a player plays a King, they draw a card."


@pytest.mark.parametrize("game", ["seven-up", "five-in-hand"])
def test_a_fork_hides_hands_lets_bots_finish_and_can_be_played_on(store, room, game):
    first = journal.version_for(store, room.ana, game)
    fork = journal.add_patch(store, room.ana, first.id, {}, "Longer.", text=text_of(game) + SENTENCE).version
    places = [ME, OPEN, Place("bot", "random"), Place("bot", "random")]
    table_id = tables.open_table(store, room.ana, fork.id, places, pace="instant")
    tables.join_table(store, room.ben, table_id)
    ana, ben, cy = (Window(store, actor, table_id) for actor in (room.ana, room.ben, room.cy))

    scenes = [window.frames[0]["view"] for window in (ana, ben, cy)]
    assert SENTENCE in [rule["text"] for rule in scenes[0]["setting"]["rules"]]
    own, *others = (names_in(scene, zone_of(scene, "hand", 0)) for scene in scenes)
    assert own and all(own) and others == [[None] * len(own)] * 2

    for seat, window in enumerate((ana, ben)):
        seats.cover(window.table, window.actor, seat)
    until(lambda: ana.frame["outcome"])
    branch = Window(store, room.ana, tables.branch(store, room.ana, table_id, 0, 0))
    assert branch.frames[0]["view"] == scenes[0] and branch.frame["actions"]
