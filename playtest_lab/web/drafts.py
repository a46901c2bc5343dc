"""Fields whose drafts survive a refresh and a lost connection, because the browser keeps them."""

import hashlib
import json
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from html import escape
from pathlib import Path
from typing import Any

import streamlit as st

from playtest_engine.game import Json
from playtest_lab.classroom.journal.fields import COLLISION
from playtest_lab.web.context import actor

_SCRIPT = Path(__file__).with_name("drafts.js").read_text(encoding="utf-8")
_REMEMBERED = 40
MAX_FIELDS = 40
_gathered: ContextVar[list[Json] | None] = ContextVar("gathered", default=None)


def draft_text(label: str, key: str, value: str = "", line: bool = False, **more: Any) -> str:
    """A text area, or with `line` a one-line field. Call `forget_drafts` once its text is saved.

    `key` names the draft for this person, so it should say what the text is about. Works in a form.
    """
    name, widget = _name(key), text_key(key)
    _note_field(key, widget)
    text: str = (st.text_input if line else st.text_area)(label, value, key=widget, **more)
    selector = f".st-key-{widget} :is(textarea, input)"
    _track(
        {
            "kind": "text",
            "name": name,
            "selector": selector,
            "base": value,
            "collision": COLLISION,
            "label": label,
        }
    )
    return text


def draft_number(label: str, key: str, value: float | None = None) -> float | None:
    """As `draft_text`, for a number. Check its range on saving.

    It has no bounds, because Streamlit answers a number outside them by not sending the form.
    """
    name, widget = _name(key), text_key(key)
    _note_field(key, widget)
    start = None if value is None else float(value)
    number = st.number_input(label, value=start, step=1.0, format="%g", key=widget)
    _track({"kind": "number", "name": name, "selector": f".st-key-{widget}", "base": start})
    return number


def text_key(key: str) -> str:
    """The widget's key of the `draft_text` or `draft_number` with this key."""
    name = _name(key)
    return f"draft-{name}-{st.session_state.get('draft_rounds', {}).get(name, 0)}"


def choice_key(form: str, part: str, value: object) -> str:
    """The key for pills or segments that start at `value`. The browser keeps what is chosen as a draft."""
    key, widget = f"{form}-{part}", re.sub(r"[^A-Za-z0-9_-]", "-", f"{form_round(form)}-{part}")
    _note_field(key, widget)
    base = "" if value is None else str(value)
    selector = f".st-key-{widget} button[data-variant]"
    _track({"kind": "choice", "name": _name(key), "selector": selector, "base": base})
    return widget


def forget_drafts(*prefixes: str) -> None:
    """Empty every field whose key starts with one of these, and drop its draft on the next run."""
    rounds = st.session_state.setdefault("draft_rounds", {})
    saved = st.session_state.get("drafts_saved", [])[-_REMEMBERED:]
    for key in st.session_state.get("draft_fields", {}):
        if key.startswith(prefixes):
            name = _name(key)
            rounds[name] = rounds.get(name, 0) + 1
            saved.append([secrets.token_hex(6), name])
    st.session_state["drafts_saved"] = saved
    for prefix in prefixes:
        rounds[prefix] = rounds.get(prefix, 0) + 1


def form_round(prefix: str) -> str:
    """A key for a form's other widgets, which changes when its drafts are forgotten, and so resets them."""
    return f"{prefix}-{st.session_state.get('draft_rounds', {}).get(prefix, 0)}"


def once_key(prefix: str, *content: object) -> str:
    """The same for a double tap on a form's button, and different for anything saved afterwards."""
    return repr((st.session_state.setdefault("tab_token", secrets.token_hex(8)), form_round(prefix), content))


def settle_drafts(key: str, place: str = "") -> None:
    """Drop saved drafts where no field follows to do it. When `place` changes, scroll to the top too."""
    _mount_saver(key, [], place)


def report_saved_drafts() -> None:
    """For every page. `unsaved_text.js` reads it, to tell a form that was sent from one that vanished."""
    saved = escape(json.dumps(st.session_state.get("drafts_saved", [])))
    st.html(f'<i data-person="{actor().person_id}" data-saved="{saved}"></i>')


def _note_field(key: str, widget: str) -> None:
    """For `forget_drafts`. Every game brings a new survey, so old fields go once they have left the page."""
    fields: dict[str, str] = st.session_state.setdefault("draft_fields", {})
    if fields.pop(key, None) is None:
        for old in list(fields)[:-MAX_FIELDS]:
            if fields[old] not in st.session_state:
                del fields[old]
    fields[key] = widget


def _name(key: str) -> str:
    # With the person in it, the next user of a shared computer is not offered the last one's drafts.
    return hashlib.sha256(f"{actor().person_id} {key}".encode()).hexdigest()[:20]


@contextmanager
def draft_group(key: str) -> Iterator[None]:
    """One component for all the fields drawn inside. Each one sends the browser its whole script."""
    fields: list[Json] = []
    began = _gathered.set(fields)
    try:
        yield
    finally:
        _gathered.reset(began)
    _mount_saver(_name(key), fields)


def _track(field: Json) -> None:
    if (fields := _gathered.get()) is None:
        _mount_saver(field["name"], [field])
    else:
        fields.append(field)


def _mount_saver(key: str, fields: list[Json], place: str = "") -> None:
    mount = st.components.v2.component("draft_saver", js=_SCRIPT)
    saved = st.session_state.get("drafts_saved", [])
    mount(key=f"draft-saver-{key}", data={"saved": saved, "fields": fields, "place": place})
