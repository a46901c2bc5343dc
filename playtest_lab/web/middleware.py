"""Runs before every request: gives browsers their cookie, and refuses requests from other sites."""

import asyncio
import re
from contextlib import suppress
from urllib.parse import urlsplit

from anyio import to_thread
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import config

from playtest_lab.classroom.people import Browser, identity
from playtest_lab.classroom.store import StorageFault
from playtest_lab.web import site

COOKIE_SECONDS = 400 * 24 * 3600
RECHECK_SECONDS = 5.0
SIGNED_OUT_CODE = 4401
LTI_PATH = "/lab/lti/"
# Whatever gets into a page, the browser fetches nothing from another host.
CONTENT_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; img-src 'self' data: blob:; "
    "connect-src 'self' ws://{host} wss://{host} data: blob:; form-action 'self'; frame-ancestors 'self'"
)
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_HOST = re.compile(r"([\w.-]+|\[[0-9A-Fa-f:.]+\])(:\d{1,5})?", re.ASCII)

_open_sockets: dict[asyncio.Event, str] = {}


def end_sockets(token: str) -> None:
    """Close every socket of one browser now. Call it on the event loop."""
    for ended, owner in _open_sockets.items():
        if owner == token:
            ended.set()


async def poll_sign_outs() -> None:
    """A reset or an erasure can come from another process, so the database is asked about every socket."""
    while True:
        await asyncio.sleep(RECHECK_SECONDS)
        for token in await _signed_out(*_open_sockets.values()):
            end_sockets(token)


def is_https(connection: HTTPConnection) -> bool:
    return connection.scope["scheme"] == "https" or connection.headers.get("x-forwarded-proto") == "https"


def cookie_header(connection: HTTPConnection, token: str) -> str:
    return (
        f"{site.cookie_name()}={token}; Path={site.base_path() or '/'}; Max-Age={COOKIE_SECONDS}; "
        f"HttpOnly; SameSite=Lax{'; Secure' if is_https(connection) else ''}"
    )


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        refusal = _refusal(connection)
        if scope["type"] == "http":
            app = PlainTextResponse(refusal, 403) if refusal else self.app
            await app(scope, receive, _adding_headers(connection, send))
        elif refusal:
            await send({"type": "websocket.close", "code": 1008})
        else:
            await self._until_signed_out(connection, receive, send)

    async def _until_signed_out(self, connection: HTTPConnection, receive: Receive, send: Send) -> None:
        token = connection.cookies.get(site.cookie_name(), "")
        ended = asyncio.Event()
        _open_sockets[ended] = token
        closer = asyncio.create_task(_close_on_sign_out(ended, send))
        try:
            await self.app(connection.scope, receive, send)
        except RuntimeError:
            # The app may have been in the middle of sending when its socket was closed.
            if not ended.is_set():
                raise
        finally:
            del _open_sockets[ended]
            closer.cancel()


async def _close_on_sign_out(ended: asyncio.Event, send: Send) -> None:
    await ended.wait()
    with suppress(RuntimeError, OSError):
        await send({"type": "websocket.close", "code": SIGNED_OUT_CODE})


async def _signed_out(*tokens: str) -> list[str]:
    try:
        return await to_thread.run_sync(identity.signed_out_among, site.store(), tokens)
    except StorageFault:
        return []


def _refusal(connection: HTTPConnection) -> str:
    host = connection.headers.get("host", "").lower()
    named = _HOST.fullmatch(host)
    if not named or not _is_our_name(named[1].strip("[]")):
        return f"This server does not go by that name. Behind a proxy, set {site.ADDRESS_VARIABLE}."
    origin = connection.headers.get("origin")
    only_reads = connection.scope.get("method") in ("GET", "HEAD")
    if connection.scope["type"] == "http" and _lti_step(connection) in ("login", "launch"):
        return ""  # The LMS posts these from its own site, and neither goes by a cookie.
    # Streamlit would ask an outside service for this machine's address before refusing these itself.
    if origin is not None and origin.lower().partition("://")[2] != host and not only_reads:
        return "Requests from other sites are refused."
    return ""


def _lti_step(connection: HTTPConnection) -> str:
    before, _, step = str(connection.scope["path"]).partition(LTI_PATH)
    return step if before == site.base_path() else ""


def _is_our_name(name: str) -> bool:
    """A server on loopback answers to no other name, or any site could point its own name at it."""
    if config.get_option("server.address") not in site.LOOPBACK:
        return True
    return name in site.LOOPBACK or name == urlsplit(site.announced_address()).hostname


def _adding_headers(connection: HTTPConnection, send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers["X-Content-Type-Options"] = "nosniff"
            headers["Referrer-Policy"] = "same-origin"
            if connection.scope["path"].startswith(f"{site.base_path()}/media/"):
                headers["Cache-Control"] = "no-store"
            elif headers.get("content-type", "").startswith("text/html"):
                await _dress_page(connection, headers)
        await send(message)

    return send_with_headers


async def _dress_page(connection: HTTPConnection, headers: MutableHeaders) -> None:
    headers.setdefault("Content-Security-Policy", CONTENT_POLICY.format(host=connection.headers["host"]))
    # Back must ask the server again, or it would show the last person's page.
    headers["Cache-Control"] = "no-store"
    for validator in ("etag", "last-modified"):
        del headers[validator]
    token = connection.cookies.get(site.cookie_name(), "")
    is_framed = connection.headers.get("sec-fetch-dest", "document") != "document"
    if _lti_step(connection) or (is_framed and not token):
        return  # Another site's frame or post is sent no cookie; a new one would sign its owner out.
    if not _TOKEN.fullmatch(token) or await _signed_out(token):
        token = Browser().token
    headers.append("Set-Cookie", cookie_header(connection, token))
