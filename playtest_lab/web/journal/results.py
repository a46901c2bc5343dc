"""Results from a real table: a form for one game, and a spreadsheet with a preview for many."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

import streamlit as st

from playtest_engine.errors import LabError
from playtest_engine.wording import counted
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal import RulesVersion
from playtest_lab.classroom.journal.snapshot import Results
from playtest_lab.classroom.sheets.results import GameResult, read_results, results_layout
from playtest_lab.classroom.sheets.rows import MAX_BYTES
from playtest_lab.classroom.sheets.seats import MAX_SEAT_COLUMNS
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_text, forget_drafts, form_round, once_key
from playtest_lab.web.file_preview import check_columns, say_what_is_missing
from playtest_lab.web.text import plain, show_rows
from playtest_lab.web.toasts import queue_toast

TITLES = {
    "length": "Length",
    "minutes": "Minutes",
    "players": "Players",
    "winners": "Winning seats",
    "finished": "Finished",
    "score": "Score",
    "note": "Note",
    "played_on": "Date",
}
MAX_SEATS = 20
SAMPLE = "Turns,Minutes,Players,Winner,Finished,Score,Note,Date\n"
_MEANINGS = (
    TITLES
    | {"length": "Turns or rounds", "winners": "Winner", "players": "Players (how many, or names)"}
    | {f"name_{n}": f"Name of player {n}" for n in range(1, 7)}
)
_RARE_MEANINGS = {"unfinished": "Not finished"} | {
    f"{role}_{n}": label.format(n)
    for role, label in (
        ("name", "Name of player {}"),
        ("position", "Seat of player {}"),
        ("win", "Player {} won"),
    )
    for n in range(1, MAX_SEAT_COLUMNS + 1)
}
_DECIMALS = {"Automatic": None, "Point (1.5)": ".", "Comma (1,5)": ","}
_DATES = {"Automatic": None, "Day first (31/1)": True, "Month first (1/31)": False}


def show_games(games: Sequence[Mapping[str, Any]]) -> None:
    columns = {title: [_cell(game[role]) for game in games] for role, title in TITLES.items()}
    show_rows({title: cells for title, cells in columns.items() if any(cells)})


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return "" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)


def game_form(version: RulesVersion, unit: str, usual_players: int) -> None:
    key = f"result-{version.id}"
    widgets = form_round(key)
    players = st.number_input(
        "Players", 1, MAX_SEATS, min(usual_players, MAX_SEATS), key=f"{key}-players", width=170
    )
    with st.form(key, border=False, enter_to_submit=False):
        winners = st.pills(
            "Who won? Seat 1 moved first. Choose several for a tie.",
            range(1, players + 1),
            selection_mode="multi",
            format_func="Seat {}".format,
            key=f"{widgets}-winners",
        )
        stopped = st.checkbox("We stopped before the end", key=f"{widgets}-stopped")
        with st.container(horizontal=True, gap="xsmall"):
            length = st.number_input(
                plain(f"{unit.capitalize()}s"), 0, 1_000_000, None, key=f"{widgets}-length", width=108
            )
            minutes = st.number_input(
                "Minutes", 0.0, 100_000.0, None, 1.0, "%g", key=f"{widgets}-minutes", width=108
            )
            score = st.number_input("Score", -1e9, 1e9, None, 1.0, "%g", key=f"{widgets}-score", width=108)
        note = draft_text("Note (optional)", f"{key}-note", height=68)
        saving = st.form_submit_button("Save this game", type="primary")
    if saving:
        with refusals():
            if not (winners or stopped or note.strip()) and length is minutes is score is None:
                raise LabError(
                    "Fill in at least one thing about the game, such as who won or how long it took."
                )
            today = (datetime.now(UTC) - timedelta(minutes=st.context.timezone_offset or 0)).date()
            game = GameResult(
                length, minutes, players, tuple(sorted(winners)), not stopped, score, note, today
            )
            journal.add_results(store(), actor(), version.id, [game], key=once_key(key, game))
            forget_drafts(key)
            queue_toast("Game saved.")
            st.rerun()


def import_form(version: RulesVersion, unit: str, earlier: Sequence[Results]) -> None:
    key = f"sheet-{version.id}"
    st.caption(
        "One row for each game, with columns such as Turns, Minutes, Players and Winner (a seat number)."
    )
    upload = st.file_uploader(
        "CSV or Excel file",
        ["csv", "tsv", "txt", "xlsx", "xls"],
        key=form_round(key),
        max_upload_size=max(1, MAX_BYTES // 2**20),
    )
    if upload is None:
        st.download_button("Download an empty sheet", SAMPLE, "results.csv", "text/csv", type="tertiary")
        return
    data = upload.getvalue()
    with refusals():
        reading = check_columns(data, partial(results_layout, unit=unit), _MEANINGS, _RARE_MEANINGS)
        results = read_results(data, **reading.options, **_number_and_date_forms(upload.file_id))
        for warning in results.warnings:
            st.warning(plain(warning))
        if results.skipped:
            with st.expander(f"{counted(len(results.skipped), 'row')} will not be saved"):
                rows = [{"Row": each.row, "Why": each.reason, "Text": each.text} for each in results.skipped]
                show_rows(rows)
        new = _without_repeats(results.games, earlier, upload.file_id)
        if not new:
            st.info("There is no new game in this file.")
            return
        games = journal.checked_games(new)
        st.markdown(plain(f"Exactly this will be saved to {version.name}:"))
        show_games(games)
        say_what_is_missing(reading)
        if st.button(f"Save {counted(len(games), 'game')}", type="primary", disabled=not reading.settled):
            once = once_key(key, [asdict(game) for game in new])
            journal.add_results(store(), actor(), version.id, new, upload.name, once)
            forget_drafts(key)
            queue_toast(f"{counted(len(games), 'game')} saved.")
            st.rerun()


def _without_repeats(games: list[GameResult], earlier: Sequence[Results], key: str) -> list[GameResult]:
    new = journal.not_yet_imported(games, earlier)
    if len(new) == len(games):
        return games
    label = f"Leave out the {counted(len(games) - len(new), 'game')} already imported from a spreadsheet"
    return new if st.checkbox(label, True, key=f"{key}-repeats") else games


def _number_and_date_forms(key: str) -> dict[str, Any]:
    with st.container(horizontal=True):
        decimal = st.selectbox("Decimal mark", list(_DECIMALS), key=f"{key}-decimal", width=170)
        dates = st.selectbox("Dates", list(_DATES), key=f"{key}-dates", width=170)
    return {"decimal": _DECIMALS[decimal], "day_first": _DATES[dates]}
