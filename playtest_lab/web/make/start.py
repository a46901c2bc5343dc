"""The three ways to start a game: from a template, from blank, or from rules in your own words."""

from pathlib import Path
from typing import NoReturn

import streamlit as st

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.draft_starts import draft_from_words
from playtest_lab.classroom.journal.rules import is_own_game
from playtest_lab.classroom.journal.templates import BLANK, TEMPLATES, start_from_template
from playtest_lab.web.assets import use_stylesheet
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_text, forget_drafts
from playtest_lab.web.journal.entry_forms import photo_field
from playtest_lab.web.journal.more_tab import details_fields
from playtest_lab.web.make.covers import cover
from playtest_lab.web.navigation import go, link
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import queue_toast

WAYS = FROM_GAME, FROM_BLANK, FROM_WORDS = "From a game", "From blank", "In your own words"
_RULES_HINT = (
    "Deal five cards to each player.\nOn your turn, play a card.\nThe first player with no cards wins."
)
_KEY = "new-game"


def show_start(way: str = FROM_GAME) -> None:
    use_stylesheet(Path(__file__).with_name("make.css"))
    st.title("Make a game", anchor=False)
    st.caption("You need no code. You write the rules as sentences, and the app plays them.")
    _our_games()
    templates, blank, words = st.tabs(WAYS, default=way)
    with templates:
        _templates()
    with blank, st.container(width=720):
        _blank()
    with words:
        _own_words()


def _our_games() -> None:
    ours = [each for each in journal.list_journals(store(), actor()) if is_own_game(each.game_id)]
    with st.container(horizontal=True):
        for each in ours:
            link("make", f"Go on with **{plain(each.title)}**", version=each.current_version_id)
        if ours:
            link("paper", "Record a game played on paper", journal=ours[0].id)


def _templates() -> None:
    st.markdown("Pick the game that is most like your idea. You can then change its name and every rule.")
    problem, chosen = st.container(), None
    with st.container(horizontal=True, key="make-templates"):
        for name, template in TEMPLATES.items():
            with st.container(border=True, gap="xxsmall"):
                st.image(cover(name), width="stretch")
                st.markdown(f"**{plain(template.title)}**  \n:gray[{plain(template.kind)}]")
                st.caption(plain(template.idea))
                st.space("stretch")
                if st.button(f"Use {plain(template.title)}", key=f"template-{name}", width="stretch"):
                    chosen = name
    with problem, refusals():
        if chosen:
            _open(start_from_template(store(), actor(), chosen))


def _blank() -> None:
    st.markdown("You get one die, a score and one rule for a turn. Change them into your own game.")
    with st.form(f"{_KEY}-blank", border=False):
        title = draft_text("Name of your game", f"{_KEY}-blank-title", line=True, placeholder="My game")
        if st.form_submit_button("Start from blank", type="primary"):
            with refusals():
                _open(start_from_template(store(), actor(), BLANK, title))


def _own_words() -> None:
    key = f"{_KEY}-words"
    st.markdown(
        "Write one rule on each line. The app turns what it understands into sentences, and you check them. "
        "The rest stays in your words. You can also keep the whole game on paper."
    )
    with st.container(width=720), st.form(key, border=False, enter_to_submit=False):
        details = details_fields(key, {})
        rules = draft_text("Rules", f"{key}-rules", height=240, placeholder=_RULES_HINT)
        photos = photo_field("Photos (optional)", f"{key}-photos")
        with st.container(horizontal=True):
            converting = st.form_submit_button("Turn it into a rulebook", type="primary")
            keeping = st.form_submit_button("Keep it on paper")
        if not (converting or keeping):
            return
        with refusals():
            pictures = [journal.read_photo(each) for each in photos]
            first = journal.start_paper_prototype(store(), actor(), rules=rules, pictures=pictures, **details)
            if keeping:
                forget_drafts(_KEY)
                queue_toast("Your game has its journal.")
                go("journal", journal=first.journal_id)
            try:
                draft_from_words(store(), actor(), first, details["goal"], details["players"])
            except LabError as error:
                queue_toast(f"Your rules are saved in your own words. {error}")
            _open(first)


def _open(first: journal.RulesVersion) -> NoReturn:
    forget_drafts(_KEY)
    go("make", version=first.id)
