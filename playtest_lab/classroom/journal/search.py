"""Finding entries in a snapshot."""

import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime

from playtest_lab.classroom.journal.fields import PROSE
from playtest_lab.classroom.journal.snapshot import (
    Bug,
    Entry,
    JournalSnapshot,
    Note,
    Patch,
    Playtest,
    Results,
    Review,
    Survey,
)

FILTERS: dict[str, Callable[[Entry], bool]] = {
    "Everything": lambda entry: True,
    "Open bugs": lambda entry: isinstance(entry, Bug) and entry.is_open,
    "Bugs": lambda entry: isinstance(entry, Bug),
    "Patches": lambda entry: isinstance(entry, Patch),
    "Playtests": lambda entry: isinstance(entry, Playtest | Results),
    "Surveys": lambda entry: isinstance(entry, Survey),
    "Notes": lambda entry: isinstance(entry, Note),
    "Reviews": lambda entry: isinstance(entry, Review),
}
_SEARCHED = (*PROSE, "author", "from_group", "kind", "severity", "status", "verdict", "words", "summary")
_UNDATED = datetime.min.replace(tzinfo=UTC)


def entry_name(entry: Entry) -> str:
    # Reviews sent to other groups are numbered in those groups' journals.
    return "Review" if isinstance(entry, Review) else f"{type(entry).__name__} {entry.number}"


def all_entries(journal: JournalSnapshot) -> list[Entry]:
    """The newest first. Undated ones, as in a worked example, stay in the order of the story."""
    entries = [
        *journal.bugs,
        *journal.patches,
        *journal.playtests,
        *journal.results,
        *journal.surveys,
        *journal.notes,
        *journal.reviews_received,
        *journal.reviews_written,
    ]
    return sorted(entries, key=lambda entry: entry.created_at or _UNDATED, reverse=True)


def find_entries(
    journal: JournalSnapshot, words: str = "", only: str = "Everything", version_id: str | None = None
) -> list[Entry]:
    """The entries that pass a filter and hold all of `words`, whatever their case and accents."""
    wanted = _folded(words).split()
    return [
        entry
        for entry in all_entries(journal)
        if FILTERS[only](entry) and version_id in (None, entry.version_id) and _holds(entry, wanted)
    ]


def _holds(entry: Entry, wanted: list[str]) -> bool:
    if not wanted:
        return True
    fields = vars(entry)
    parts = [entry_name(entry), *(fields[name] for name in _SEARCHED if name in fields)]
    parts += [*fields.get("changes", ()), *fields.get("players", ())]
    parts += [f"{question} {answer}" for question, answer in fields.get("own_answers", {}).items()]
    text = _folded(" ".join([*parts, *(game["note"] for game in fields.get("games", ()))]))
    return all(word in text for word in wanted)


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not "\u0300" <= c <= "\u036f")
