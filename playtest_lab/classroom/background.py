"""Worker processes for work that grows with what is stored: documents, exports and long games.

In the server such work would slow every page and table, and its memory would never be given back.
"""

import atexit
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import psutil

from playtest_engine.errors import LabError
from playtest_engine.worker_process import Stopped, Unavailable, WorkerProcess, with_retries
from playtest_lab.classroom.database import connect
from playtest_lab.classroom.store import Store

T = TypeVar("T")
MAX_SECONDS = 900
MAX_MEGABYTES = 4_000
SLOW_SECONDS = 2.0
"""Short jobs queue for one worker. Another starts only when every running job has taken this long."""
START_SECONDS = 3.0
"""Allowed on top for a job that had to start its worker."""
MAX_IDLE_MEGABYTES = 350
"""A worker that is larger after a job is ended, to give its memory back."""
IDLE_SECONDS = 300.0
EXTRA_IDLE_SECONDS = 30.0
"""For all workers but the first."""


class _Worker:
    def __init__(self, niceness: int) -> None:
        self.process = WorkerProcess(niceness=niceness, megabytes=MAX_MEGABYTES)
        self.owner: str | None = None
        self.slow_at = 0.0
        self.is_starting = False
        self.idle: threading.Timer | None = None
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    def call(self, job: Callable[..., object], arguments: tuple[Any, ...], seconds: float) -> object:
        # A process that is killed cannot remove its temporary files, which may hold photos.
        self._folder = self._folder or tempfile.TemporaryDirectory(
            prefix="playtest-lab-", ignore_cleanup_errors=True
        )
        return self.process.call(_answer, self._folder.name, job, arguments, seconds=seconds)

    def has_grown(self) -> bool:
        with suppress(psutil.Error):
            if pid := self.process.pid:
                return bool(psutil.Process(pid).memory_info().rss > MAX_IDLE_MEGABYTES * 10**6)
        return False

    def rest(self) -> None:
        self.process.rest()
        folder, self._folder = self._folder, None
        if folder:
            folder.cleanup()


class Background:
    """Jobs run in the order asked, except that an owner runs one at a time and so cannot fill the workers."""

    def __init__(
        self,
        workers: int,
        seconds: float | None = None,
        slow: float | None = None,
        stays: bool = False,
        niceness: int = 5,
    ) -> None:
        """`seconds` and `slow` replace the usual limits. With `stays`, idle workers are kept."""
        self._seconds, self._slow, self._stays = seconds, slow, stays
        self._workers = [_Worker(niceness) for _ in range(workers)]
        self._changed = threading.Condition()
        self._waiting: list[tuple[str, object]] = []
        atexit.register(self._close)

    def run(self, owner: str, job: Callable[..., T], *arguments: Any, patience: float | None = None) -> T:
        """`job(*arguments)`, which must be safe to repeat. `patience` limits the seconds in the queue."""
        seconds = self._seconds or MAX_SECONDS
        with self._turn(owner, patience) as worker:
            try:
                answer = with_retries(lambda: worker.call(job, arguments, seconds))
            except Stopped as stopped:
                if stopped.cause in ("killed", "ended"):
                    raise Unavailable(
                        "The server could not finish that. Nothing is lost; try again."
                    ) from None
                allowed = f"{self._seconds:.0f} seconds" if self._seconds else f"{MAX_SECONDS // 60} minutes"
                raise LabError(
                    f"That took over {allowed}. It is too large, or the server is busy: try again later."
                    if stopped.cause == "time"
                    else f"That is too large to make: it needs over {MAX_MEGABYTES:,} MB."
                ) from None
        if isinstance(answer, LabError):
            raise answer
        return cast(T, answer)

    def read(
        self,
        owner: str,
        store: Store,
        operation: Callable[..., T],
        *arguments: Any,
        patience: float | None = None,
    ) -> T:
        """`operation(store, *arguments)`. It must only read, since writers take turns inside the server."""
        url = store.engine.url
        where = Path(url.database or "") if store.engine.name == "sqlite" else url.render_as_string(False)
        return cast(
            T, self.run(owner, _with_store, store.folder, where, operation, arguments, patience=patience)
        )

    @contextmanager
    def _turn(self, owner: str, patience: float | None) -> Iterator[_Worker]:
        ticket, asked_at, slow = (owner, object()), time.monotonic(), self._slow or SLOW_SECONDS
        with self._changed:
            self._waiting.append(ticket)
            try:
                while not (worker := self._free_for(ticket)):
                    if patience is not None and time.monotonic() - asked_at > patience:
                        raise LabError("The server is busy. Your work is saved; look again in a minute.")
                    self._changed.wait(slow / 4)
            finally:
                self._waiting.remove(ticket)
                self._changed.notify_all()
            worker.owner, worker.is_starting = owner, not worker.process.pid
            worker.slow_at = time.monotonic() + slow + (START_SECONDS if worker.is_starting else 0)
            if worker.idle:
                worker.idle.cancel()
        try:
            yield worker
        finally:
            if worker.has_grown():
                worker.rest()
            seconds = IDLE_SECONDS if worker is self._workers[0] else EXTRA_IDLE_SECONDS
            with self._changed:
                worker.owner = None
                if not self._stays:
                    worker.idle = threading.Timer(seconds, self._rest, [worker])
                    worker.idle.daemon = True
                    worker.idle.start()
                self._changed.notify_all()

    def _free_for(self, ticket: tuple[str, object]) -> _Worker | None:
        busy = [worker for worker in self._workers if worker.owner is not None]
        owners = {worker.owner for worker in busy}
        first = next((each for each in self._waiting if each[0] not in owners), None)
        free = [worker for worker in self._workers if worker.owner is None]
        best = min(free, key=lambda worker: worker.process.pid is None, default=None)
        # A worker that is running need not stand idle while another starts.
        ahead = [each for each in busy if not (each.is_starting and best and best.process.pid)]
        return None if first is not ticket or any(time.monotonic() < each.slow_at for each in ahead) else best

    def _rest(self, worker: _Worker) -> None:
        with self._changed:
            if worker.owner is None:
                worker.rest()

    def _close(self) -> None:
        for worker in self._workers:
            worker.process.close()
            worker.rest()


def _answer(folder: str, job: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    """A refusal is returned, not raised, so that it keeps its class on the way back."""
    tempfile.tempdir = folder
    try:
        return job(*arguments)
    except LabError as error:
        return error
    except Exception:
        traceback.print_exc()
        return LabError("That met a fault in Playtest Lab; the server's terminal has the details.")


def _with_store(
    folder: Path, where: Path | str, operation: Callable[..., T], arguments: tuple[Any, ...]
) -> T:
    with closing(Store(folder, connect(where))) as store:
        return operation(store, *arguments)


documents = Background(workers=3)
"""Reports, archives and exports. The owner is a group."""
long_games = Background(workers=2)
"""Reads the steps of long games, which must not wait for documents. The owner is a game."""
editing = Background(workers=2, seconds=30, slow=0.5, stays=True, niceness=0)
"""Reads and edits rulebooks for the editor, which must not wait for experiments. The owner is a group."""
