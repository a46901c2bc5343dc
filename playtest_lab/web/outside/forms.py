"""A visitor's forms, as HTML. `page.js` keeps what is typed in them, and sends it to `submissions`."""

from playtest_engine.wording import counted
from playtest_lab.classroom.journal.fields import BUG_KINDS, MAX_TEXT, QUESTIONS, SEVERITIES
from playtest_lab.classroom.playtest_links import Invitation
from playtest_lab.classroom.tables.model import LABEL_LENGTH
from playtest_lab.web.journal.markup import Html, element, passage

# A question's field is named by one of these and then by its words, so a draft never moves to another.
RATING, OWN_RATING, OWN_WORDS = "rating:", "own-rating:", "own-words:"
CODE_LENGTH = 20
_SCALE = "How much do you agree? 1 is not at all, and 5 is completely. Skip any that do not apply."


def name_field(name: str) -> Html:
    box = element(
        "input", id="name", value=name, maxlength=str(LABEL_LENGTH), autocomplete="nickname", dir="auto"
    )
    return element("label", "Your first name or a nickname (optional)", box)


def alone(label: str) -> Html:
    return _form("play", "alone", label, element("input", type="hidden", name="people", value="1"))


def together(shown: Invitation) -> Html:
    counts = {
        str(n): f"{n} people" + f" and {counted(shown.seats - n, 'bot')}" * (n < shown.seats)
        for n in range(2 if shown.has_bots else shown.seats, shown.seats + 1)
    }
    ways = {"one": "We pass this device around", "many": "Each of us has a phone or laptop"}
    choices = _choice("people", "Who plays?", counts), _choice("devices", "On which devices?", ways)
    return _form("play", "together", "Open a table", *choices)


def join(code: str) -> Html:
    box = element(
        "input", name="code", value=code, required="required", maxlength=str(CODE_LENGTH), autocomplete="off"
    )
    return _form("join", f"join-{code}", "Take a seat", element("label", "The table's code", box))


def bug() -> Html:
    return _form(
        "bug",
        "bug",
        "Send the bug",
        passage("A bug is anything in the rules that was unclear, unfair, slow or broken.", css="note"),
        _words("happened", "What happened?", required="required"),
        _words("expected", "What did you expect? (optional)"),
        _choice("kind", "Kind", {each: each.capitalize() for each in BUG_KINDS}),
        _choice("severity", "Severity", {each: each.capitalize() for each in SEVERITIES}, usual="major"),
    )


def survey(shown: Invitation, table_id: str = "") -> Html:
    return _form(
        "survey",
        f"survey-{table_id}",
        "Send answers",
        element("input", type="hidden", name="table", value=table_id),
        passage(_SCALE, css="note"),
        *(_rating(RATING + scale, question) for scale, question in QUESTIONS.items()),
        *(_rating(OWN_RATING + each.text, each.text) for each in shown.questions if each.kind == "rating"),
        *(_words(OWN_WORDS + each.text, each.text) for each in shown.questions if each.kind == "words"),
        _words("best", "The best moment"),
        _words("worst", "The worst moment"),
    )


def _form(action: str, name: str, label: str, *fields: str) -> Html:
    answer = element("p", role="status")
    return element(
        "form", *fields, element("button", label), answer, method="post", data_send=action, data_draft=name
    )


def _words(name: str, label: str, **more: str) -> Html:
    box = element("textarea", name=name, rows="3", maxlength=str(MAX_TEXT), dir="auto", **more)
    return element("label", label, box)


def _choice(name: str, label: str, options: dict[str, str], usual: str = "") -> Html:
    listed = (
        element("option", text, value=value, selected="selected" * (value == usual))
        for value, text in options.items()
    )
    return element("label", label, element("select", *listed, name=name))


def _rating(name: str, question: str) -> Html:
    marks = (element("label", element("input", type="radio", name=name, value=n), n) for n in "12345")
    return element("fieldset", element("legend", question, dir="auto"), *marks)
