"""Where one person's experiment runs: in this thread, in threads, in processes, or on a Dask cluster."""

import importlib.util
import os
import queue
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from playtest_engine.errors import LabError
from playtest_engine.experiments import jobs
from playtest_engine.experiments.batch_runner import Workers
from playtest_engine.experiments.study import Study
from playtest_engine.game import Game
from playtest_engine.game_ref import GameRef
from playtest_engine.wording import quoted
from playtest_engine.worker_process import WorkerProcess

T = TypeVar("T")
MAX_WORKERS = 64
DEFAULT_WORKERS = 8
CONNECT_SECONDS = 10


@dataclass(frozen=True)
class _Workers:
    window: int
    play: Callable[..., Future[Any]]
    prepare: Callable[[Study], object]
    walk: Callable[..., Any]


@contextmanager
def workers_for(
    study: Study, count: int | None = None, scheduler: str | None = None, guarded: bool = False
) -> Iterator[Workers]:
    """`guarded` plays a game kept in a file in other processes, so that one that never returns is stopped."""
    if count is not None and (type(count) is not int or not 1 <= count <= MAX_WORKERS):
        raise LabError(f"The number of workers must be a whole number from 1 to {MAX_WORKERS}.")
    cores = min(os.cpu_count() or 1, DEFAULT_WORKERS)
    games = study.loaded.values()
    compiled = all(game.capabilities.compiled for game in games)
    # Another process cannot load a class from a notebook.
    loadable = all(game.capabilities.trusted or game.ref.path for game in games) and not study.functions
    loaded = dict(study.loaded)
    play_here = partial(jobs.play_chunk, load=loaded.__getitem__)
    walk_here = partial(jobs.walk_games, load=loaded.__getitem__)
    prepare_here = partial(_prepare_here, loaded)
    if scheduler is not None:
        with _cluster(scheduler) as workers:
            yield workers
    elif loadable and not compiled and (guarded or (count or 1) > 1):
        with _processes(count or cores) as workers:
            yield workers
    elif loadable and compiled and (count or cores) > 1:
        # Compiled games release Python's global lock, so threads are enough.
        with ThreadPoolExecutor(count or cores) as threads:
            yield _Workers(2 * (count or cores), partial(threads.submit, play_here), prepare_here, walk_here)
    else:
        yield _Workers(1, lambda *chunk: finished(play_here(*chunk)), prepare_here, walk_here)


def finished(result: T) -> Future[T]:
    future: Future[T] = Future()
    future.set_result(result)
    return future


def _prepare_here(loaded: dict[GameRef, Game], study: Study) -> None:
    """A search prepares again when it goes on to other texts."""
    loaded.update(study.loaded)
    for game in study.loaded.values():
        game.prepare()


@contextmanager
def _processes(count: int) -> Iterator[Workers]:
    processes = [WorkerProcess() for _ in range(count)]
    idle: queue.SimpleQueue[WorkerProcess] = queue.SimpleQueue()
    for process in processes:
        idle.put(process)

    def call(job: Callable[..., Any], *chunk: Any) -> Any:
        process = idle.get()
        try:
            return jobs.call_in(process, job, *chunk)
        finally:
            idle.put(process)

    threads = ThreadPoolExecutor(count)
    try:
        yield _Workers(
            2 * count,
            partial(threads.submit, call, jobs.play_chunk),
            lambda study: None,
            partial(call, jobs.walk_games),
        )
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for process in processes:
            process.close()
        threads.shutdown()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise LabError("A scheduler needs Dask: install playtest-lab[dask].") from None
    unreachable = LabError(f"No Dask scheduler answers at {quoted(address)}.")
    if not address.strip():
        raise unreachable
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise unreachable from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise LabError(f"The Dask scheduler at {quoted(address)} has no workers.") from None
        if not all(client.run(importlib.util.find_spec, "playtest_engine").values()):
            raise LabError("Every Dask worker needs playtest-lab installed.")
        with client.get_executor(pure=False) as executor:
            window = 2 * sum(client.nthreads().values())
            yield _Workers(
                window,
                partial(executor.submit, jobs.play_chunk),
                lambda study: list(executor.map(jobs.prepare, list(study.loaded))),
                lambda *chunk: executor.submit(jobs.walk_games, *chunk).result(),
            )
