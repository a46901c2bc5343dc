"""The inside of a worker process: it answers requests on its standard streams until they close."""

import faulthandler
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from typing import Any

from playtest_engine.errors import GameFault, IllegalMove, LabError
from playtest_lab.classroom.runner import jobs

ERRORS = {kind.__name__: kind for kind in (IllegalMove, GameFault, LabError)}


def serve(niceness: int, megabytes: int) -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A game's print() or input() must not touch the conversation.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        _confine(niceness, megabytes)
    while True:
        try:
            job, arguments, seconds = pickle.load(requests)
        except (EOFError, pickle.UnpicklingError):
            os._exit(0)
        # This watchdog is C code: it ends a loop that never lets go of the interpreter,
        # and it does so even if the server has died meanwhile.
        faulthandler.dump_traceback_later(seconds, exit=True)
        answer = _answer(job, arguments)
        faulthandler.cancel_dump_traceback_later()
        try:
            answers.write(answer)
            answers.flush()
        except OSError:
            os._exit(0)


def _answer(job: str, arguments: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps(("", getattr(jobs, job)(*arguments)))
    except LabError as error:
        return pickle.dumps((next(n for n, kind in ERRORS.items() if isinstance(error, kind)), str(error)))
    except BaseException as error:
        # The message could quote a hand, so it goes to the server's terminal and not to the players.
        traceback.print_exc()
        return pickle.dumps(("GameFault", f"The game's code failed with {type(error).__name__}."))


def _confine(niceness: int, megabytes: int) -> None:
    import resource

    os.nice(niceness)
    if megabytes and sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
    threading.Thread(target=_leave_with_parent, args=[os.getppid()], daemon=True).start()


def _leave_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(2)
    os._exit(0)
