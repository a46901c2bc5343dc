"""One worker process, seen from the server: started when needed, and replaced when it dies."""

import json
import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from playtest_engine.errors import GameFault, LabError
from playtest_lab.classroom.runner.worker import ERRORS

# Not multiprocessing: its children import __main__ again, and under Streamlit that is a page.
_BOOT = (
    "import json, sys; sys.path[:], limits = json.loads(sys.argv[1]); "
    "from playtest_lab.classroom.runner.worker import serve; serve(*limits)"
)
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class Unavailable(LabError):
    """The server, not the game, is why a request went unanswered. Trying again may work."""


class Worker:
    def __init__(self, niceness: int = 0, megabytes: int = 0) -> None:
        self.last_used = time.monotonic()
        self.loaded: set[str] = set()
        """The games whose compiled code, or whose file, this process has loaded."""
        self._limits = [niceness, megabytes]
        self._turn = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def call(self, job: str, *arguments: Any, seconds: float) -> Any:
        """The result of `jobs.<job>(*arguments)`. A process that takes longer than `seconds` ends."""
        request = pickle.dumps((job, arguments, seconds))
        with self._turn:
            # A process may have been killed from outside; only a second death is the game's doing.
            for _ in range(2):
                began = self.last_used = time.monotonic()
                process = self._started()
                assert process.stdin and process.stdout
                try:
                    process.stdin.write(request)
                    process.stdin.flush()
                    error, value = pickle.load(process.stdout)
                except (EOFError, OSError, pickle.UnpicklingError):
                    self._bury()
                    if self._closed:
                        raise Unavailable("The server is stopping.") from None
                    if time.monotonic() - began >= seconds:
                        raise GameFault(f"The game's code gave no answer in {seconds:.0f} seconds.") from None
                    continue
                if error:
                    raise ERRORS[error](value)
                return value
        raise GameFault("The game's code crashed the process that was running it.")

    def start(self) -> None:
        with self._turn:
            self._started()

    def rest(self) -> None:
        """End the process unless it is at work. The next call starts another."""
        if self._turn.acquire(blocking=False):
            try:
                self._bury()
            finally:
                self._turn.release()

    def close(self) -> None:
        self._closed = True
        if process := self._process:
            process.kill()
        with self._turn:
            self._bury()

    def _started(self) -> "subprocess.Popen[bytes]":
        if self._closed:
            raise Unavailable("The server is stopping.")
        if self._process is None:
            try:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", _BOOT, json.dumps([[*map(str, sys.path)], self._limits])],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | _ONE_THREAD,
                )
            except OSError as error:
                raise Unavailable(f"The server could not start the rules ({error.strerror}).") from error
        return self._process

    def _bury(self) -> None:
        process, self._process = self._process, None
        self.loaded = set()
        if process:
            process.kill()
            process.wait()
            for stream in filter(None, (process.stdin, process.stdout)):
                with suppress(OSError):
                    stream.close()
