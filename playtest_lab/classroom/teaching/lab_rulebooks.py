"""A rulebook that travels in a lab: where an instructor gets one, and how a group starts from it."""

import hashlib
import re
from dataclasses import dataclass

from playtest_engine.errors import LabError
from playtest_engine.game import Game
from playtest_engine.language.files import ref_of_bytes, template_ref
from playtest_engine.options import Settings
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.rights import require_journal, touch
from playtest_lab.classroom.journal.rules import RulesVersion, coded_rules
from playtest_lab.classroom.journal.sentences import rulebook_text, said_in
from playtest_lab.classroom.journal.versions import add_version, journal_for, read_version, versions_of
from playtest_lab.classroom.store import Store

LABEL = "the lab's rules"


@dataclass(frozen=True)
class LabRulebook:
    name: str
    """Groups' journals go by it, so a later edition of one game must get the same name."""
    text: str


def from_template(name: str) -> LabRulebook:
    return LabRulebook(f"{name}-rules", template_ref(name).source)


def from_version(version: RulesVersion) -> LabRulebook:
    if not version.has_sentences:
        raise LabError(f"{version.title} is only in words. Give it pieces under Make a game first.")
    return LabRulebook(f"made-{version.journal_id[:12]}", rulebook_text(version))


def from_file(data: bytes, file_name: str) -> LabRulebook:
    ref = ref_of_bytes(data, file_name)
    if not ref.source.strip():
        raise LabError("That file is empty.")
    title = (said_in(ref.source, "game") or ref.id).lower()
    words = "-".join(re.findall("[a-z0-9]+", title))[:30].strip("-")
    # A title in another alphabet leaves no words.
    return LabRulebook(f"{words or 'game'}-{hashlib.sha256(title.encode()).hexdigest()[:6]}", ref.source)


def version_of_rulebook(
    store: Store, actor: Actor, game: Game, settings: Settings, journal_id: str | None
) -> RulesVersion:
    """A starting point in the group's journal of this game, which is made if need be."""
    wanted = coded_rules(game, settings)
    with store.writing() as db:
        row = (
            require_journal(db, actor, journal_id, write=True) if journal_id else journal_for(db, actor, game)
        )
        # Teammates press the step's button at the same moment.
        for version in (read_version(each, row) for each in versions_of(db, row.id)):
            if version.plays_like(wanted) and not version.house_rules:
                return version
        return read_version(add_version(db, actor, touch(row), None, LABEL, wanted), row)
