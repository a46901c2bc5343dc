"""What comes of playing: the record of a finished table, surveys, observers' notes and paper results."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.game import Json, Outcome
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.journal.entries import (
    add_entry,
    digest,
    entry_with_key,
    mark_as_visitors,
    sent_key,
)
from playtest_lab.classroom.journal.fields import (
    MAX_GAMES,
    OwnAnswers,
    OwnQuestion,
    PaperGame,
    validated,
    written,
)
from playtest_lab.classroom.journal.own_questions import asked_answers, questions_of
from playtest_lab.classroom.journal.rights import change_version, in_class, is_staff, require_version
from playtest_lab.classroom.journal.rules import available_game
from playtest_lab.classroom.journal.snapshot import Results
from playtest_lab.classroom.schema.journal import Entry, Journal, Version
from playtest_lab.classroom.schema.tables import Seat, Table
from playtest_lab.classroom.sheets.results import GameResult
from playtest_lab.classroom.store import Store

_SURVEY_AND_PLAYTEST = select(Entry.kind, Entry.fields).where(
    (Entry.key == bindparam("survey")) | (Entry.key == bindparam("playtest"))
)


def record_playtest(
    db: Session, version_id: str, table_id: str, person_ids: Iterable[str | None], outcome: Outcome | Json
) -> str:
    """Record a table that has ended, once, in the caller's transaction."""
    version = db.get_one(Version, version_id)
    game = available_game(version.game)
    ended = asdict(outcome) if isinstance(outcome, Outcome) else outcome
    fields = {
        "table_id": table_id,
        "player_ids": list(dict.fromkeys(filter(None, person_ids))),
        "finished": ended["finished"],
        "winners": [seat + 1 for seat in ended["winners"]],
        "length": ended["length"],
        "score": ended["score"],
        "unit": game.about.unit if game else "turn",
        "free_moves": ended.get("free_moves", 0),
    }
    entry = add_entry(db, None, version, "playtest", fields, key=digest("playtest", table_id))
    if db.scalar(select(Table.outside).where(Table.id == table_id)):
        mark_as_visitors(entry)
    return entry.id


def survey_state(store: Store, actor: Actor, table_id: str) -> str:
    """`due` or `answered` for someone who played at a table that has ended, otherwise empty."""
    with store.reading() as db:
        keys = {"survey": _survey_key(actor, table_id), "playtest": digest("playtest", table_id)}
        found = dict(db.connection().execute(_SURVEY_AND_PLAYTEST, keys).all())
    if "survey" in found:
        return "answered"
    return "due" if "playtest" in found and actor.person_id in found["playtest"]["player_ids"] else ""


def table_questions(store: Store, actor: Actor, table_id: str) -> list[OwnQuestion]:
    """The group's own questions, for someone who played at a table that has ended. Otherwise none."""
    with store.reading() as db:
        version = _version_played(db, actor, table_id)
        return questions_of(db.get_one(Journal, version.journal_id)) if version else []


def answer_survey(
    store: Store,
    actor: Actor,
    table_id: str,
    ratings: Mapping[str, int],
    best: str = "",
    worst: str = "",
    own_answers: OwnAnswers | None = None,
) -> str:
    """One person's answers about a table that they played at. Only the first answers count."""
    with store.writing() as db:
        version = _version_played(db, actor, table_id)
        if version is None:
            raise Refused("The survey is for those who played, once the game has ended.")
        own = asked_answers(db, db.get_one(Journal, version.journal_id), own_answers)
        said = {"ratings": dict(ratings), "own_answers": own, "best": best, "worst": worst}
        fields = {"table_id": table_id, **said}
        return add_entry(db, actor, version, "survey", fields, key=_survey_key(actor, table_id)).id


