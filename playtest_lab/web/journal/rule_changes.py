"""The ways to change a version's rules: the editor, options, and words for a game that has no sentences."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import streamlit as st

from playtest_engine.catalog import load_game
from playtest_engine.errors import LabError
from playtest_engine.game_ref import GameRef
from playtest_engine.options import Settings, changes, read_pairs
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal import RulebookDraft, RulesVersion
from playtest_lab.classroom.journal.draft_starts import add_sentence, line_of_sentence
from playtest_lab.classroom.journal.previews import Preview, preview_change
from playtest_lab.classroom.journal.snapshot import Bug
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_text, form_round
from playtest_lab.web.editor import show_editor
from playtest_lab.web.journal.options import option_form
from playtest_lab.web.journal.rulebooks import show_diff
from playtest_lab.web.text import plain

RULEBOOK, OPTIONS = "Rulebook", "Quick options"


@dataclass(frozen=True)
class Change:
    base: RulesVersion
    arguments: dict[str, Any]
    """For `add_patch`."""
    draft: RulebookDraft | None = None

    def preview(self) -> Preview:
        if self.draft and self.draft.conflicts:
            return Preview(problem="Two people changed the same sentence. Choose one wording first.")
        return preview_change(actor(), self.base, self.arguments)

    def saved_as(self, version: RulesVersion) -> None:
        """Teammates' later edits then go on from that version."""
        if self.draft:
            journal.discard_rulebook_draft(store(), actor(), self.base.id, version.id, self.draft.text)


def change_form(base: RulesVersion, key: str, bug: Bug | None = None) -> Change:
    if base.game and not journal.can_edit_sentences(base):
        return Change(base, {"options": _options(base.game, base, key), **_words(base, key)})
    if base.game is None:
        return edit_text(base, bug)
    first = st.session_state.setdefault(
        f"{form_round(key)}-tab", OPTIONS if st.query_params.get("set") else RULEBOOK
    )
    editing, quick = st.tabs([RULEBOOK, OPTIONS], default=first)
    with editing:
        edited = edit_text(base, bug)
    with quick:
        options = _options(base.game, base, key)
    return Change(base, edited.arguments | {"options": options}, edited.draft)


def edit_text(base: RulesVersion, bug: Bug | None = None) -> Change:
    line = None
    with st.container(), refusals():
        # Taken out of the address, so that a refresh does not add it again.
        if sentence := st.query_params.pop("words", ""):
            line = add_sentence(store(), actor(), base.id, sentence)
        elif bug and bug.sentence:
            line = line_of_sentence(store(), actor(), base.id, bug.sentence, bug.line)
    # Kept, or the editor would follow that sentence each time that an edit moved it.
    opened = f"editor-line-{base.id}-{bug and bug.id}"
    if sentence or opened not in st.session_state:
        st.session_state[opened] = line
    draft = show_editor(base.id, line=st.session_state[opened])
    return Change(base, {"options": {}, "text": draft.text}, draft)


def show_preview(preview: Preview) -> None:
    if preview.problem:
        st.error(plain(preview.problem))
        return
    if not preview.is_change:
        st.caption("Change a rule, and the rulebook's new wording shows here.")
        return
    if len(set(preview.rulebooks)) == 1:
        st.warning("With the other options as they are, this change leaves the rulebook as it was.")
    else:
        show_diff(*preview.rulebooks)
    if preview.fork_notes[1:]:
        listed = "".join(f"\n- {plain(note)}" for note in preview.fork_notes[1:])
        st.info(f"**With a new sentence, these things change too:**\n{listed}")
    elif preview.fork_notes:
        st.caption(plain(preview.fork_notes[0]))
    if preview.adds_words:
        st.info("A rule in words is not simulated. Bots and the board ignore it, so test it with people.")
    elif preview.changed_options > 1:
        st.caption("One change at a time makes it easier to tell which one worked.")


def _options(game: GameRef, base: RulesVersion, key: str) -> Settings:
    """Only those that were changed, so that the others stay as the editor's text has them."""
    start: dict[str, str] = {}
    with suppress(LabError):
        start = read_pairs(filter(None, st.query_params.get("set", "").split(",")))
    loaded = load_game(game)
    with st.container():
        values = option_form(loaded, base.settings, form_round(key), start)
    changed = {name: new for name, (_, new) in changes(loaded.defaults | base.settings, values).items()}
    # In the address, so that a refresh keeps the changes as it keeps the drafts.
    pairs = ",".join(f"{name}={value}" for name, value in changed.items())
    if pairs != st.query_params.get("set", ""):
        st.query_params["set"] = pairs
    return changed


def _words(base: RulesVersion, key: str) -> dict[str, Any]:
    words = draft_text("No option for it? Write the rule in words", f"{key}-words", height=68)
    dropped = [
        rule
        for n, rule in enumerate(base.house_rules)
        if not st.checkbox(plain(f"Keep the house rule: {rule}"), True, key=f"{form_round(key)}-keep-{n}")
    ]
    return {"words": words, "dropped": dropped}
