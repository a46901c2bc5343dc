"""What the areas' own routes share: who is asking, a body of bounded size, a refusal, a file."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote

from anyio import CapacityLimiter, to_thread
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from playtest_engine.errors import LabError
from playtest_engine.worker_process import Unavailable
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.store import StorageFault
from playtest_lab.web.context import actor_of

# Downloads wait for a worker on threads of their own, and leave the others to the tables.
_making = CapacityLimiter(100)


class TooLarge(LabError):
    """More was sent than the route takes."""


def asker(request: HTTPConnection) -> Actor:
    """It blocks, so call it off the event loop."""
    actor = actor_of(request)
    if actor is None:
        raise Refused("This browser is signed out; open Playtest Lab and sign in again.")
    return actor


async def body_within(request: Request, limit: int, refusal: str) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise TooLarge(refusal)
    return bytes(body)


def status_of(error: LabError) -> int:
    statuses = ((StorageFault, 503), (Unavailable, 503), (Refused, 403), (TooLarge, 413))
    return next((status for kind, status in statuses if isinstance(error, kind)), 400)


def unless_held(request: Request, content: bytes, media_type: str, caching: str = "no-cache") -> Response:
    """A browser asks again each time, but what it already has is not sent twice."""
    headers = {"ETag": f'"{hashlib.sha256(content).hexdigest()[:20]}"', "Cache-Control": caching}
    if request.headers.get("if-none-match", "").removeprefix("W/") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(content, media_type=media_type, headers=headers)


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    media_type: str = "application/octet-stream"


def download(path: str, make: Callable[..., File]) -> Route:
    """A route to `make(actor, **path_params)`, which leaves any long work to `classroom.background`.

    Streamlit's own downloads would hide a refusal's cause.
    """

    def answer(request: Request) -> Response:
        file = make(asker(request), **request.path_params)
        disposition = f"attachment; filename*=UTF-8''{quote(file.name)}"
        headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
        return Response(file.data, media_type=file.media_type, headers=headers)

    async def endpoint(request: Request) -> Response:
        try:
            return await to_thread.run_sync(answer, request, limiter=_making)
        except LabError as error:
            return PlainTextResponse(str(error), status_of(error))

    return Route(path, endpoint)
