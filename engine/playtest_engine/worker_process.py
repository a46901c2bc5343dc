"""A process that can be killed, for code that may never return. Tables and experiments both use it.

It is a plain subprocess: multiprocessing would import the parent's main script again, which in a notebook,
under Streamlit or in a student's unguarded script is not safe.
"""

import faulthandler
import json
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, Literal, TypeVar, cast

import psutil

from playtest_engine.errors import GameFault, IllegalMove, LabError

T = TypeVar("T")
MAX_MEGABYTES = 800
RETRY_PAUSES = (0.0, 0.2, 1.0, 2.0)
"""Seconds before each further try of a call whose process was killed."""
_EXIT_TOO_BIG = 77
_EXITS_WHEN_KILLED = (-9, -15)
"""SIGKILL and SIGTERM. Windows has no such sign, so there a kill looks like a crash."""
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_BOOT = (
    "import json, sys; sys.path[:], megabytes = json.loads(sys.argv[1]); "
    "from playtest_engine.worker_process import serve; serve(megabytes)"
)


class Stopped(Exception):
    """The process gave no answer. Each caller has its own words for why.

    `killed` is from outside, as when the computer is short of memory. `ended` may be the call's own doing.
    """

    def __init__(self, cause: Literal["memory", "time", "killed", "ended"]) -> None:
        super().__init__(cause)
        self.cause = cause


class Unavailable(LabError):
    """The server, not the game, is why a request went unanswered. Trying again may work."""


def with_retries(attempt: Callable[[], T]) -> T:
    """Try again while a worker is killed, and once more after a crash. `attempt` must be safe to repeat."""
    crashed = False
    for pause in RETRY_PAUSES:
        try:
            return attempt()
        except Stopped as stopped:
            if stopped.cause in ("memory", "time") or (stopped.cause == "ended" and crashed):
                raise
            crashed |= stopped.cause == "ended"
        time.sleep(pause)
    return attempt()


class WorkerProcess:
    """Runs one call at a time, for any thread. It starts when first needed, and again after it has ended."""

    def __init__(self, niceness: int = 0, megabytes: int | None = MAX_MEGABYTES, hash_seed: int = 0) -> None:
        """Under one `hash_seed`, sets of words have one order, so every worker plays the same games."""
        self._environment = _ONE_THREAD | {"PYTHONHASHSEED": str(hash_seed)}
        self.last_used = time.monotonic()
        self._loaded: set[str] = set()
        self._niceness, self._megabytes = niceness, megabytes
        self._busy = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    @property
    def loaded(self) -> set[str]:
        """For callers to note the compiled code that this process has loaded. Empty once it has ended."""
        process = self._process
        if process and process.poll() is not None:
            self._loaded = set()
        return self._loaded

    @property
    def pid(self) -> int | None:
        process = self._process
        return process.pid if process else None

    def call(self, function: Callable[..., T], *arguments: Any, seconds: float) -> T:
        """`function(*arguments)`, or Stopped. Starting the process and importing are not timed."""
        request = pickle.dumps((function, arguments, seconds))
        with self._busy:
            process = self._started()
            began = self.last_used = time.monotonic()
            assert process.stdin and process.stdout
            try:
                process.stdin.write(request)
                process.stdin.flush()
                worked, answer = pickle.load(process.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                late = time.monotonic() - began >= seconds
                with suppress(subprocess.TimeoutExpired):
                    process.wait(1)
                self._end()
                if self._closed:
                    raise Unavailable("The server is stopping.") from None
                if process.returncode in _EXITS_WHEN_KILLED:
                    raise Stopped("killed") from None
                too_big = process.returncode == _EXIT_TOO_BIG
                raise Stopped("memory" if too_big else "time" if late else "ended") from None
        if not worked:
            raise answer
        return cast(T, answer)

    def start(self) -> None:
        with self._busy:
            self._started()

    def kill(self) -> None:
        """Make the call in progress fail."""
        if process := self._process:
            process.kill()

    def rest(self) -> None:
        """End the process unless it is at work. The next call starts another."""
        if self._busy.acquire(blocking=False):
            try:
                self._end()
            finally:
                self._busy.release()

    def close(self) -> None:
        """End the process for good."""
        self._closed = True
        while not self._busy.acquire(timeout=0.05):
            self.kill()
        try:
            self._end()
        finally:
            self._busy.release()

    def _started(self) -> "subprocess.Popen[bytes]":
        if self._closed:
            raise Unavailable("The server is stopping.")
        if self._process is not None and self._process.poll() is None:
            return self._process
        self._end()
        # Without -P and this filter, a file in the current folder could stand in for a library.
        folders = [str(folder) for folder in sys.path if folder]
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _BOOT, json.dumps([folders, self._megabytes])],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | self._environment,
            )
        except OSError as error:
            raise Unavailable(f"The server could not start the rules ({error.strerror}).") from error
        if self._niceness:
            with suppress(psutil.Error):
                priority = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", self._niceness)
                psutil.Process(self._process.pid).nice(priority)
        return self._process

    def _end(self) -> None:
        process, self._process = self._process, None
        self._loaded = set()
        if process:
            process.kill()
            process.wait()
            for stream in filter(None, (process.stdin, process.stdout)):
                with suppress(OSError):
                    stream.close()


def serve(megabytes: int | None) -> None:
    """The worker's side: it answers calls on its standard streams until they close."""
    # Ctrl-C is for the parent, which then ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A game's own print() and input() must not reach the pipes.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    if megabytes:
        threading.Thread(target=_limit_memory, args=(megabytes * 10**6,), daemon=True).start()
    while True:
        function, arguments, seconds = inbox.get()
        # This timer is C code, so it also ends a loop that never releases Python's global lock,
        # and it does so even if the parent has died meanwhile.
        faulthandler.dump_traceback_later(seconds, file=nowhere, exit=True)
        answer = _answer(function, arguments)
        faulthandler.cancel_dump_traceback_later()
        with suppress(OSError):
            answers.write(answer)
            answers.flush()


def _listen(requests: IO[bytes], inbox: "queue.SimpleQueue[Any]") -> None:
    """Ends the worker when its parent goes, even in the middle of a call."""
    try:
        while True:
            inbox.put(pickle.load(requests))
    except Exception as error:
        if not isinstance(error, EOFError):
            traceback.print_exc()
    os._exit(0)


def _limit_memory(limit: int) -> None:
    """A loop that never ends often grows a list too, and would exhaust the machine before its time is up."""
    if sys.platform == "linux":
        import resource

        # One huge allocation gives this thread no chance to look. The kernel also counts unused pages.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (2 * limit, 2 * limit))
    this = psutil.Process()
    while this.memory_info().rss < limit:
        time.sleep(0.1)
    os._exit(_EXIT_TOO_BIG)


def _answer(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps((True, function(*arguments)))
    except LabError as error:
        # A game's own subclass could not be unpickled without running the game in the parent.
        kind = next(kind for kind in (IllegalMove, GameFault, LabError) if isinstance(error, kind))
        return pickle.dumps((False, kind(str(error))))
    except BaseException as error:
        # The message could quote a hand, so it goes to the terminal and not to the players.
        traceback.print_exc()
        return pickle.dumps((False, GameFault(f"The game's code failed with {type(error).__name__}.")))
