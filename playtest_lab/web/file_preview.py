"""How an uploaded file is read, for a person to check: its encoding, and each column's meaning."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import streamlit as st

from playtest_engine.errors import LabError
from playtest_engine.text_files import ENCODINGS, TextFile
from playtest_lab.classroom.sheets.layout import Layout
from playtest_lab.web.text import plain

MOST_COLUMNS = 20
"""A gradebook may have hundreds. Past this, only those with a meaning or a question are listed unasked."""
_UNUSED = ""


@dataclass(frozen=True)
class Reading:
    """`options` are for the file's reader. Nothing may be saved unless `settled`."""

    options: dict[str, Any]
    settled: bool


def file_key(data: bytes | str) -> str:
    return sha256(data if isinstance(data, bytes) else data.encode(errors="replace")).hexdigest()[:12]


def choose_encoding(guess: TextFile | None, key: str) -> str | None:
    """Names the guess and offers the others. A Unicode file needs neither."""
    if guess is None or guess.is_unicode:
        return None
    st.info(
        f"This file does not name its encoding, and was read as {guess.encoding_name}. "
        "If some letters look wrong below, choose another."
    )
    usual = list(ENCODINGS).index(guess.encoding)
    return st.selectbox(
        "Encoding", list(ENCODINGS), usual, ENCODINGS.__getitem__, key=f"{key}-enc", width=300
    )


def check_columns(
    data: bytes | str,
    find: Callable[..., Layout],
    meanings: Mapping[str, str],
    rare: Mapping[str, str] | None = None,
    unused: str = "Not used",
    folded: bool = False,
) -> Reading:
    """`meanings` has the label of each role on offer. The `rare` ones are offered only where found.

    A `folded` list stays closed unless the file raises a question.
    """
    key, first = file_key(data), None
    with suppress(LabError):
        first = find(data)
    options: dict[str, Any] = {"encoding": choose_encoding(first.table.source if first else None, key)}
    is_clear = first is not None and not first.questions and bool(first.columns)
    is_open = not (first and is_clear and (folded or len(first.table.titles) <= 1))
    with st.expander("What each column means", expanded=is_open, icon=":material/view_column:"):
        listing = st.container()
        with st.container(horizontal=True):
            if first and len(first.table.sheets) > 1:
                options["sheet"] = st.selectbox(
                    "Sheet", first.table.sheets, None, placeholder="Automatic", key=f"{key}-sheet", width=220
                )
            options["header_row"] = st.number_input(
                "Row of the column titles",
                0,
                1000,
                None,
                placeholder="Automatic",
                help="0 if there is none.",
                key=f"{key}-header",
                width=220,
            )
        layout = find(data, **options)
        # Another encoding keeps the choices, since the columns stay where they are.
        key += f"-{options.get('sheet')}-{options['header_row']}"
        labels = {
            **meanings,
            **{role: label for role, label in (rare or {}).items() if role in layout.columns},
        }
        with listing:
            chosen = _choose_meanings(layout, {_UNUSED: unused} | labels, key)
            settled = not layout.questions or st.checkbox("These meanings are right", key=f"{key}-right")
    return Reading(options | {"columns": {role: chosen.get(role) for role in labels}}, settled)


def say_what_is_missing(reading: Reading) -> None:
    if not reading.settled:
        st.caption("First check the columns above, and tick “These meanings are right”.")


def _choose_meanings(layout: Layout, names: Mapping[str, str], key: str) -> dict[str, int]:
    titles, questions = layout.table.titles, {each.column: each.text for each in layout.questions}
    found = {column: role for role, column in layout.columns.items()}
    shown = [column for column in range(len(titles)) if column in found or layout.samples(column)]
    rows = st.container()
    if len(shown) > MOST_COLUMNS:
        others = [column for column in shown if column not in found and column not in questions]
        more = st.multiselect("Show other columns", others, None, titles.__getitem__, key=f"{key}-more")
        shown = sorted({*found, *questions, *more})
    keys = {column: f"{key}-column-{column}" for column in shown}
    for column, widget in keys.items():
        st.session_state.setdefault(widget, found.get(column, _UNUSED))
        with rows.container(horizontal=True, vertical_alignment="bottom", gap="small"):
            st.selectbox(
                plain(titles[column]),
                list(names),
                format_func=names.__getitem__,
                key=widget,
                on_change=_take_from_others,
                args=(widget, list(keys.values())),
                width=220,
            )
            with st.container(width=360):
                st.text(" · ".join(layout.samples(column)))
        if column in questions and st.session_state[widget] == found.get(column, _UNUSED):
            rows.warning(plain(questions[column]), icon=":material/help:")
    return {st.session_state[widget]: column for column, widget in keys.items()}


def _take_from_others(changed: str, widgets: list[str]) -> None:
    for widget in widgets:
        if widget != changed and st.session_state.get(widget) == st.session_state[changed]:
            st.session_state[widget] = _UNUSED
