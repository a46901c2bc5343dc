"""A journal's lists as DataFrames. An empty one keeps its columns, so the same code reads any journal."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any

import pandas as pd

from playtest_engine.game import Json
from playtest_lab.classroom.journal.snapshot import JournalSnapshot

Columns = Mapping[str, Callable[[Any], object]]
RATINGS = ("clarity", "fun", "fairness", "pace")
PAPER_COLUMNS = ("length", "minutes", "players", "winners", "finished", "score", "note", "played_on")
_TYPES = {
    **dict.fromkeys(("version", "parent", "base", "playtest", "players", "winner", *RATINGS), "Int64"),
    **dict.fromkeys(("length", "minutes", "score"), "float64"),
}


def versions(journal: JournalSnapshot) -> pd.DataFrame:
    numbers = _numbers(journal.versions)
    columns = {
        **_fields("label"),
        "parent": lambda each: numbers.get(each.parent_id),
        "current": lambda each: each.id == journal.current_version_id,
        "changes": lambda each: "; ".join(journal.changes_in(each)),
        "house_rules": lambda each: " ".join(each.worded_rules),
        # Passed to an experiment, the options of a version with sentences would play other rules.
        "options": lambda each: "has sentences: use .rules" if each.has_sentences else dict(each.settings),
    }
    return _signed("version", journal.versions, columns)


def bugs(journal: JournalSnapshot) -> pd.DataFrame:
    numbers = _numbers(journal.patches)
    columns = {
        **_fields("happened", "expected", "kind", "severity", "status", "from_group"),
        "patches": lambda each: [numbers[patch] for patch in each.patch_ids if patch in numbers],
        "evidence": _evidence,
    }
    return _entries(journal, "bug", journal.bugs, columns)


def patches(journal: JournalSnapshot) -> pd.DataFrame:
    version_numbers, bug_numbers = _numbers(journal.versions), _numbers(journal.bugs)
    columns = {
        "base": lambda each: version_numbers.get(each.base_id),
        **_fields("title"),
        "changes": lambda each: "; ".join(each.changes),
        "bugs": lambda each: [bug_numbers[bug] for bug in each.bug_ids if bug in bug_numbers],
        **_fields("words", "prediction", "tested", "verdict", "reason"),
        "evidence": _evidence,
    }
    return _entries(journal, "patch", journal.patches, columns)


def playtests(journal: JournalSnapshot) -> pd.DataFrame:
    columns = {
        "people": lambda each: list(each.players),
        **_fields("length", "finished", "summary", "from_group"),
    }
    return _entries(journal, "playtest", journal.playtests, columns)


def surveys(journal: JournalSnapshot) -> pd.DataFrame:
    played = {each.table_id: each.number for each in journal.playtests if each.table_id}

    def rating(name: str) -> Callable[[Any], object]:
        return lambda each: each.ratings.get(name)

    columns = {
        "playtest": lambda each: played.get(each.table_id),
        **{name: rating(name) for name in RATINGS},
        **_fields("best", "worst", "own_answers", "from_group"),
    }
    return _entries(journal, "survey", journal.surveys, columns)


def notes(journal: JournalSnapshot) -> pd.DataFrame:
    frame = _entries(journal, "note", journal.notes, _fields("kind", "text"))
    # Notes, observations and reflections each count from 1, so their numbers repeat.
    return frame.reset_index(names="number")


def reviews(journal: JournalSnapshot) -> pd.DataFrame:
    columns = _fields("understood", "confused", "enjoyed", "pace", "suggestion", "from_group")
    return _entries(journal, "review", journal.reviews_received, columns, types={"version": "Int64"})


def paper_results(journal: JournalSnapshot) -> pd.DataFrame:
    """A row for each game. `winner` is a seat, and is empty for a tie or where there is none."""
    numbers = _numbers(journal.versions)
    rows = [
        {
            **game,
            "version": numbers[entry.version_id],
            "winner": game["winners"][0] if len(game["winners"]) == 1 else None,
            "source": entry.source,
        }
        for entry in journal.results
        for game in entry.games
    ]
    frame = pd.DataFrame(rows, columns=["version", "winner", *PAPER_COLUMNS, "source"])
    frame.index = pd.RangeIndex(1, len(rows) + 1, name="game")
    return _typed(frame, _TYPES)


def experiments(journal: JournalSnapshot) -> pd.DataFrame:
    numbers = _numbers(journal.versions)
    columns: Columns = {
        "kind": lambda each: each.request["kind"],
        "versions": lambda each: [numbers[version] for version in each.version_ids],
        "title": attrgetter("exhibit.title"),
        "conclusion": attrgetter("exhibit.headline"),
    }
    return _signed("experiment", journal.experiments, columns)


def _entries(
    journal: JournalSnapshot, name: str, items: Sequence[Any], columns: Columns, types: Json = _TYPES
) -> pd.DataFrame:
    numbers = _numbers(journal.versions)
    return _signed(name, items, {"version": lambda each: numbers[each.version_id], **columns}, types)


def _signed(name: str, items: Sequence[Any], columns: Columns, types: Json = _TYPES) -> pd.DataFrame:
    index = pd.Index(
        [getattr(each, "number", n) for n, each in enumerate(items, 1)], dtype="int64", name=name
    )
    rows = [[*(read(each) for read in columns.values()), each.author] for each in items]
    frame = _typed(pd.DataFrame(rows, index, [*columns, "author"]), types)
    return frame.assign(created=pd.to_datetime([each.created_at for each in items], utc=True).floor("s"))


def _typed(frame: pd.DataFrame, types: Json) -> pd.DataFrame:
    return frame.astype({column: types[column] for column in frame.columns if column in types})


def _fields(*names: str) -> dict[str, Callable[[Any], object]]:
    return {name: attrgetter(name) for name in names}


def _numbers(items: Sequence[Any]) -> dict[str, int]:
    return {each.id: each.number for each in items}


def _evidence(entry: Any) -> str:
    return "; ".join(each.text for each in entry.evidence)
