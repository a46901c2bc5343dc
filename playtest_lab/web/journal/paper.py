"""Games that exist only on paper: adding one, and recording what happened at a real table."""

import re

import streamlit as st

from playtest_lab.classroom import journal
from playtest_lab.classroom.journal import JournalSnapshot, RulesVersion
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_text, forget_drafts
from playtest_lab.web.exhibits import show_exhibit
from playtest_lab.web.journal.entry_forms import photo_field
from playtest_lab.web.journal.more_tab import details_fields
from playtest_lab.web.journal.patch_form import RULES_HELP
from playtest_lab.web.journal.results import game_form, import_form
from playtest_lab.web.journal.rulebooks import show_rulebook
from playtest_lab.web.journal.surveys import paper_survey_form
from playtest_lab.web.navigation import go
from playtest_lab.web.toasts import queue_toast

_RULES_HINT = "# Set-up\nDeal five cards to each player.\n\n# A turn\n1. Draw a card.\n2. Play a card."


def prototype_form() -> None:
    key = "new-paper"
    with st.container(width=720), st.form(key, border=False, enter_to_submit=False):
        details = details_fields(key, {})
        rules = draft_text("Rules", f"{key}-rules", height=240, placeholder=_RULES_HINT, help=RULES_HELP)
        photos = photo_field("Photos (optional)", f"{key}-photos")
        if st.form_submit_button("Start its journal", type="primary"):
            with refusals():
                pictures = [journal.read_photo(each) for each in photos]
                first = journal.start_paper_prototype(
                    store(), actor(), rules=rules, pictures=pictures, **details
                )
                forget_drafts(key)
                queue_toast("Your prototype has its journal.")
                go("journal", journal=first.journal_id)


def show_recording(shown: JournalSnapshot, version: RulesVersion) -> None:
    game = journal.available_game(version.game)
    result, survey, sheet, rules = st.container(width=720).tabs(
        ["One game", "Survey", "Spreadsheet", "Rules"]
    )
    unit = game.about.unit if game else "turn"
    with result:
        game_form(version, unit, _usual_players(shown, version))
    with survey:
        paper_survey_form(version.id)
    with sheet:
        import_form(version, unit, [each for each in shown.results if each.version_id == version.id])
    with rules:
        show_rulebook(version.rulebook)
    if shown.results_exhibit:
        st.subheader("Results so far", anchor=False)
        show_exhibit(shown.results_exhibit, "results")
    else:
        st.caption("Save a few games, and their lengths and winners are charted here with their intervals.")


def _usual_players(shown: JournalSnapshot, version: RulesVersion) -> int:
    last = shown.results[-1].games[-1]["players"] if shown.results else None
    stated = re.findall(r"[1-9][0-9]?", f"{shown.players} {version.settings.get('players', '')}")
    return last or (int(stated[-1]) if stated else 4)
