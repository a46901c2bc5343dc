"""New tables: from a rules version, as a rematch, or from a position."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from playtest_engine.catalog import load_game
from playtest_engine.errors import LabError
from playtest_engine.forks import usual_opponents
from playtest_engine.game import MAX_SEED, PUBLIC, Game, Json, check_seed
from playtest_engine.recording import frames
from playtest_lab.classroom import journal, link_room
from playtest_lab.classroom.access import Actor, Refused, check_line
from playtest_lab.classroom.guest_room import require_guest_table
from playtest_lab.classroom.journal.rules import still_declared
from playtest_lab.classroom.people.codes import unused_code
from playtest_lab.classroom.runner.jobs import MatchSpec
from playtest_lab.classroom.runner.pool import quick_bot, runner, searches
from playtest_lab.classroom.schema.base import new_id, now
from playtest_lab.classroom.schema.people import Group
from playtest_lab.classroom.schema.tables import Seat, Table
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.tables import model, rights, storage
from playtest_lab.classroom.tables.live import live_table
from playtest_lab.classroom.tables.model import LIVE, Place, TableInfo
from playtest_lab.classroom.tables.seats import checked_pace, sit

SHORT_SEEDS = 1_000_000

_STILL_LIVE = select(Table.id).where(Table.id == bindparam("id"), Table.status.in_(LIVE))


def usual_bots(game: Game, seats: int) -> list[str]:
    """A bot for each seat: the first one stands in for the host, and the others are the game's choice."""
    if not game.capabilities.has_bots:
        return [""] * seats
    opponents = usual_opponents(game)
    return [quick_bot(game), *(opponents[min(at, len(opponents) - 1)] for at in range(seats - 1))]


def playable(version: journal.RulesVersion) -> Game:
    if version.game is None:
        raise LabError(f"{version.title} is a paper prototype, so it is played at a real table.")
    return load_game(version.game)


def open_table(
    store: Store,
    actor: Actor,
    version_id: str,
    places: Sequence[Place] | None = None,
    *,
    pace: str = "normal",
    timer: int = 0,
    seed: int | None = None,
    position: str | None = None,
    class_id: str | None = None,
) -> str:
    """Open a table. Without `places`, the actor plays the usual bots, or a free table's every seat.

    With an open place, it waits for classmates. Staff name the class whose lobby lists it.
    """
    version = journal.get_version(store, actor, version_id)
    game = playable(version)
    seats = game.seats(version.settings)
    places = checked_places(game, seats, places)
    if timer and not game.capabilities.has_bots:
        raise LabError("A free table has no timer, because no bot could take over a seat.")
    low, high = model.TIMER_RANGE
    if timer and not low <= timer <= high:
        raise LabError(f"The timer must allow from {low} to {high} seconds for a move.")
    if class_id is not None and not actor.belongs_to(class_id):
        raise Refused("You can open a table only in your own class.")
    if seed is not None and seats > 1:
        raise LabError("Only a game for one player takes a seed, because the seed gives away every hand.")
    if position is not None and not game.about.has_positions:
        raise LabError(f"{game.about.title} has no positions to load.")
    if position is not None and len(position) > model.POSITION_LENGTH:
        raise LabError(f"A position has at most {model.POSITION_LENGTH:,} characters, so that is not one.")
    if seed is None:
        seed = secrets.randbelow(SHORT_SEEDS if seats == 1 else MAX_SEED)
    spec = _new_spec(game, version, check_seed(seed), position)
    opening = runner().opening(spec)
    with store.writing() as db:
        require_room(db, actor)
        add_table(db, actor, version_id, spec, places, [opening], pace, timer, class_id)
    warm_up(game, spec, places)
    return spec.table_id


def table_against_bots(store: Store, actor: Actor, version_id: str, seed: int | None = None) -> str:
    """The actor's unfinished game of this version against bots, or else a new one.

    So Back, a refresh or a second click never leaves a trail of tables.
    """
    journal.get_version(store, actor, version_id)
    with store.reading() as db:
        mine = [Table.host_id == actor.person_id, Table.version_id == version_id, Table.status == "playing"]
        plain = [~Table.shared, Table.branch_move.is_(None), Table.position.is_(None)]
        seeded = [] if seed is None else [Table.seed == check_seed(seed)]
        for table in storage.find_tables(db, *mine, *plain, *seeded):
            is_usual = len(table.seats_of(actor.person_id)) == 1 or not table.has_bots
            if is_usual and (seed is None or len(table.seats) == 1):
                return table.id
    return open_table(store, actor, version_id, seed=seed)


def rematch(store: Store, actor: Actor, table_id: str) -> str:
    """The same game again, newly dealt. All who ask for it meet at one table, in their old seats."""
    table = live_table(store, table_id)
    with table.dealing_again:
        with table.held():
            info = table.info
            mine = rights.require_player(actor, info)
            if info.is_live:
                raise LabError("Finish or stop this game first.")
            with store.reading() as db:
                begun = info.rematch_id and db.scalar(_STILL_LIVE, {"id": info.rematch_id})
        if not begun:
            places, class_id = _same_places(info, actor), _class(actor, info)
            again = open_table(
                store, actor, info.version_id, places, pace=info.pace, timer=info.timer, class_id=class_id
            )
            with table.held(), table.changing() as db:
                storage.change_table(db, table_id, rematch_id=again)
            return again
    sit(live_table(store, begun), actor, invited=True, liked=mine[0])
    return begun


