"""What the areas' own routes share: who is asking, a body of bounded size, and a refusal's status."""

from starlette.requests import Request

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.store import StorageFault
from playtest_lab.web.context import actor_of


class TooLarge(LabError):
    """More was sent than the route takes."""


def asker(request: Request) -> Actor:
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
    statuses = ((StorageFault, 503), (Refused, 403), (TooLarge, 413))
    return next((status for kind, status in statuses if isinstance(error, kind)), 400)
