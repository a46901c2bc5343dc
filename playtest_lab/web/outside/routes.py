"""Everything under a playtest link's address. Here a browser is a visitor, whoever it is signed in as."""

from collections.abc import Callable
from pathlib import Path

from anyio import to_thread
from pydantic import TypeAdapter, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route

from playtest_engine.errors import GameFault, LabError
from playtest_lab.classroom import journal, playtest_links, tables
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.link_room import fault_for
from playtest_lab.classroom.people.codes import tidy_code
from playtest_lab.classroom.playtest_links import Invitation
from playtest_lab.web import site
from playtest_lab.web.context import actor_of, store
from playtest_lab.web.editor.pieces_routes import card_photo_route
from playtest_lab.web.middleware import is_https
from playtest_lab.web.outside import forms, pages
from playtest_lab.web.outside.submissions import FORMS, Sent
from playtest_lab.web.requests import body_within, status_of
from playtest_lab.web.tables import routes as table_routes
from playtest_lab.web.tables.client_data import replay_data, table_data

FORM_BYTES = 100_000
_FIELDS = TypeAdapter(dict[str, str])


def routes(prefix: str) -> list[BaseRoute]:
    link = f"{prefix}/{site.LINK_PATH}/{{link_secret}}"
    return [
        _page(link, _start),
        _page(f"{link}/tables/{{table_id}}", _table),
        _page(f"{link}/replays/{{table_id}}", _replay),
        Route(f"{link}/send/{{form}}", _receive_form, methods=["POST"]),
        Route(f"{link}/page.js", _script),
        # A board takes the link as its base address, so it finds its usual routes below that.
        *table_routes.routes(link),
        card_photo_route(link),
    ]


def _page(path: str, draw: Callable[[Request, str, Invitation], Response]) -> Route:
    def endpoint(request: Request) -> Response:
        secret = tidy_code(request.path_params["link_secret"])
        base, shown = f"{site.base_path()}/{site.LINK_PATH}/{secret}", None
        try:
            shown = playtest_links.invitation(store(), secret)
            return draw(request, base, shown)
        except LabError as error:
            return pages.refusal(str(error), status_of(error), base if shown and draw is not _start else "")

    return Route(path, endpoint)


def _start(request: Request, base: str, shown: Invitation) -> Response:
    visitor = actor_of(request)
    unfinished = tables.my_tables(store(), visitor, finished=0) if visitor else []
    name, code = visitor.name if visitor else "", request.query_params.get("code", "")[: forms.CODE_LENGTH]
    secret, token = request.path_params["link_secret"], request.cookies.get(site.cookie_name(), "")
    is_own = playtest_links.is_own_link(store(), secret, token)
    return pages.start(base, shown, name, tidy_code(code), unfinished, is_own)


def _table(request: Request, base: str, shown: Invitation) -> Response:
    visitor = _player(request)
    table, rulebook = tables.table_and_rulebook(store(), visitor, request.path_params["table_id"])
    origin = f"{'https' if is_https(request) else 'http'}://{request.headers['host']}"
    address = (site.announced_address() or origin + site.base_path()) + base.removeprefix(site.base_path())
    around = pages.around_table(shown, table, address, journal.survey_state(store(), visitor, table.id))
    return pages.board(base, shown, table_data(visitor, table, rulebook, projector=False), table, around)


def _replay(request: Request, base: str, shown: Invitation) -> Response:
    visitor, table_id = _player(request), request.path_params["table_id"]
    replay = tables.table_replay(store(), visitor, table_id)
    move = request.query_params.get("move", "")[:9]
    data = replay_data(visitor, replay, int(move) if move.isdecimal() else 0, {"table": table_id})
    # A visitor has no "What if?", and this note takes its place.
    data["why_no_branch"] = "Step to any move, and log a bug there."
    assert replay.table
    return pages.board(base, shown, data, replay.table, pages.back_to_table(base, table_id))


def _player(request: Request) -> Actor:
    visitor = actor_of(request)
    if visitor is None:
        raise Refused("That game was started in another browser. To join it, ask its host for the code.")
    return visitor


def _script(_: Request) -> Response:
    file = Path(__file__).with_name("page.js")
    return FileResponse(file, media_type="text/javascript", headers={"Cache-Control": "no-cache"})


async def _receive_form(request: Request) -> Response:
    try:
        body = await body_within(request, FORM_BYTES, f"A form can have at most {FORM_BYTES:,} bytes.")
        return JSONResponse(await to_thread.run_sync(_answer, request, _FIELDS.validate_json(body)))
    except (ValidationError, ClientDisconnect):
        return JSONResponse({"reason": "The server did not understand the form; reload the page."}, 400)
    except LabError as error:
        return JSONResponse({"reason": str(error)}, status_of(error))


def _answer(request: Request, fields: dict[str, str]) -> dict[str, str]:
    secret, token = request.path_params["link_secret"], request.cookies.get(site.cookie_name())
    shown, take = playtest_links.invitation(store(), secret), FORMS.get(request.path_params["form"])
    if take is None:
        raise LabError("A playtest link has no such form.")
    if not token:
        raise Refused("Playtest Lab keeps your place with one cookie; allow cookies here and reload.")
    visitor = playtest_links.admit_visitor(store(), secret, token, fields.pop("name", ""))
    try:
        return take(Sent(visitor, shown.version_id, fields, request.client.host if request.client else ""))
    except GameFault as fault:
        raise GameFault(fault_for(visitor, str(fault))) from None
