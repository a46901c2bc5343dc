"""Games that a group makes in the app: starting one from a text, and saving it while it is being written."""

from collections.abc import Mapping

from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.wording import shorten
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.fields import MAX_TITLE, one_line
from playtest_lab.classroom.journal.journals import checked_details, log_change, start_journal
from playtest_lab.classroom.journal.rights import change_version, require_own_version
from playtest_lab.classroom.journal.rules import RulesVersion, is_own_game
from playtest_lab.classroom.journal.sentences import edited_rules, first_rules, rulebook_text, said_in
from playtest_lab.classroom.journal.version_names import FIRST_NAME, suggested_name
from playtest_lab.classroom.journal.versions import add_version, read_version
from playtest_lab.classroom.schema.base import new_id
from playtest_lab.classroom.schema.journal import Journal
from playtest_lab.classroom.store import Store

_DETAILS = {"title": "game", "goal": "goal"}
"""The journal's details that a text also states, with the label of each one's line."""


def start_game(store: Store, actor: Actor, text: str, credit: str = "") -> RulesVersion:
    """A new journal, whose first version is this rulebook. The text gives its title and goal."""
    details = checked_details(**{name: said_in(text, label) for name, label in _DETAILS.items()})
    journal_id = new_id()
    rules = first_rules(text, journal_id)
    with store.writing() as db:
        journal = start_journal(db, actor, id=journal_id, credit=credit, **details)
        return read_version(add_version(db, actor, journal, None, FIRST_NAME, rules), journal)


def save_rules(
    store: Store,
    actor: Actor,
    version_id: str,
    text: str,
    label: str = "",
    options: Mapping[str, object] | None = None,
) -> RulesVersion:
    """The next version, with no patch written. A text that changes no rule gives the version itself."""
    base = version_to_change(store, actor, version_id)
    if not is_own_game(base.game_id):
        raise LabError("A change to this game needs a patch, with a prediction.")
    rules = edited_rules(base, text, options)
    name = suggested_name(base, rules, one_line(label, "The name") or "Draft")
    with store.writing() as db:
        row, journal = change_version(db, actor, version_id)
        follow_text(db, actor, journal, base, text)
        if rules.differs_from(base):
            row = add_version(db, actor, journal, base.id, name, rules)
        return read_version(row, journal)


def version_to_change(store: Store, actor: Actor, version_id: str) -> RulesVersion:
    with store.reading() as db:
        return read_version(*require_own_version(db, actor, version_id))


def follow_text(db: Session, actor: Actor, journal: Journal, base: RulesVersion, text: str | None) -> None:
    """A title or goal that was changed in the text changes in the journal too."""
    if text is None or not is_own_game(base.game_id):
        return
    before = rulebook_text(base)
    for name, label in _DETAILS.items():
        said = said_in(text, label)
        if said and said != said_in(before, label):
            said = checked_details(**{name: shorten(said, MAX_TITLE) if name == "title" else said})[name]
            log_change(db, actor, journal.id, name, getattr(journal, name), said)
            setattr(journal, name, said)
