"""Stops a plain game's endless loop, and holds back its prints, while it is being checked."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any

from playtest_engine.conformance.typos import code_of
from playtest_engine.errors import LabError
from playtest_engine.plain.game import PlainGame

_LINES_FOR_ONE_CALL = 1_000_000


class NeverReturned(LabError):
    """A method of the game is in a loop."""


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def silenced() -> Iterator[None]:
    with redirect_stdout(_Nowhere()), redirect_stderr(_Nowhere()):
        yield


@contextmanager
def watchdog(game: PlainGame) -> Iterator[None]:
    """Stops a method of the game that runs too many lines. A count, unlike a clock, is repeatable."""
    # In a notebook, a subclass and its base are in different cells, which count as different files.
    files, depth, lines = {code.co_filename for code in code_of(game.rules_type)}, 0, 0

    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal depth, lines
        if frame.f_code.co_filename not in files:
            return None
        lines, depth = lines if depth else 0, depth + 1
        return on_line

    def on_line(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal depth, lines
        depth -= event == "return"
        lines += 1
        if lines > _LINES_FOR_ONE_CALL:
            raise NeverReturned(
                f"{frame.f_code.co_name}() never returned: it was still near line {frame.f_lineno} after "
                f"running {_LINES_FOR_ONE_CALL:,} lines. Look for a while loop that never ends."
            )
        return on_line

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)
