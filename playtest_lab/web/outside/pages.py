"""What a playtest link shows. These are not Streamlit's pages, so they have no menu and no sign-in."""

import json
from collections.abc import Sequence
from pathlib import Path

from starlette.responses import HTMLResponse

from playtest_engine.board_files import shows_its_rules
from playtest_engine.game import Json
from playtest_lab.classroom.playtest_links import Invitation
from playtest_lab.classroom.playtest_links.visits import OWN_LINK
from playtest_lab.classroom.tables import TableInfo
from playtest_lab.web.assets import picture
from playtest_lab.web.context import qr_code
from playtest_lab.web.journal.markup import Html, element, passage
from playtest_lab.web.journal.rulebooks import rule_blocks
from playtest_lab.web.outside import forms

_STYLE = Html(Path(__file__).with_name("page.css").read_text(encoding="utf-8"))
_ICON = Path(__file__).parents[1] / "art" / "icon.svg"
WELCOME = (
    "You are invited to test a game that is still being designed. Learn it from the rules alone. "
    "If something confuses you, the designers want to know."
)
WHO_READS = "The designers and their teachers see your name, your games, your table talk and what you send."


def refusal(message: str, status: int, way_back: str) -> HTMLResponse:
    link = element("p", element("a", "Go to the rules", href=way_back)) if way_back else ""
    body = element(
        "main", element("h1", "This page cannot be opened"), element("p", message, role="alert"), link
    )
    return _document("Playtest Lab", body, status=status)


def start(
    base: str, shown: Invitation, name: str, code: str, unfinished: Sequence[TableInfo], is_own: bool
) -> HTMLResponse:
    """With a `code`, it is a friend's invitation to their table."""
    going_on = [
        element("p", element("a", "Go back to your unfinished game", href=f"{base}/tables/{table.id}"))
        for table in unfinished[:1]
    ]
    skips = (
        element("a", "Skip to playing", href="#play"),
        element("a", "Skip to your feedback", href="#feedback"),
    )
    who = forms.name_field(name), passage(WHO_READS, css="note")
    ways = _invited(base, code) if code else _ways_to_play(shown)
    feedback = _folded("Log a bug", forms.bug()), _folded("Answer the survey", forms.survey(shown))
    body = element(
        "main",
        element("h1", shown.title, dir="auto"),
        element("p", element("strong", OWN_LINK)) if is_own else "",
        passage(WELCOME),
        *going_on,
        element("nav", *skips),
        element("section", element("h2", "1. Read the rules"), _rules(shown)),
        element("section", element("h2", "2. Play"), *who, *ways, id="play"),
        element("section", element("h2", "3. Tell the designers"), *feedback, id="feedback"),
    )
    return _document(shown.title, body, base)


def _invited(base: str, code: str) -> list[str]:
    other_ways = element("p", element("a", "Start a game of your own instead", href=f"{base}#play"))
    return [passage("A friend is keeping a seat for you."), forms.join(code), other_ways]


def _ways_to_play(shown: Invitation) -> list[str]:
    if not shown.seats:
        return [passage("Play this game at a real table, with the rules above. Then come back to this page.")]
    if shown.seats == 1:
        return [forms.alone("Play")]
    joining = _folded("Join a friend's table", forms.join(""))
    if shown.has_bots:
        return [
            forms.alone("Play against bots"),
            _folded("Play with friends", forms.together(shown)),
            joining,
        ]
    free = "This game has no bots. The table deals the pieces, and you follow the rules yourselves."
    return [passage(free), forms.together(shown), joining]


def board(base: str, shown: Invitation, data: Json, table: TableInfo, around: str) -> HTMLResponse:
    """A live table or a replay. `page.js` fetches this page again for a new `around`."""
    own_rules = shows_its_rules(table.game)
    worded = [] if own_rules else table.house_rules
    follow = "Follow these rules yourself. The board and the bots do not: " + " ".join(worded)
    column = element(
        "div",
        passage(follow if worded else "", css="worded"),
        element("div", id="board", data_board=json.dumps(data | {"base": base})),
        element("div", around, id="around"),
    )
    heading = element("h1", shown.title, dir="auto"), element("a", "Rules and feedback", href=base)
    row = element(
        "div", column, "" if own_rules else element("aside", _rules(shown), tabindex="0"), css="row"
    )
    return _document(shown.title, element("main", element("header", *heading), row, css="wide"), base)


def around_table(shown: Invitation, table: TableInfo, address: str, survey_state: str) -> str:
    """The invitation while seats are free, and the survey once the game has ended."""
    if table.code and table.open_seats:
        url = f"{address}?code={table.code}"
        image = element(
            "img", src=qr_code(url), alt="A QR code of the address below", width="200", height="200"
        )
        return element("section", element("h2", "Invite your friends"), image, passage(url, css="address"))
    # The board's "Rate this game" scrolls to this class.
    if survey_state == "due":
        form = forms.survey(shown, table.id)
        return element("section", element("h2", "How was that game?"), form, css="st-key-afterwards")
    if survey_state == "answered":
        thanks = element("p", "Thank you. The designers have your answers.", role="status")
        shared_device = len(table.people) < sum(seat.kind == "person" for seat in table.seats)
        others = _folded("Answers from another player", forms.survey(shown)) if shared_device else ""
        return element("section", thanks, others, css="st-key-afterwards")
    return ""


def back_to_table(base: str, table_id: str) -> Html:
    return element("p", element("a", "Back to the table", href=f"{base}/tables/{table_id}"))


def _rules(shown: Invitation) -> Html:
    needs = passage(shown.players, "Players:"), passage(shown.materials, "You need:")
    return element("div", *needs, *rule_blocks(shown.rulebook), css="rules")


def _folded(label: str, form: Html) -> Html:
    return element("details", element("summary", label), form)


def _document(title: str, body: Html, base: str = "", status: int = 200) -> HTMLResponse:
    head = element(
        "head",
        Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        element("title", title),
        element("link", rel="icon", href=picture(_ICON)),
        element("style", _STYLE),
        element("script", type="module", src=f"{base}/page.js") if base else "",
    )
    html = element("html", head, element("body", body, data_base=base), lang="en")
    return HTMLResponse(f"<!doctype html>{html}", status, {"X-Robots-Tag": "noindex"})
