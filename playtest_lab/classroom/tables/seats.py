"""What people do at a table besides moving: sit down, start, hand seats to bots, talk and ask for hints."""

import time

from sqlalchemy import func, select

from playtest_engine.errors import LabError
from playtest_engine.game import NO_BOTS
from playtest_engine.options import unknown
from playtest_lab.classroom.access import Actor, Refused, check_line
from playtest_lab.classroom.limits import WrongGuess
from playtest_lab.classroom.people.codes import tidy_code
from playtest_lab.classroom.runner.pool import runner
from playtest_lab.classroom.schema.tables import Table, Talk
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.tables import rights, storage
from playtest_lab.classroom.tables.live import LiveTable, live_table
from playtest_lab.classroom.tables.model import PACES, TALK_LENGTH, TALK_LINES, TableInfo
from playtest_lab.classroom.tables.viewer import may_hint

HINT_WAIT_SECONDS = 15.0


def table_with_code(store: Store, actor: Actor, code: str, address: str = "") -> TableInfo:
    with store.guesses.attempt(actor.person_id, address), store.reading() as db:
        found = storage.find_tables(db, Table.code == tidy_code(code))
        if not found or found[0].link_id != actor.link_id:
            raise WrongGuess("No open table has that code; check it with the host.")
        if not rights.may_join(actor, found[0]):
            raise WrongGuess("That table is for the members of its class; join the class first.")
        return found[0]


def join_by_code(store: Store, actor: Actor, code: str, address: str = "") -> str:
    """Take a seat at the table with this code. A classmate who finds it full watches instead."""
    info = table_with_code(store, actor, code, address)
    if info.open_seats or not rights.may_watch(actor, info):
        sit(live_table(store, info.id), actor, invited=True)
    return info.id


def join_table(store: Store, actor: Actor, table_id: str) -> None:
    """Take a seat at a table found in the lobby."""
    sit(live_table(store, table_id), actor)


def stop_table(store: Store, actor: Actor, table_id: str) -> None:
    live_table(store, table_id).stop(actor)


def sit(table: LiveTable, actor: Actor, invited: bool = False, liked: int | None = None) -> None:
    """Take an open seat, also from the bot that has been keeping it. The last to sit starts the game."""
    with table.held():
        info = table.info
        if actor.person_id in info.people:
            return
        if not invited:
            rights.require_watcher(actor, info)
        if not rights.may_join(actor, info):
            raise Refused("That table is not open to you.")
        if not info.is_live:
            raise LabError("That game is over.")
        if not info.open_seats:
            raise LabError("Every seat at that table is taken.")
        seat = liked if liked is not None and liked in info.open_seats else info.open_seats[0]
        with table.changing() as db:
            storage.change_seat(db, table.id, seat, kind="person", person_id=actor.person_id)
            if len(info.open_seats) == 1:
                storage.change_table(db, table.id, status="playing")
        _restart_clock(table, seat)


def leave(table: LiveTable, actor: Actor) -> None:
    """Give up a seat. Only before the start, since whoever has seen a hand must not take another."""
    with table.held():
        if table.info.status != "waiting":
            instead = "hand your seat to a bot instead" if table.info.has_bots else "the seat stays yours"
            raise LabError(f"The game has started, so {instead}.")
        with table.changing() as db:
            for seat in table.info.seats_of(actor.person_id):
                storage.change_seat(db, table.id, seat, kind="open", person_id=None, label="")


def start(table: LiveTable, actor: Actor) -> None:
    """Begin now, with bots in the seats that are still open."""
    with table.held():
        table.require_leader(actor, "start the game")
        if table.info.status == "waiting":
            with table.changing() as db:
                storage.change_table(db, table.id, status="playing")


def cover(table: LiveTable, actor: Actor, seat: int) -> None:
    """Hand a person's seat to its bot."""
    with table.held():
        table.require_playing()
        if not 0 <= seat < len(table.info.seats):
            raise LabError("This table has no such seat.")
        if table.info.seats[seat].covered:
            return
        if not table.info.has_bots:
            raise LabError(NO_BOTS)
        if not table.driver.may_cover(actor, seat):
            raise Refused(
                "Only the host can hand that seat to a bot, until its player has been gone a while."
            )
        with table.changing() as db:
            storage.change_seat(db, table.id, seat, covered=True)


def take_back(table: LiveTable, actor: Actor) -> None:
    with table.held():
        seats = [at for at in rights.require_player(actor, table.info) if table.info.seats[at].covered]
        with table.changing() as db:
            for seat in seats:
                storage.change_seat(db, table.id, seat, covered=False)
        for seat in seats:
            _restart_clock(table, seat)


def pass_reactions(table: LiveTable, actor: Actor, seat: int, on: bool) -> None:
    """Have the table decline every reaction for this seat, whatever it holds, or stop doing so."""
    with table.held():
        rights.require_seat(actor, table.info, seat)
        with table.changing() as db:
            storage.change_seat(db, table.id, seat, passes_reactions=on)


def _restart_clock(table: LiveTable, seat: int) -> None:
    if seat in table.due_since:
        table.due_since[seat] = time.monotonic()


def set_pace(table: LiveTable, actor: Actor, pace: str) -> None:
    with table.held():
        table.require_leader(actor, "change the bots' speed")
        with table.changing() as db:
            storage.change_table(db, table.id, pace=checked_pace(pace))


def checked_pace(pace: str) -> str:
    if pace not in PACES:
        raise unknown("Bots have no speed", pace, PACES)
    return pace


def say(table: LiveTable, actor: Actor, text: str, key: str) -> None:
    """Table talk, which everyone at or watching the table reads. `key` makes a resend harmless."""
    text, key = check_line(text, "The message", TALK_LENGTH), check_line(key, "The message's key", 64)
    with table.held():
        seat = rights.require_player(actor, table.info)[0]
        with table.store.writing() as db:
            here = Talk.table_id == table.id
            if db.scalar(select(Talk.number).where(here, Talk.person_id == actor.person_id, Talk.key == key)):
                return
            number = (db.scalar(select(func.max(Talk.number)).where(here)) or 0) + 1
            if number > TALK_LINES:
                raise LabError(f"A table keeps {TALK_LINES} messages, and this one is full.")
            line = {"number": number, "n": table.frame["n"], "seat": seat, "text": text}
            db.add(Talk(table_id=table.id, person_id=actor.person_id, key=key, **line))
        for watcher in table.watchers:
            watcher.send({"type": "talk", "lines": [line], "fresh": True})


def hint(table: LiveTable, actor: Actor) -> list[int]:
    """The move that the game's best bot would make, knowing only what the player knows."""
    with table.held():
        seat = rights.require_player(actor, table.info)[0]
        if not may_hint(table.info):
            raise Refused("Hints are for games against bots." if table.info.has_bots else NO_BOTS)
        table.require_playing()
        if seat not in table.frame["due"]:
            raise LabError("It is not your move, so there is nothing to hint at.")
        game, moves = table.game, table.moves
    bot, deadline = game.about.best_bot, time.monotonic() + HINT_WAIT_SECONDS
    workers = runner()
    while not workers.is_warm(game, table.spec, bot):
        if time.monotonic() > deadline:
            raise LabError("The bot that gives hints is still being compiled; try again in a minute.")
        time.sleep(0.1)
    move = workers.choose(game, table.spec, moves, seat, bot)
    if table.moves_of(seat) != [each for mover, each in moves if mover == seat]:
        raise LabError("You moved before the hint was ready; ask again for this position.")
    return move
