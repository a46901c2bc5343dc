"""A process that can be killed, for code that may never return.

It is a plain subprocess: multiprocessing would import the parent's main script again, which in a notebook,
under Streamlit or in a student's unguarded script is not safe.
"""

import contextlib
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
from pathlib import Path
from typing import IO, Any, Literal, TypeVar, cast

import psutil

from playtest_engine.errors import GameFault, LabError

T = TypeVar("T")
LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)
MAX_MEGABYTES = 800
_TOO_BIG = 77
_START = "import sys; sys.path.append(sys.argv[1]); from playtest_engine.killable import serve; serve()"


class Stopped(Exception):
    """The process gave no answer. Each caller has its own words for why."""

    def __init__(self, cause: Literal["memory", "time", "ended"]) -> None:
        super().__init__(cause)
        self.cause = cause


class KillableProcess:
    """Runs one call at a time. It starts when first needed, and again after being killed."""

    def __init__(self, low_priority: bool = False) -> None:
        self._low_priority = low_priority
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def alive(self) -> bool:
        process = self._process
        return process is not None and process.poll() is None

    def call(self, function: Callable[..., T], *arguments: Any, seconds: float) -> T:
        message = pickle.dumps((function, arguments))
        if self._process is None or not self.alive:
            self.close()
            self._process = self._start()
        process, late = self._process, threading.Event()
        assert process.stdin and process.stdout

        def give_up() -> None:
            late.set()
            process.kill()

        timer = threading.Timer(seconds, give_up)
        timer.daemon = True
        timer.start()
        try:
            pickle.dump(message, process.stdin)
            process.stdin.flush()
            worked, answer = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(1)
            self.close()
            if process.returncode == _TOO_BIG:
                raise Stopped("memory") from None
            raise Stopped("time" if late.is_set() else "ended") from None
        finally:
            timer.cancel()
        if not worked:
            raise answer
        return cast(T, answer)

    def kill(self) -> None:
        """Make the call in progress fail. Any thread may do this."""
        if process := self._process:
            process.kill()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()
            for stream in (process.stdin, process.stdout):
                with contextlib.suppress(OSError):
                    cast(IO[bytes], stream).close()

    def _start(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            # -P: a file in the current folder must not stand in for a library.
            [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[1])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        if self._low_priority:
            with contextlib.suppress(psutil.Error):
                psutil.Process(process.pid).nice(LOW_PRIORITY)
        return process


def serve() -> None:
    """The worker's side. A game's own `print` and `input` must not reach the pipes."""
    # Ctrl-C is for the parent, which then ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    asked, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(asked, inbox), daemon=True).start()
    threading.Thread(target=_watch_memory, daemon=True).start()
    while True:
        pickle.dump(_answer(inbox.get()), answers)
        answers.flush()


def _listen(asked: IO[bytes], inbox: "queue.SimpleQueue[bytes]") -> None:
    """Ends the worker when its parent goes, even in the middle of a game that never returns."""
    try:
        while True:
            inbox.put(pickle.load(asked))
    finally:
        os._exit(0)


def _watch_memory() -> None:
    """A loop that never ends often grows a list too, and would exhaust the machine before its time is up."""
    this = psutil.Process()
    while this.memory_info().rss < MAX_MEGABYTES * 1e6:
        time.sleep(0.1)
    os._exit(_TOO_BIG)


def _answer(message: bytes) -> tuple[bool, Any]:
    try:
        function, arguments = pickle.loads(message)
        return True, function(*arguments)
    except LabError as error:
        return False, (GameFault if isinstance(error, GameFault) else LabError)(str(error))
    except BaseException as error:
        traceback.print_exc()
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        return False, GameFault(f"The game's code failed during the run ({cause}).")