def load_position(store: Store, actor: Actor, table_id: str, position: str) -> str:
    """A new table with this one's rules and bots, starting from a position written as text."""
    with store.reading() as db:
        info = storage.read_table(db, table_id)
    rights.require_player(actor, info)
    places = _same_places(info, actor)
    return open_table(store, actor, info.version_id, places, pace=info.pace, position=position)


def play_out(store: Store, actors: Sequence[Actor], version_id: str, seed: int) -> str:
    """A whole stored game in which bots choose the people's moves: sample data for demos and tests."""
    version = journal.get_version(store, actors[0], version_id)
    game = playable(version)
    game.require_bots()
    seats = game.seats(version.settings)
    bots = [quick_bot(game) if searches(game, bot) else bot for bot in usual_bots(game, seats)]
    spec = _new_spec(game, version, check_seed(seed))
    steps = [runner().opening(spec), *runner().play_to_end(spec, bots)]
    with store.writing() as db:
        table = add_table(db, actors[0], version_id, spec, [Place("bot", bot) for bot in bots], steps)
        table.shared = min(len(actors), seats) > 1
        for seat, actor in enumerate(actors[:seats]):
            storage.change_seat(db, table.id, seat, kind="person", person_id=actor.person_id)
        storage.end_table(db, storage.read_table(db, table.id), frames(steps, PUBLIC)[-1]["outcome"])
    return spec.table_id


def _new_spec(game: Game, version: journal.RulesVersion, seed: int, position: str | None = None) -> MatchSpec:
    settings = game.settings(options=still_declared(game, version.settings))
    return MatchSpec(new_id(), game.ref, settings, seed, position=position)


def checked_places(game: Game, seats: int, places: Sequence[Place] | None) -> list[Place]:
    has_bots = game.capabilities.has_bots
    if places is None:
        others = [
            Place("bot") if has_bots else Place("person", label=f"Player {n + 2}") for n in range(seats - 1)
        ]
        places = [Place("person"), *others]
    if len(places) != seats:
        raise LabError(f"These rules are for {seats} players, not {len(places)}.")
    if any(place.kind == "bot" for place in places):
        game.require_bots()
    if all(place.kind == "bot" for place in places):
        raise LabError("Keep a seat for a person; to see bots play each other, run an experiment.")
    return [
        Place(
            place.kind,
            str(game.bot(place.bot or (usual if place.kind != "person" else quick_bot(game))))
            if has_bots
            else "",
            check_line(place.label, "A player's name", model.LABEL_LENGTH, required=False),
        )
        for place, usual in zip(places, usual_bots(game, seats), strict=True)
    ]


def _same_places(info: TableInfo, actor: Actor) -> list[Place]:
    return [
        Place("person", seat.bot, seat.label)
        if seat.person_id == actor.person_id
        else Place("open" if seat.person_id or not seat.bot else "bot", seat.bot)
        for seat in info.seats
    ]


def _class(actor: Actor, info: TableInfo) -> str | None:
    return info.class_id if actor.belongs_to(info.class_id) else None


def require_room(db: Session, actor: Actor) -> None:
    require_guest_table(db, actor)
    if actor.link_id:
        link_room.require_room_for_table(db, actor)
    recent = Table.created_at > now() - timedelta(hours=model.OPEN_TABLES_HOURS)
    count = select(func.count()).where(Table.host_id == actor.person_id, Table.status.in_(LIVE), recent)
    if (db.scalar(count) or 0) >= model.OPEN_TABLES:
        raise LabError(
            f"You have {model.OPEN_TABLES} unfinished games, which is the limit; finish or stop one first."
        )


def add_table(
    db: Session,
    actor: Actor,
    version_id: str,
    spec: MatchSpec,
    places: Sequence[Place],
    steps: list[Json],
    pace: str = "normal",
    timer: int = 0,
    class_id: str | None = None,
) -> Table:
    if frames(steps[:1], PUBLIC)[0]["outcome"]:
        raise LabError("This game is over before its first move, so there is nothing to play.")
    shared = any(place.kind == "open" for place in places)
    table = Table(
        id=spec.table_id,
        version_id=version_id,
        group_id=actor.group_id,
        class_id=class_id or db.get_one(Group, actor.group_id).class_id,
        host_id=actor.person_id,
        game_id=spec.game.id,
        rules_version=spec.game.digest,
        settings=spec.settings,
        seed=spec.seed,
        deal=spec.index,
        position=spec.position,
        status="waiting" if shared else "playing",
        shared=shared,
        code=unused_code(db, Table.code) if shared else None,
        pace=checked_pace(pace),
        timer=timer,
    )
    if actor.link_id:
        # It counts for no group's lab, and has a class only so that the staff can replay it.
        _, table.class_id = link_room.shared_with(db, actor)
        table.group_id, table.link_id, table.outside = None, actor.link_id, True
    db.add(table)
    db.flush()
    for seat, place in enumerate(places):
        person_id = actor.person_id if place.kind == "person" else None
        label = place.label if person_id else ""
        db.add(
            Seat(
                table_id=table.id, seat=seat, kind=place.kind, person_id=person_id, bot=place.bot, label=label
            )
        )
    db.flush()
    storage.add_steps(db, table.id, 0, steps)
    return table


def warm_up(game: Game, spec: MatchSpec, places: Sequence[Place]) -> None:
    """Have searching opponents, and a puzzle's hints, compiled by the time they are wanted."""
    bots = (
        [place.bot for place in places if place.kind != "person"]
        if len(places) > 1
        else [game.about.best_bot]
    )
    for bot in bots if game.capabilities.has_bots else ():
        runner().is_warm(game, spec, bot)
