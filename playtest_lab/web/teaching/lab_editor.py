"""The form in which a lab is edited. The browser holds what is typed, and sends it whole."""

from base64 import b64decode
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import streamlit as st
from pydantic import BaseModel, ValidationError

from playtest_engine.errors import LabError
from playtest_lab.classroom import teaching
from playtest_lab.classroom.access import Collision
from playtest_lab.classroom.people import ClassInfo
from playtest_lab.classroom.teaching import LabFile, form_fields, lab_rulebooks
from playtest_lab.classroom.teaching.lab import MAX_CRITERIA, MAX_STEPS
from playtest_lab.classroom.teaching.lab_form import FieldFault, LabForm, Place, file_of, form_of
from playtest_lab.web.context import actor, store
from playtest_lab.web.teaching import lab_choices

_CLIENT = Path(__file__).with_name("lab_form")
_SCRIPT = "".join(
    (_CLIENT / f"{name}.js").read_text(encoding="utf-8") for name in ("fields", "draft", "form")
)
_STYLES = (_CLIENT / "form.css").read_text(encoding="utf-8")
_LAYOUT = {
    "about": [asdict(each) for each in form_fields.ABOUT],
    "notes": asdict(form_fields.NOTES),
    "criterion": [asdict(each) for each in form_fields.CRITERION],
    "steps": {
        kind: {"name": form_fields.STEP_NAMES[kind], "fields": [asdict(each) for each in fields]}
        for kind, fields in form_fields.STEPS.items()
    },
    "most": {"steps": MAX_STEPS, "rubric": MAX_CRITERIA},
}


class _Request(BaseModel):
    """To save, or with a `source` or a `file` to fetch a rulebook."""

    token: str
    source: str = ""
    file: str = ""
    content: str = ""
    """The file's, in Base64."""


class _Sent(BaseModel):
    form: LabForm | None = None
    """None while nothing has been changed."""
    edit: str = ""
    """Names this state of the form."""
    revision: int = 0
    """Of the lab, when the changes began."""
    copies: list[str] = []
    request: _Request | None = None


def _key(file: LabFile) -> str:
    return f"lab-form-{file.id}"


def _answers(file: LabFile) -> dict[str, Any]:
    """What the browser is told of its requests. It stays, since a page may be drawn twice before it looks."""
    answers: dict[str, Any] = st.session_state.setdefault(f"{_key(file)} answers", {})
    return answers


def _sent(file: LabFile) -> _Sent:
    try:
        return _Sent.model_validate(st.session_state.get(_key(file), {}).get("sent") or {})
    except ValidationError:
        raise LabError("The server did not understand the form; reload the page.") from None


def unsaved_form(file: LabFile) -> LabForm | None:
    sent = _sent(file)
    return None if sent.edit == _answers(file).get("saved") else sent.form


def save_edits(file: LabFile) -> None:
    """A refusal is also shown in the form, at its field."""
    sent, answers = _sent(file), _answers(file)
    # Whoever has been told of a colleague's save may replace it.
    seen = max(sent.revision, answers.get("told_of", 0))
    try:
        text = file_of(sent.form) if sent.form else file.source
        teaching.save_lab(store(), actor(), file.id, text, seen if sent.form else file.revision, sent.copies)
    except LabError as error:
        if isinstance(error, Collision):
            answers["told_of"] = file.revision
        _refuse(answers, sent, error)
        raise
    answers.update(saved=sent.edit, fault=None, told_of=teaching.get_lab(store(), actor(), file.id).revision)


def _refuse(answers: dict[str, Any], sent: _Sent, error: LabError) -> None:
    where = {"place": error.place._asdict(), "cause": error.cause} if isinstance(error, FieldFault) else {}
    answers["refusals"] = answers.get("refusals", 0) + 1
    answers["fault"] = {"edit": sent.edit, "number": answers["refusals"], "text": str(error), **where}


def answer_request(file: LabFile) -> None:
    """Call it before the page reads the lab. A request is answered once, however often it arrives."""
    sent, answers = _sent(file), _answers(file)
    request = sent.request
    if request is None or request.token == answers.get("answered"):
        return
    answers["rulebook"] = None
    if request.file or request.source:
        try:
            answers["rulebook"] = asdict(_rulebook(request))
        except LabError as error:
            _refuse(answers, sent, FieldFault(form_of(file.lab), Place("about", 0, "game"), str(error)))
    else:
        with suppress(LabError):
            save_edits(file)
    answers["answered"] = request.token


def _rulebook(request: _Request) -> lab_rulebooks.LabRulebook:
    if request.file:
        return lab_rulebooks.from_file(b64decode(request.content), request.file)
    return lab_choices.chosen_rulebook(request.source)


def show_form(course: ClassInfo, file: LabFile) -> None:
    stored = form_of(file.lab)
    shown = unsaved_form(file) or stored
    data = {
        "name": f"{actor().person_id} {file.id}",
        "layout": _LAYOUT,
        "form": stored.model_dump(),
        "revision": file.revision,
        "heard": _sent(file).edit if unsaved_form(file) else "",
        "answers": _answers(file),
        "games": lab_choices.games_on_offer(),
        "game": lab_choices.about_game(str(shown.about.get("game")), str(shown.about.get("rulebook", ""))),
        "copies": lab_choices.other_copies(course, file),
        "assigned": file.kind == "assigned",
    }
    mount = st.components.v2.component("lab_form", js=_SCRIPT, css=_STYLES)
    mount(key=_key(file), data=data, on_sent_change=lambda: None)
