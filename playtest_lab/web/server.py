"""Gathers each area's routes and start-up work for app.py."""

import asyncio
import importlib
import os
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from types import ModuleType

from anyio import to_thread
from starlette.middleware import Middleware
from starlette.routing import BaseRoute

from playtest_engine.errors import LabError
from playtest_lab.classroom.data_admin.daily_backups import days_kept
from playtest_lab.classroom.data_admin.game_files import games_folder
from playtest_lab.classroom.store import data_folder, sole_use
from playtest_lab.web import open_files, sessions, site, welcome
from playtest_lab.web.bundle import Bundle
from playtest_lab.web.middleware import Gate, poll_sign_outs


def routes() -> list[BaseRoute]:
    return [route for area in [sessions, *_areas("routes")] for route in area.routes(site.base_path())]


def middleware() -> list[Middleware]:
    return [Middleware(Gate), Middleware(Bundle)]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    open_files.raise_limit()
    async with AsyncExitStack() as stack:
        try:
            days_kept()
            site.choose_guest_limits()
            stack.enter_context(sole_use(data_folder(), site.ALREADY_SERVING))
            store = site.store()
        except LabError as error:
            # Whatever is raised here reaches the terminal as a page of traceback.
            print(error, file=sys.stderr, flush=True)
            os._exit(2)
        stack.callback(store.close)
        os.environ["PLAYTEST_LAB_GAMES"] = str(games_folder(store.folder))
        for area in _areas("lifetime"):
            area.start(store)
            stack.push_async_callback(to_thread.run_sync, area.stop)
        stack.callback(asyncio.create_task(poll_sign_outs()).cancel)
        welcome.announce(store)
        yield


def _areas(module: str) -> list[ModuleType]:
    files = sorted(Path(__file__).parent.glob(f"*/{module}.py"))
    return [importlib.import_module(f"{__package__}.{file.parent.name}.{module}") for file in files]
