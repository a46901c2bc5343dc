"""The few plain pages of a launch. They are not Streamlit's, since some are shown inside the LMS's frame."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from starlette.responses import HTMLResponse

from playtest_lab.classroom import lms

_STYLE = Path(__file__).with_name("launch_pages.css").read_text(encoding="utf-8")
# Any site may frame these: each is the answer to one signed launch, and none goes by a cookie in a frame.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
NO_LAB = "-"
_SEND_BY_ITSELF = "<script>document.forms[0].submit()</script>"


def refusal(message: str, status: int) -> HTMLResponse:
    return _page("Playtest Lab could not be opened", _problem(message), status)


def new_window(address: str) -> HTMLResponse:
    link = f'<a class="main" href="{escape(address)}" target="_blank" rel="noopener">Open Playtest Lab</a>'
    return _page("Playtest Lab", f"<p>It opens in a new tab, and you are signed in there.</p><p>{link}</p>")


def questions(
    action: str, ticket: str, launch: lms.Launch, asked: lms.Questions, problem: str
) -> HTMLResponse:
    if asked.connection_code:
        return _page("Connect your account", _problem(problem) + _staff_forms(action, ticket, launch, asked))
    bring = _box("checkbox", "bring_work", "1", "Bring the work that I did here as a guest", checked=True)
    bring = bring if asked.guest_work else ""
    forms = []
    if asked.signed_in_as:
        button = _button(f"Continue as {asked.signed_in_as}", "signed_in_student", "1")
        forms.append(_form(action, ticket, f"<h2>This browser is already signed in</h2>{button}"))
    if asked.joined_before:
        fields = (
            "<h2>I joined before, with a class code</h2>"
            "<p>Type your personal code, and you keep your work and your group. "
            "If you have lost it, ask your instructor for a new one.</p>"
            f"{_code_field('personal_code', 'Personal code')}{bring}{_button('Link my account')}"
        )
        forms.append(_form(action, ticket, fields))
    sections = "".join(_box("radio", "class_id", key, name) for key, name in asked.sections.items())
    sections = f"<fieldset><legend>Your section</legend>{sections}</fieldset>" if sections else ""
    heading = "<h2>This is my first time in this class</h2>" if asked.joined_before else ""
    forms.append(_form(action, ticket, f"{heading}{sections}{bring}{_button('Continue')}"))
    name = f", {launch.member.name}" if launch.member.name else ""
    return _page(f"Welcome{name}", _problem(problem) + "".join(forms))


def lab_picker(action: str, ticket: str, choices: Sequence[lms.LabChoice], problem: str) -> HTMLResponse:
    def row(lab_id: str, title: str, note: str) -> str:
        label = f"<b>{escape(title)}</b><small>{escape(note)}</small>"
        return f'<button class="choice" name="lab" value="{escape(lab_id)}">{label}</button>'

    def note(choice: lms.LabChoice) -> str:
        points = f"{choice.lab.out_of:g} points. " if choice.lab.out_of else ""
        assigned = (
            "Already assigned." if choice.assigned_in else "Choosing it assigns it now, with no due time."
        )
        return points + assigned

    rows = [row(each.id, each.lab.title, note(each)) for each in choices]
    rows.append(row(NO_LAB, "No lab: only open Playtest Lab", "Students see all their assignments."))
    return _page("Choose a lab", _problem(problem) + _form(action, ticket, "".join(rows)))


def back_to_lms(reply: lms.LinkReply) -> HTMLResponse:
    fields = f'<input type="hidden" name="JWT" value="{escape(reply.token)}">{_button("Back to your course")}'
    form = f'<form method="post" action="{escape(reply.url)}">{fields}</form>'
    return _page("Adding the link", form + _SEND_BY_ITSELF)


def _staff_forms(action: str, ticket: str, launch: lms.Launch, asked: lms.Questions) -> str:
    fields = (
        f"<p>You only do this once for <b>{escape(launch.course_title)}</b>.</p>"
        "<ol><li>In another tab, sign in to Playtest Lab.</li>"
        "<li>Open <b>Classes</b>, then <b>LMS</b>, and press <b>Make a connection code</b>.</li>"
        f"<li>Type the code here.</li></ol>{_code_field('connection_code', 'Connection code')}"
    )
    new = f"<h2>I have no account in Playtest Lab</h2>{_button('Join as an assistant', 'assist', '1')}"
    return _form(action, ticket, fields + _button("Connect")) + _form(action, ticket, new) * asked.may_assist


def _form(action: str, ticket: str, fields: str) -> str:
    hidden = f'<input type="hidden" name="ticket" value="{escape(ticket)}">'
    return f'<form method="post" action="{escape(action)}">{hidden}{fields}</form>'


def _code_field(name: str, label: str) -> str:
    field = f'<input name="{name}" required maxlength="40" autocomplete="off" placeholder="XXXX-XXXX-XXXX">'
    return f'<label class="code">{label}{field}</label>'


def _box(kind: str, name: str, value: str, label: str, checked: bool = False) -> str:
    state = "checked" if checked else "required"
    return (
        f'<label><input type="{kind}" name="{name}" value="{escape(value)}" {state}> {escape(label)}</label>'
    )


def _button(label: str, name: str = "", value: str = "") -> str:
    sent = f' name="{name}" value="{value}"' if name else ""
    return f'<button class="main"{sent}>{escape(label)}</button>'


def _problem(message: str) -> str:
    return f'<p role="alert">{escape(message)}</p>' if message else ""


def _page(title: str, body: str, status: int = 200) -> HTMLResponse:
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style>"
    )
    html = f'<!doctype html><html lang="en"><head>{head}</head><body><main><h1>{escape(title)}</h1>{body}'
    return HTMLResponse(f"{html}</main></body></html>", status, {"Content-Security-Policy": _POLICY})
