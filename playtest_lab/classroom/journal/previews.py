"""What a change to the rules would make, worked out before it is saved."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from cachetools import LRUCache

from playtest_engine.errors import LabError
from playtest_engine.forks import forked_from, missing_bots
from playtest_engine.language.problems import RulebookError
from playtest_engine.options import changes
from playtest_engine.wording import counted, shorten
from playtest_lab.classroom import background
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.rules import RulesVersion, as_rulebook, games_of, patched_rules
from playtest_lab.classroom.journal.sentences import bots_can_compare, comparable, edited_rules

_lock = threading.Lock()
_known: LRUCache[str, "Preview"] = LRUCache(200)


@dataclass(frozen=True)
class Preview:
    rules: RulesVersion | None = None
    """None if the change cannot be saved."""
    problem: str = ""
    rulebooks: tuple[str, str] = ("", "")
    """Before and after, worded alike."""
    is_change: bool = False
    has_bots: bool = False
    testable: bool = False
    """Whether bots can compare it with the rules before."""
    adds_words: bool = False
    changed_options: int = 0
    fork_notes: tuple[str, ...] = ()
    """What else changes when a built-in game gains its first sentence."""


def preview_change(actor: Actor, base: RulesVersion, change: Mapping[str, Any]) -> Preview:
    """`change` holds arguments of `add_patch`. A text is read in a worker, so that tables stay fast."""
    if change.get("text") is None:
        return _preview(base, dict(change))
    key = repr((base.id, base.title, base.rulebook, change))
    with _lock:
        known = _known.get(key)
    if known is None:
        known = background.editing.run(actor.worker_share, _preview, base, dict(change))
        with _lock:
            _known[key] = known
    return known


def measured_as(base: RulesVersion, preview: Preview) -> RulesVersion:
    """The base as a comparison will play it, so that a prediction is about what both sides count."""
    rulebook = as_rulebook(base.game) if preview.rules and preview.rules.has_sentences else None
    return replace(base, game=rulebook.ref) if rulebook else base


def _preview(base: RulesVersion, change: dict[str, Any]) -> Preview:
    text = change.pop("text", None)
    try:
        rules = patched_rules(base, **change) if text is None else edited_rules(base, text, **change)
    except RulebookError as error:
        first, count = error.problems[0], counted(len(error.problems), "mistake")
        # The editor shows no line numbers.
        words = shorten("".join((text or "").split("\n")[first.line - 1 : first.line]))
        where = words and f"At “{words.rstrip('.:')}”: "
        return Preview(problem=f"The rulebook has {count} to mend first. {where}{first.text}")
    except LabError as error:
        return Preview(problem=str(error))
    return Preview(
        rules,
        rulebooks=comparable(base, rules),
        is_change=rules.differs_from(base),
        has_bots=rules.has_bots,
        testable=bots_can_compare(base, rules),
        adds_words=bool(base.game and set(rules.worded_rules) - set(base.worded_rules)),
        changed_options=len(changes(base.settings, rules.settings)),
        fork_notes=_fork_notes(base, rules),
    )


def _fork_notes(base: RulesVersion, rules: RulesVersion) -> tuple[str, ...]:
    rulebook = as_rulebook(base.game)
    if base.has_sentences or not rulebook or not forked_from(rules.game):
        return ()
    notes = [each.text for each in rulebook.said("note")]
    return tuple(notes or filter(None, [missing_bots(games_of([rules]))]))
