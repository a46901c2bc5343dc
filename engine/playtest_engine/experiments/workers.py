"""Where one person's experiment runs: in this thread, in threads, in processes, or on a Dask cluster."""

import importlib.util
import os
import queue
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from playtest_engine.catalog import built_in_games
from playtest_engine.errors import LabError
from playtest_engine.experiments import jobs
from playtest_engine.experiments.batch_runner import Workers
from playtest_engine.experiments.process import WorkerProcess
from playtest_engine.experiments.study import Study
from playtest_engine.wording import quoted

T = TypeVar("T")
MAX_WORKERS = 64
DEFAULT_WORKERS = 8
CONNECT_SECONDS = 10


class Inline:
    window = 1

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(function(*arguments))
        return future

    def prepare(self, source: jobs.GameSource) -> None:
        jobs.prepare(source)


@dataclass(frozen=True)
class _Pool:
    window: int
    submit: Callable[..., Future[Any]]
    prepare: Callable[[jobs.GameSource], Any]


@contextmanager
def workers_for(
    study: Study, count: int | None = None, scheduler: str | None = None, guarded: bool = False
) -> Iterator[Workers]:
    """`guarded` plays a game kept in a file in other processes, so that one that never returns is stopped."""
    if count is not None and (type(count) is not int or not 1 <= count <= MAX_WORKERS):
        raise LabError(f"The number of workers must be a whole number from 1 to {MAX_WORKERS}.")
    cores = min(os.cpu_count() or 1, DEFAULT_WORKERS)
    compiled = not study.path and built_in_games().get(study.game.about.id) is study.game
    if scheduler is not None:
        with _cluster(scheduler) as workers:
            yield workers
    elif study.functions or not (compiled or guarded or study.path):
        yield Inline()
    elif not compiled and (guarded or (count or 1) > 1):
        with _processes(count or cores) as workers:
            yield workers
    elif compiled and (count or cores) > 1:
        # Compiled games release the interpreter's lock, so threads are enough.
        with ThreadPoolExecutor(count or cores) as threads:
            yield _Pool(2 * (count or cores), threads.submit, jobs.prepare)
    else:
        yield Inline()


@contextmanager
def _processes(count: int) -> Iterator[Workers]:
    processes = [WorkerProcess() for _ in range(count)]
    idle: queue.SimpleQueue[WorkerProcess] = queue.SimpleQueue()
    for process in processes:
        idle.put(process)

    def call(function: Callable[..., T], *arguments: Any) -> T:
        process = idle.get()
        try:
            return process.call(function, *arguments)
        finally:
            idle.put(process)

    threads = ThreadPoolExecutor(count)
    try:
        yield _Pool(2 * count, lambda *job: threads.submit(call, *job), lambda source: None)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for process in processes:
            process.kill()
        threads.shutdown()
        for process in processes:
            process.close()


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
            yield _Pool(
                window, executor.submit, lambda source: executor.submit(jobs.prepare, source).result()
            )
