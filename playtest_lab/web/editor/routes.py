"""What the rulebook editor asks of the server: its scripts, its draft, and operations on its text."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from anyio import CapacityLimiter, to_thread
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from playtest_engine.board_files import MEDIA_TYPES
from playtest_engine.errors import LabError
from playtest_engine.language.editing.samples import MAX_GAMES
from playtest_engine.language.editing.trials import Trial
from playtest_engine.language.limits import MAX_PLAYERS
from playtest_lab.classroom import experiments, journal
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.record import MAX_DRAFT
from playtest_lab.classroom.journal.rulebook_drafts import watch_rulebook_draft
from playtest_lab.web.context import store
from playtest_lab.web.editor import pieces_routes
from playtest_lab.web.editor.connection import draft_state
from playtest_lab.web.requests import asker, body_within, status_of, unless_held

MAX_BYTES = 12 * MAX_DRAFT
REFUSED_CODE = 4403
_CLIENT = Path(__file__).parent / "client"
# These wait for workers on threads of their own, and leave the others to the tables.
_waiting = CapacityLimiter(200)


class Sent(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)


class Look(Sent):
    saves: int = Field(ge=0, le=10**9)


class Edit(Look):
    before: str
    after: str
    tab: str = Field(pattern=r"^\w{1,64}$")
    number: int = Field(ge=0, le=10**9)


class Question(Sent):
    operation: str = Field(max_length=64)
    text: str = Field(max_length=MAX_DRAFT)
    args: dict[str, Any] = {}


class Check(Sent):
    text: str = Field(max_length=MAX_DRAFT)
    bot: Literal["random", "sensible"] = "random"
    closer: bool = False


class GapGame(Check):
    game: int = Field(ge=0, lt=MAX_GAMES)
    line: int
    what: str


Played = tuple[Annotated[int, Field(ge=0, lt=MAX_PLAYERS)], list[int]]


class TrialMove(Sent):
    text: str = Field(max_length=MAX_DRAFT)
    seed: int = Field(ge=0, lt=2**32)
    players: int | None = None
    with_bots: bool
    moves: list[Played] | None = None
    """None asks for the opening."""
    move: Played | None = None


S = TypeVar("S", bound=Sent)


def routes(prefix: str) -> list[BaseRoute]:
    draft = f"{prefix}/lab/editor/drafts/{{version_id}}"
    return [
        Route(f"{prefix}/lab/editor/client/{{name}}", script),
        WebSocketRoute(f"{draft}/socket", announce_changes),
        *pieces_routes.routes(prefix),
        _post(f"{draft}/look", Look, _look),
        _post(f"{draft}/edit", Edit, _edit),
        _post(f"{draft}/ask", Question, _ask),
        _post(f"{draft}/check", Check, _check),
        _post(f"{draft}/replay", GapGame, _replay),
        _post(f"{draft}/try", TrialMove, _try),
    ]


def _look(actor: Actor, version_id: str, sent: Look) -> object:
    return draft_state(journal.open_rulebook_draft(store(), actor, version_id, sent.saves))


def _edit(actor: Actor, version_id: str, sent: Edit) -> object:
    return draft_state(journal.save_rulebook_draft(store(), actor, version_id, **sent.model_dump()))


def _ask(actor: Actor, version_id: str, sent: Question) -> object:
    return journal.run_operation(store(), actor, version_id, sent.operation, sent.text, sent.args)


def _check(actor: Actor, version_id: str, sent: Check) -> object:
    return experiments.check_draft(store(), actor, version_id, sent.text, sent.bot, sent.closer)


def _replay(actor: Actor, version_id: str, sent: GapGame) -> object:
    return experiments.replay_gap(
        store(), actor, version_id, sent.text, sent.bot, sent.game, sent.line, sent.what
    )


def _try(actor: Actor, version_id: str, sent: TrialMove) -> object:
    trial = Trial(sent.text, sent.seed, sent.players, sent.with_bots)
    return experiments.try_draft(store(), actor, version_id, trial, sent.moves, sent.move)


def _post(path: str, model: type[S], answer: Callable[[Actor, str, S], object]) -> Route:
    def respond(request: Request, body: bytes) -> Response:
        actor, sent = asker(request), model.model_validate_json(body)
        reply = answer(actor, request.path_params["version_id"], sent)
        # Steps come from their worker as JSON already.
        return Response(reply, media_type="application/json") if type(reply) is bytes else JSONResponse(reply)

    async def endpoint(request: Request) -> Response:
        try:
            body = await body_within(request, MAX_BYTES, "That is too long for a rulebook. Make it shorter.")
            return await to_thread.run_sync(respond, request, body, limiter=_waiting)
        except (ValidationError, ClientDisconnect):
            return JSONResponse({"reason": "The server did not understand the editor; reload the page."}, 400)
        except LabError as error:
            return JSONResponse({"reason": str(error)}, status_of(error))

    return Route(path, endpoint, methods=["POST"])


async def announce_changes(socket: WebSocket) -> None:
    """Says only which tab changed the draft. The editor then asks for it, so rights are checked each time."""
    version_id, loop = socket.path_params["version_id"], asyncio.get_running_loop()
    changes: asyncio.Queue[str] = asyncio.Queue()
    changes.put_nowait("")  # It may have changed since the page was made.
    await socket.accept()
    try:
        await to_thread.run_sync(
            lambda: journal.open_rulebook_draft(store(), asker(socket), version_id), limiter=_waiting
        )
    except LabError:
        await socket.close(REFUSED_CODE)
        return

    async def tell() -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            while True:
                await socket.send_text(await changes.get())

    def wake(tab: str) -> None:
        with suppress(RuntimeError):  # The server is stopping.
            loop.call_soon_threadsafe(changes.put_nowait, tab)

    with watch_rulebook_draft(version_id, wake):
        teller = asyncio.create_task(tell())
        try:
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            teller.cancel()


def script(request: Request) -> Response:
    name = request.path_params["name"]
    file = next((each for each in _CLIENT.iterdir() if each.name == name), None)
    if file is None or file.suffix not in MEDIA_TYPES:
        return PlainTextResponse("The editor has no such file.", 404)
    return unless_held(request, file.read_bytes(), MEDIA_TYPES[file.suffix])
