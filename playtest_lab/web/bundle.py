"""Sends Streamlit's page with our start-up scripts in it, and its scripts and styles compressed."""

import gzip
import threading
from functools import cache
from pathlib import Path

from anyio import to_thread
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from playtest_lab.web import site
from playtest_lab.web.streamlit_internals import FRONT_END

# Each is an element of its own, so that the first runs in a browser that cannot parse the second.
FIRST_SCRIPTS = [Path(__file__).with_name(name) for name in ("old_browsers.js", "polyfills.js")]
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
# A file's name holds a hash of its content.
_KEEP = "public, immutable, max-age=31536000"
_OTHER_PAGES = ("/lab/", "/media/", "/component/", "/app/", "/_stcore/")
_compressing = threading.Lock()


class Bundle:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        files = [file for file in (FRONT_END / "static").rglob("*") if file.suffix in _MEDIA_TYPES]
        self._files = {f"/{file.relative_to(FRONT_END).as_posix()}": file for file in files}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "").removeprefix(site.base_path())
        if scope.get("method") != "GET" or path.startswith(_OTHER_PAGES):
            await self.app(scope, receive, send)
        elif path in self._files and _takes_gzip(scope):
            file = self._files[path]
            body = await to_thread.run_sync(_compressed_once, file)
            headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding", "Cache-Control": _KEEP}
            await Response(body, headers=headers, media_type=_MEDIA_TYPES[file.suffix])(scope, receive, send)
        else:
            await self._with_our_page(scope, receive, send)

    async def _with_our_page(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Streamlit decides which addresses get its page."""
        is_page = False

        async def send_unless_page(message: Message) -> None:
            nonlocal is_page
            if message["type"] == "http.response.start" and message["status"] == 200:
                is_page = Headers(raw=message["headers"]).get("content-type", "").startswith("text/html")
            if not is_page:
                await send(message)

        await self.app(scope, receive, send_unless_page)
        if is_page:
            packed = _takes_gzip(scope)
            headers = {"Content-Encoding": "gzip"} if packed else {}
            await Response(_page(packed), headers=headers, media_type="text/html")(scope, receive, send)


def _takes_gzip(scope: Scope) -> bool:
    return "gzip" in Headers(scope=scope).get("accept-encoding", "")


@cache
def _page(packed: bool) -> bytes:
    scripts = b"".join(b"<script>%s</script>" % file.read_bytes() for file in FIRST_SCRIPTS)
    page = (FRONT_END / "index.html").read_bytes().replace(b"</title>", b"</title>" + scripts, 1)
    return gzip.compress(page) if packed else page


def _compressed_once(file: Path) -> bytes:
    # A whole class asks for the same file in the same second.
    with _compressing:
        return _compressed(file)


@cache
def _compressed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6)
