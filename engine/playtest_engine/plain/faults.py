"""Turns an exception in a student's code into a sentence that points at the line."""

import difflib
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playtest_engine.errors import GameFault, LabError

_ENGINE = Path(__file__).parent.parent


@contextmanager
def guarded(title: str) -> Iterator[None]:
    try:
        yield
    except LabError:
        raise
    except (Exception, SystemExit) as error:
        fault = f"{title} stopped with {_described(error)}"
        raise GameFault(fault + ("" if fault.endswith("?") else ".") + _suggestion(error)) from error


def _suggestion(error: BaseException) -> str:
    if not isinstance(error, AttributeError) or not error.name:
        return ""
    close = difflib.get_close_matches(error.name, dir(error.obj), n=1, cutoff=0.75)
    return f" Did you mean {close[0]}?" if close and close[0] != error.name else ""


def _described(error: BaseException) -> str:
    kind = type(error).__name__
    if isinstance(error, SyntaxError) and error.lineno:
        return f"{kind} on line {error.lineno}: {error.msg}"
    theirs = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not Path(frame.filename).is_relative_to(_ENGINE)
        and not Path(frame.filename).is_relative_to(Path(traceback.__file__).parent)
        and not frame.filename.startswith("<frozen")
    ]
    where = f" on line {theirs[0 if len(theirs) > 50 else -1].lineno}" if theirs else ""
    if theirs and not theirs[-1].name.startswith("<"):
        where += f", in {theirs[-1].name}()"
    message = " ".join(str(error).split())[:200].rstrip(".")
    return f"{kind}{where}" + (f": {message}" if message else "")
