"""What groups have really done for an assignment. One group or four hundred take the same few queries."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Executable, Row
from sqlalchemy.orm import Session

from playtest_engine.catalog import built_in_games
from playtest_engine.game import Json
from playtest_engine.options import Settings
from playtest_lab.classroom.journal.rules import is_own_game
from playtest_lab.classroom.teaching import fact_queries as queries
from playtest_lab.classroom.teaching.assignments import AssignmentInfo
from playtest_lab.classroom.teaching.lab import ANY_GAME, LAB_GAME, PAPER, Lab, WritePatch

SHORTEST_STOPPED_GAME = 5
"""A game that its players stopped counts as played if it had lasted this many turns or rounds."""
_ALWAYS = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class GamesPlayed:
    settings: Settings | None
    """None for games at a real table."""
    patched: bool
    games: int = 1
    has_sentences: bool = False


@dataclass
class GroupFacts:
    journal_id: str | None = None
    """The journal that steps open and that is handed in."""
    game_id: str | None = None
    active_at: datetime | None = None
    played: list[GamesPlayed] = field(default_factory=list)
    bugs: Counter[str] = field(default_factory=Counter)
    patches: int = 0
    decided: int = 0
    sentence_patches: int = 0
    sentences_decided: int = 0
    experiments: Counter[str] = field(default_factory=Counter)
    reviews: int = 0
    published: bool = False
    read: set[str] = field(default_factory=set)
    answered: set[str] = field(default_factory=set)
    met: set[str] = field(default_factory=set)
    handed_in_at: datetime | None = None
    done_at_hand_in: Sequence[str] = ()
    """The steps that the last hand-in showed. They stay done, wherever the work has gone since."""

    def note(self, moment: datetime) -> None:
        self.active_at = max(moment, self.active_at or moment)


def suits(lab: Lab, game_id: str | None) -> bool:
    """Whether a journal about this game can be the one for this lab."""
    if lab.header.game == ANY_GAME:
        return game_id is not None
    return is_own_game(game_id) if lab.header.game == PAPER else game_id == lab.game_id


def _was_played(outcome: Json) -> bool:
    """A free move can end a game at once, and that is no more a game played than stopping it is."""
    by_hand = outcome.get("free_moves", 0)
    return bool((outcome["finished"] and not by_hand) or outcome["length"] + by_hand >= SHORTEST_STOPPED_GAME)


def _is_given(game_id: str | None) -> bool:
    """Whether the game ships with the app or came in a lab, and so is no group's own."""
    return game_id in built_in_games() or (game_id or "").startswith(LAB_GAME)


def gather(db: Session, info: AssignmentInfo, group_id: str | None = None) -> dict[str, GroupFacts]:
    """By group, for one or for the class. Imported and copied work never counts."""
    db.flush()
    reader = _Reader(db, info, group_id)
    reader.journals()
    reader.entries()
    reader.tables()
    reader.experiments()
    reader.sharing()
    reader.lab_work()
    return reader.facts


class _Reader:
    def __init__(self, db: Session, info: AssignmentInfo, group_id: str | None) -> None:
        self.db, self.info = db, info
        self.queries = queries.ONE_GROUP if group_id else queries.WHOLE_CLASS
        self.given = {
            "scope": group_id or info.class_id,
            "assignment": info.id,
            "since": _ALWAYS if info.earlier_work_counts else info.opened_at,
        }
        self.facts: dict[str, GroupFacts] = defaultdict(GroupFacts)
        self.counted: dict[str, GroupFacts] = {}
        """The journals whose work counts, each with its group's facts."""

    def rows(self, query: Executable, **more: object) -> Sequence[Any]:
        given = {**self.given, "journals": list(self.counted), **more}
        return self.db.connection().execute(query, given).all()

    def journals(self) -> None:
        lab = self.info.lab
        chosen = {row.journal_id for row in self.rows(self.queries.chosen_journals)}
        found: dict[str, list[Row[str, str, str | None, datetime]]] = defaultdict(list)
        for row in self.rows(self.queries.journals):
            self.facts[row.group_id].note(row.changed_at)
            # Work on a shipped game is not taken for a group's own game unless they say so.
            usual = lab.game_id is not None or not _is_given(row.game_id)
            if suits(lab, row.game_id) and (usual or row.id in chosen):
                found[row.group_id].append(row)
        rivals = [row.id for rows in found.values() if len(rows) > 1 for row in rows]
        sizes = dict(self.rows(queries.SIZES, journals=rivals)) if rivals and lab.game_id else {}
        for group_id, rows in found.items():
            facts = self.facts[group_id]
            first = max(rows, key=lambda row: (row.id in chosen, sizes.get(row.id, 0)))
            facts.journal_id, facts.game_id = first.id, first.game_id
            # Those who worked alone before they formed a group each bring a journal of the lab's game.
            for row in rows if lab.game_id else [first]:
                self.counted[row.id] = facts

    def entries(self) -> None:
        for journal_id, kind, bug_kind, verdict, count in self.rows(queries.BUGS_AND_PATCHES):
            facts = self.counted[journal_id]
            if kind == "bug":
                facts.bugs[bug_kind] += count
            else:
                facts.patches += count
                facts.decided += count if verdict else 0
        if any(isinstance(step.task, WritePatch) and step.task.sentences for step in self.info.lab.steps):
            for journal_id, verdict in self.rows(queries.SENTENCE_PATCHES):
                self.counted[journal_id].sentence_patches += 1
                self.counted[journal_id].sentences_decided += bool(verdict)
        for journal_id, fields, patched in self.rows(queries.PAPER_RESULTS):
            self.counted[journal_id].played.append(GamesPlayed(None, bool(patched), len(fields["games"])))

    def tables(self) -> None:
        games = {facts.game_id for facts in self.counted.values()} | {self.info.lab.game_id}
        if games == {None}:
            return
        played = self.rows(self.queries.tables, games=list(games - {None}))
        for group_id, game_id, settings, outcome, patched, language in played:
            facts = self.facts[group_id]
            if outcome and _was_played(outcome) and game_id == (self.info.lab.game_id or facts.game_id):
                facts.played.append(GamesPlayed(settings, bool(patched), 1, bool(language)))

    def experiments(self) -> None:
        for journal_id, kind in self.rows(queries.EXPERIMENTS):
            self.counted[journal_id].experiments[kind] += 1

    def sharing(self) -> None:
        lab = self.info.lab
        if not any(step.task.do == "review" for step in lab.steps):
            return
        for group_id, _, game_id in self.rows(self.queries.reviews_sent):
            # In a lab on the groups' own games, an earlier review of a built-in game does not count.
            facts = self.facts[str(group_id)]
            if suits(lab, game_id) and (not _is_given(game_id) or _is_given(facts.game_id)):
                facts.reviews += 1
        for (journal_id,) in self.rows(queries.OWN_REVIEWS):
            self.counted[journal_id].reviews += 1
        for (journal_id,) in self.rows(queries.PUBLISHED):
            self.counted[journal_id].published = True

    def lab_work(self) -> None:
        for group_id, step_id, has_text, moment in self.rows(self.queries.answers):
            facts = self.facts[group_id]
            (facts.answered if has_text else facts.read).add(step_id)
            facts.note(moment)
        for group_id, step_id, met, moment in self.rows(self.queries.targets):
            self.facts[group_id].met |= {step_id} if met else set()
            self.facts[group_id].note(moment)
        for group_id, moment, steps_done in self.rows(self.queries.hand_ins):
            self.facts[group_id].done_at_hand_in = steps_done
            self.facts[group_id].handed_in_at = moment
            self.facts[group_id].note(moment)
