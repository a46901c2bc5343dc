"""Gathers each area's routes and start-up work for app.py."""

import importlib
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from types import ModuleType

from anyio import to_thread
from starlette.middleware import Middleware
from starlette.routing import BaseRoute

from playtest_lab.web import site
from playtest_lab.web.middleware import Gate


def routes() -> list[BaseRoute]:
    return [route for area in _areas("routes") for route in area.routes(site.base_path())]


def middleware() -> list[Middleware]:
    return [Middleware(Gate)]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        store = site.store()
        stack.callback(store.close)
        for area in _areas("lifetime"):
            area.start(store)
            stack.push_async_callback(to_thread.run_sync, area.stop)
        yield


def _areas(module: str) -> list[ModuleType]:
    files = sorted(Path(__file__).parent.glob(f"*/{module}.py"))
    return [importlib.import_module(f"{__package__}.{file.parent.name}.{module}") for file in files]
