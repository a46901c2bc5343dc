import pytest
from sqlalchemy import select

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal, tables, teaching
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.runner.pool import runner
from playtest_lab.classroom.schema.journal import Entry
from playtest_lab.classroom.tables import live, seats
from tests.free_moves import PICNIC, TOP, free, names_in, zone_of
from tests.labs import done, set_lab
from tests.table_window import BOT, ME, OPEN, Window, until

ENFORCED = PICNIC + "On your turn:\n  Play a card.\nWhen your hand is empty, you win.\n"


def do(window, verb, *numbers):
    frame = window.frame
    sent = {"seat": frame["seat"], "turn": frame["turn"], "move": free(verb, frame["n"], *numbers)}
    window.table.move(window.actor, **sent)
    return sent


def draw(window):
    scene = window.frame["view"]
    return do(window, "move", zone_of(scene, "deck"), TOP, 1, zone_of(scene, "hand", window.frame["seat"]), 0)


def hand(window, seat):
    return names_in(window.frame["view"], zone_of(window.frame["view"], "hand", seat))


@pytest.fixture
def picnic(store, room):
    return journal.start_game(store, room.ana, PICNIC).id


@pytest.fixture
def two(store, room, picnic):
    table_id = tables.open_table(store, room.ana, picnic, [ME, OPEN])
    tables.join_table(store, room.ben, table_id)
    return Window(store, room.ana, table_id), Window(store, room.ben, table_id)


def test_anyone_moves_at_any_time_and_a_resend_moves_nothing(room, two):
    ana, ben = two
    sent = draw(ben)
    ben.table.move(room.ben, **sent)
    assert (hand(ana, 1), len(list(filter(None, hand(ben, 1))))) == ([None] * 5, 5)
    with pytest.raises(Refused):
        ben.table.move(room.cy, **sent | {"turn": 1})


def test_a_game_ended_by_naming_winners_is_a_marked_playtest(store, room, picnic, two):
    ana, ben = two
    draw(ana)
    do(ben, "end", 0b10)
    with store.reading() as db:
        [fields] = db.scalars(select(Entry.fields).where(Entry.kind == "playtest"))
    assert (fields["finished"], fields["winners"], fields["free_moves"]) == (True, [2], 2)
    assert [game.free_moves for game in tables.recorded_games(store, room.ana, picnic)] == [2]
    branch = Window(store, room.ana, tables.branch(store, room.ana, ana.table.id, 1, 1))
    assert branch.table.info.seats_of(room.ana.person_id) == [0, 1]


@pytest.mark.parametrize(("draws", "steps"), [(0, set()), (4, {"play"})])
def test_a_game_that_is_ended_by_hand_at_once_ticks_no_step_of_a_lab(store, room, two, draws, steps):
    lab = teaching.first_lab().replace("game: seven-up", "game: any")
    assigned = set_lab(store, room, lab.replace("do: play", "do: play\nrules: any"))
    ana = two[0]
    for _ in range(draws):
        do(ana, "add", 0, 0, 1)
    do(ana, "end", 0b1)
    assert done(store, room.ana, assigned) == steps


def test_a_restart_keeps_the_position_and_what_can_be_undone(store, room, two):
    ana, ben = two
    draw(ana)
    do(ben, "add", 0, 1, 5)
    table_id, before = ana.table.id, hand(ana, 0)
    for window in two:
        window.close()
    live._tables.clear()
    runner().stop(ana.table.spec, ana.table.moves)  # Makes the worker forget the match.
    again = Window(store, room.ana, table_id)
    do(again, "undo")
    assert (hand(again, 0), again.frame["view"]["counters"]) == (before, [[3, 3]])


def test_no_bot_is_offered_at_a_free_table(store, room, picnic, two):
    ana, _ = two
    for refused in (
        lambda: tables.open_table(store, room.ana, picnic, [ME, BOT]),
        lambda: seats.cover(ana.table, room.ana, 0),
        lambda: seats.hint(ana.table, room.ana),
    ):
        with pytest.raises(LabError, match="Bots cannot play this game yet"):
            refused()
    with pytest.raises(LabError, match="no timer"):
        tables.open_table(store, room.ana, picnic, [ME, OPEN], timer=30)
    alone = tables.table_against_bots(store, room.ana, picnic)
    assert tables.table_against_bots(store, room.ana, picnic) == alone


def test_a_seat_that_is_still_free_at_the_start_waits_for_a_person(store, room, picnic):
    ana = Window(store, room.ana, tables.open_table(store, room.ana, picnic, [ME, OPEN], pace="instant"))
    seats.start(ana.table, room.ana)
    do(ana, "pass_turn", 1)
    assert [(seat.name, seat.bot_plays) for seat in ana.table.info.seats[1:]] == [("Player 2", False)]
    tables.join_table(store, room.ben, ana.table.id)
    assert Window(store, room.ben, ana.table.id).frame["actions"]


def test_a_bot_thinks_again_after_a_free_move(store, room, monkeypatch):
    version = journal.start_game(store, room.ana, ENFORCED)
    places = [ME, tables.Place("bot", "random")]
    ana = Window(store, room.ana, tables.open_table(store, room.ana, version.id, places, pace="instant"))
    choose, thoughts = runner().choose, []

    def interrupted(game, spec, moves, seat, bot):
        if not thoughts:
            draw(ana)
        thoughts.append(len(moves))
        return choose(game, spec, moves, seat, bot)

    monkeypatch.setattr(runner(), "choose", interrupted)
    ana.table.move(room.ana, 0, 0, [0])
    until(lambda: ana.frame["n"] == 3)
    assert thoughts == [1, 2]
