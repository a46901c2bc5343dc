"""Recording what happened at a real table."""

import re

import streamlit as st

from playtest_lab.classroom import journal
from playtest_lab.classroom.journal import JournalSnapshot, RulesVersion
from playtest_lab.web.exhibits import show_exhibit
from playtest_lab.web.journal.results import game_form, import_form
from playtest_lab.web.journal.rulebooks import show_rulebook
from playtest_lab.web.journal.surveys import paper_survey_form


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
