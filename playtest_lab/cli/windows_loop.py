"""An event loop for Windows that goes on listening when a phone drops off as it connects.

asyncio's own closes the listening socket after any failed accept (python/cpython issue 93821), and nobody
can join after that. Its selector loop has no such fault, but holds at most 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

RETRY_SECONDS = 0.01
Accepted = TypeVar("Accepted")


def use_on_windows() -> None:
    """Streamlit leaves the choice of loop to uvicorn's "auto", and has no setting for it."""
    if sys.platform == "win32":
        from uvicorn.config import LOOP_FACTORIES

        LOOP_FACTORIES["auto"] = f"{__name__}:loop_factory"


def loop_factory(use_subprocess: bool = False) -> Callable[[], asyncio.AbstractEventLoop]:
    if sys.platform == "win32":

        class Proactor(asyncio.IocpProactor):
            def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
                return asyncio.ensure_future(_next_connection(super().accept, listener))

        return lambda: asyncio.ProactorEventLoop(Proactor())
    raise NotImplementedError("This loop is for Windows.")


async def _next_connection(
    accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket
) -> Accepted:
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(RETRY_SECONDS)