def answer_paper_survey(
    store: Store,
    actor: Actor,
    version_id: str,
    ratings: Mapping[str, int],
    best: str = "",
    worst: str = "",
    key: str | None = None,
    own_answers: OwnAnswers | None = None,
) -> str:
    """Answers about a game played at a real table, where one phone may go round all the players."""
    with store.writing() as db:
        version, journal = require_version(db, actor, version_id)
        own = asked_answers(db, journal, own_answers)
        fields = {"ratings": dict(ratings), "own_answers": own, "best": best, "worst": worst}
        return add_entry(db, actor, version, "survey", fields, key=sent_key(actor, version_id, key)).id


def _survey_key(actor: Actor, table_id: str) -> str:
    return digest("survey", table_id, actor.person_id)


def _version_played(db: Session, actor: Actor, table_id: str) -> Version | None:
    playtest = entry_with_key(db, digest("playtest", table_id))
    if playtest and actor.person_id in playtest.fields["player_ids"]:
        return db.get(Version, playtest.version_id)
    return None


def add_observation(store: Store, actor: Actor, table_id: str, text: str, key: str | None = None) -> str:
    """A note by someone who watched a table, or sat at it. It goes to the journal of the rules played."""
    with store.writing() as db:
        table = db.get(Table, table_id)
        if table is None:
            raise Refused("That table does not exist.")
        version = db.get_one(Version, table.version_id)
        journal = db.get_one(Journal, version.journal_id)
        seat = select(Seat.table_id).where(Seat.table_id == table_id, Seat.person_id == actor.person_id)
        ours = actor.group_id in (journal.group_id, table.group_id) or db.scalar(seat)
        open_to = in_class if table.shared else is_staff
        if not (ours or open_to(db, actor, journal)):
            raise Refused("Only people in its class who may watch a table can write notes about it.")
        if journal.deleted_at:
            raise Refused("The journal of these rules has been deleted.")
        fields = {"kind": "observation", "text": text, "table_id": table_id}
        return add_entry(db, actor, version, "note", fields, key=sent_key(actor, version.id, key)).id


def add_results(
    store: Store,
    actor: Actor,
    version_id: str,
    games: Sequence[GameResult],
    source: str = "",
    key: str | None = None,
) -> str:
    """Games played at a real table, as one entry, so that a whole import can be undone at once."""
    fields = {"games": checked_games(games), "source": source}
    with store.writing() as db:
        version, _ = change_version(db, actor, version_id)
        return add_entry(db, actor, version, "results", fields, key=sent_key(actor, version_id, key)).id


def checked_games(games: Sequence[GameResult]) -> list[Json]:
    """Games exactly as they would be stored."""
    if not 1 <= len(games) <= MAX_GAMES:
        raise LabError(f"Save from 1 to {MAX_GAMES:,} games at a time, not {len(games):,}.")
    stored = []
    for number, game in enumerate(games, 1):
        name = f"Game {number}" if len(games) > 1 else "This game"
        if problem := _impossible(game):
            raise LabError(f"{name} {problem}.")
        given = asdict(game) | {"note": written(game.note, f"{name}'s note")}
        stored.append(validated(PaperGame, given, f"{name} cannot be saved").model_dump(mode="json"))
    return stored


def not_yet_imported(games: Sequence[GameResult], earlier: Sequence[Results]) -> list[GameResult]:
    """For a sheet that has grown since it was imported. Two games may be alike, so imports match whole."""
    left = list(zip(checked_games(games), games, strict=True))
    for entry in earlier:
        rows, at = [stored for stored, _ in left], 0
        found = set()
        with suppress(ValueError):
            for game in entry.games if entry.source else []:
                at = rows.index(game, at) + 1
                found.add(at - 1)
            left = [each for n, each in enumerate(left) if n not in found]
    return [game for _, game in left]


def _impossible(game: GameResult) -> str:
    if game.winners and not game.finished:
        return "has a winner, so it cannot be unfinished"
    if game.players and max(game.winners, default=0) > game.players:
        return f"was won by seat {max(game.winners)}, but had only {game.players} players"
    return ""
