"""Where the editor opens: on a bug's sentence, a suggested one, or sentences made from a description."""

import re

from playtest_engine.errors import LabError
from playtest_engine.language.matcher import offers, rulebook_from_words
from playtest_lab.classroom import background
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.rulebook_drafts import open_rulebook_draft, save_rulebook_draft
from playtest_lab.classroom.journal.rules import RulesVersion
from playtest_lab.classroom.store import Store


def line_of_sentence(store: Store, actor: Actor, version_id: str, sentence: str, was_at: int) -> int | None:
    """Its line in the draft. Patches may have moved it since, and a text may say the same thing twice."""
    lines = open_rulebook_draft(store, actor, version_id).text.split("\n")
    found = [n for n, line in enumerate(lines, 1) if _bare(sentence) in _bare(line)]
    whole = [n for n in found if _bare(sentence) == _bare(lines[n - 1])]
    return min(whole or found, key=lambda n: abs(n - was_at), default=None)


def add_sentence(store: Store, actor: Actor, version_id: str, sentence: str) -> int | None:
    """Put this exact sentence into the draft, unless it is there. Gives its line."""
    text = open_rulebook_draft(store, actor, version_id).text
    if not _has(text, sentence):
        offered = background.editing.run(actor.worker_share, offers, text, sentence)
        offer = next((each for each in offered if _bare(each.sentence) == _bare(sentence)), None)
        if offer is None:
            raise LabError("That sentence does not fit these rules. Add it in your own words instead.")
        save_rulebook_draft(store, actor, version_id, text, offer.applied_text)
    return line_of_sentence(store, actor, version_id, sentence.strip().splitlines()[0], len(text))


def draft_from_words(
    store: Store, actor: Actor, version: RulesVersion, goal: str = "", players: str = ""
) -> None:
    """Start a paper version's draft with the sentences that its words were understood as.

    The version keeps the words as they were typed, and the group reads the sentences before it saves them.
    """
    heading = [
        f"{label}: {' '.join(said.split())}" for label, said in (("Goal", goal), ("Players", players)) if said
    ]
    prose = "\n".join([*heading, version.rulebook])
    text = background.editing.run(actor.worker_share, rulebook_from_words, version.title, prose)
    save_rulebook_draft(store, actor, version.id, open_rulebook_draft(store, actor, version.id).text, text)


def _has(text: str, sentence: str) -> bool:
    """Not as part of a longer sentence, or in a line that is switched off."""
    played = (_bare(re.sub(r"(^|\s)#(?!\d).*", "", line)) for line in text.split("\n"))
    wanted = re.escape("\n".join(filter(None, map(_bare, sentence.split("\n")))))
    return bool(re.search(rf"(?m)(^|\. ){wanted}($|\. )", "\n".join(filter(None, played))))


def _bare(text: str) -> str:
    return " ".join(text.lower().split()).rstrip(".:")
