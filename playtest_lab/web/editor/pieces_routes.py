"""What the panel of pieces sends as a file: a photo for a card, or a spreadsheet of cards."""

from collections.abc import Callable
from dataclasses import asdict

from anyio import CapacityLimiter, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from playtest_engine.errors import LabError
from playtest_lab.classroom import background, journal
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.card_photos import add_card_photo
from playtest_lab.classroom.journal.photos import MAX_PHOTO_BYTES
from playtest_lab.classroom.sheets.cards import read_cards
from playtest_lab.classroom.sheets.rows import MAX_BYTES
from playtest_lab.classroom.tables.card_photos import card_photo
from playtest_lab.web.context import store
from playtest_lab.web.requests import asker, body_within, status_of, unless_held

# A whole class may load a whole deck at once, and tables need threads meanwhile.
_photos = CapacityLimiter(4)
_uploads = CapacityLimiter(30)


def routes(prefix: str) -> list[BaseRoute]:
    draft = f"{prefix}/lab/editor/drafts/{{version_id}}"
    return [
        card_photo_route(prefix),
        _upload(f"{draft}/photo", _add_photo, "photo", MAX_PHOTO_BYTES, 2**20),
        _upload(f"{draft}/cards", _read_cards, "spreadsheet", MAX_BYTES, 10**6),
    ]


def card_photo_route(prefix: str) -> Route:
    return Route(f"{prefix}/lab/card-photos/{{name}}", _send_photo)


def _add_photo(actor: Actor, version_id: str, data: bytes) -> object:
    return {"photo": add_card_photo(store(), actor, version_id, data)}


def _read_cards(actor: Actor, version_id: str, data: bytes) -> object:
    journal.open_rulebook_draft(store(), actor, version_id)
    return asdict(background.editing.run(actor.worker_share, read_cards, data))


def _upload(
    path: str, answer: Callable[[Actor, str, bytes], object], noun: str, limit: int, unit: int
) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            actor = await to_thread.run_sync(asker, request)
            data = await body_within(request, limit, f"That {noun} is over the limit of {limit // unit} MB.")
            version_id = request.path_params["version_id"]
            return JSONResponse(await to_thread.run_sync(answer, actor, version_id, data, limiter=_uploads))
        except ClientDisconnect:
            return JSONResponse({"reason": f"The {noun} did not arrive whole. Try again."}, 400)
        except LabError as error:
            return JSONResponse({"reason": str(error)}, status_of(error))

    return Route(path, endpoint, methods=["POST"])


async def _send_photo(request: Request) -> Response:
    def send() -> Response:
        data = card_photo(store(), asker(request), request.path_params["name"])
        return unless_held(request, data, "image/jpeg", "private, no-cache")

    try:
        return await to_thread.run_sync(send, limiter=_photos)
    except LabError as error:
        return PlainTextResponse(str(error), status_of(error))
