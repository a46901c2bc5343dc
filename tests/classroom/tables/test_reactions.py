"""Passing on reactions until further notice."""

import gc

import pytest

from playtest_lab.classroom import journal, tables
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.tables import seats
from tests.table_window import ME, OPEN, Window, until

RULES = """Game: Snap back
Players: 2
Pieces:
  A standard deck.
  A discard pile, face up.
  Each player has a hand that only they see.
Set-up:
  Deal 20 cards to each player.
On your turn:
  Play a card.
When another player plays a card, you may discard a red card.
When your hand is empty, you win.
"""


def test_the_table_passes_for_a_player_who_is_away_and_tells_nobody(store, room):
    table_id = tables.open_table(store, room.ana, journal.start_game(store, room.ana, RULES).id, [ME, OPEN])
    tables.join_table(store, room.ben, table_id)
    ana, ben = (Window(store, actor, table_id) for actor in (room.ana, room.ben))
    with pytest.raises(Refused):
        seats.pass_reactions(ana.table, ana.actor, 1, True)
    heard = list(ana.messages)
    seats.pass_reactions(ben.table, ben.actor, 1, True)
    assert ben.described["passing"] == [1] and ana.messages == heard

    # The wish outlasts the table's time in memory, and Ben's connection.
    ana.close(), ben.close()
    del ana, ben
    gc.collect()
    ana = Window(store, room.ana, table_id)
    ana.move()
    until(lambda: ana.frame["n"] == 2)
    ben = Window(store, room.ben, table_id)
    assert ben.described["passing"] == [1]
    assert ben.frame["prompt"] == "Play a card." and len(ben.frame["actions"]) == 20

    ben.move()
    assert ana.frame["view"]["choice"]["reaction"]
    ana.move()
    seats.pass_reactions(ben.table, ben.actor, 1, False)
    ana.move()
    assert ben.frame["view"]["choice"]["reaction"] and not ben.table.passes_due()

    # Asking in the middle of a reaction answers that one too.
    turn = ben.frame["turn"]
    seats.pass_reactions(ben.table, ben.actor, 1, True)
    until(lambda: ben.frame["turn"] == turn + 1)
    assert len(ben.frame["actions"]) == 19
