"""One browser window's connection to a table.

A request is answered `done` or `refused`. If the server is what went wrong, the socket closes with
`retry`, and the browser sends whatever is unanswered again, in order.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from playtest_engine.errors import GameFault, LabError
from playtest_engine.game import PUBLIC, Json
from playtest_engine.packed_steps import compact_json
from playtest_engine.worker_process import Unavailable
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.link_room import fault_for
from playtest_lab.classroom.store import StorageFault
from playtest_lab.classroom.tables import Watcher, live_table, rights
from playtest_lab.web.context import actor_of, store
from playtest_lab.web.tables.messages import REQUEST, Request, answer

MESSAGE_BYTES = 16_000
MESSAGES_A_SECOND = 30
BURST = 120
BEAT_SECONDS = 5.0
BACKLOG = 2_000
CLOSED_FOR_GOOD, TRY_AGAIN = 4403, 1013

T = TypeVar("T")
# Not the pool that pages and files share, which a class waiting for hints would fill.
_threads = ThreadPoolExecutor(64, "table")
_hint_threads = ThreadPoolExecutor(32, "hint")


class Closing(Exception):
    def __init__(self, reason: object, retry: bool = False) -> None:
        self.message = {"type": "closed", "reason": str(reason), "retry": retry}


async def table_socket(socket: WebSocket) -> None:
    await socket.accept()
    await Connection(socket).run()


class Connection:
    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        self.table = live_table(store(), socket.path_params["table_id"])
        self.watcher: Watcher | None = None
        self._loop = asyncio.get_running_loop()
        self._outgoing: asyncio.Queue[Json] = asyncio.Queue()
        self._allowance, self._counted_at = float(BURST), time.monotonic()
        self._hinting: asyncio.Task[None] | None = None

    async def run(self) -> None:
        writer = asyncio.create_task(self._write())
        try:
            await self._blocking(self._attach)
            await self._read()
        except Closing as closing:
            self.send(closing.message)
            await asyncio.wait([writer], timeout=BEAT_SECONDS)
        finally:
            writer.cancel()
            if self._hinting:
                self._hinting.cancel()
            if self.watcher:
                _threads.submit(self.table.detach, self.watcher)

    def send(self, message: Json) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._outgoing.put_nowait, message)

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            while True:
                message = await self._outgoing.get()
                await self.socket.send_text(compact_json(message).decode())
                if message["type"] == "closed":
                    await self.socket.close(TRY_AGAIN if message["retry"] else CLOSED_FOR_GOOD)
                    return

    async def _read(self) -> None:
        while True:
            if self._outgoing.qsize() > BACKLOG:
                raise Closing("This connection is too slow to keep up.", retry=True)
            try:
                async with asyncio.timeout(BEAT_SECONDS):
                    received = await self.socket.receive()
            except TimeoutError:
                await self._blocking(self._recheck)
                self.send({"type": "beat"})
                continue
            if received["type"] == "websocket.disconnect":
                return
            request = self._parsed(received.get("text") or "")
            if request.type != "hint":
                await self._blocking(self._answer, request)
            elif self._hinting and not self._hinting.done():
                self.send({"type": "refused", "id": request.id, "reason": "A hint is already on its way."})
            else:
                # Thinking takes a while, and moves must not wait behind it.
                self._hinting = asyncio.create_task(self._hint(request))

    async def _hint(self, request: Request) -> None:
        try:
            await self._blocking(self._answer, request, threads=_hint_threads)
        except Closing as closing:
            self.send(closing.message)

    async def _blocking(
        self, work: Callable[..., T], *given: Any, threads: ThreadPoolExecutor = _threads
    ) -> T:
        try:
            return await self._loop.run_in_executor(threads, work, *given)
        except LabError as error:
            raise Closing(error, retry=isinstance(error, StorageFault | Unavailable)) from None

    def _parsed(self, text: str) -> Request:
        moment = time.monotonic()
        self._allowance = min(BURST, self._allowance + (moment - self._counted_at) * MESSAGES_A_SECOND) - 1
        self._counted_at = moment
        if self._allowance < 0:
            raise Closing(f"A table takes {MESSAGES_A_SECOND} messages a second from one window.", retry=True)
        if len(text) > MESSAGE_BYTES or len(text.encode(errors="replace")) > MESSAGE_BYTES:
            raise Closing(f"A message to a table can have at most {MESSAGE_BYTES:,} bytes.")
        try:
            return REQUEST.validate_json(text)
        except ValidationError:
            raise Closing("The table did not understand a message; reload the page.") from None

    def _attach(self) -> None:
        query = self.socket.query_params
        viewer, have = _whole(query.get("viewer"), PUBLIC), _whole(query.get("have"), 0)
        self.watcher = Watcher(self._actor(), self.send, "watch" in query, viewer, have, wanted=viewer)
        self.table.attach(self.watcher)

    def _actor(self) -> Actor:
        actor = actor_of(self.socket)
        if actor is None or (self.watcher and actor.person_id != self.watcher.actor.person_id):
            raise Refused("You are no longer signed in here; reload the page.")
        return actor

    def _recheck(self) -> Watcher:
        assert self.watcher
        self.watcher.actor = self._actor()
        rights.require_watcher(self.watcher.actor, self.table.info)
        return self.watcher

    def _answer(self, request: Request) -> None:
        watcher = self._recheck()
        try:
            if watcher.spectator:
                raise Refused("This window is only watching.")
            self.send({"type": "done", "id": request.id, "result": answer(self.table, watcher, request)})
        except (StorageFault, Unavailable):
            raise
        except LabError as error:
            reason = fault_for(watcher.actor, str(error)) if isinstance(error, GameFault) else str(error)
            self.send({"type": "refused", "id": request.id, "reason": reason})


def _whole(text: str | None, otherwise: int) -> int:
    try:
        return int((text or "")[:12])
    except ValueError:
        return otherwise
