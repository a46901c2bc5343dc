"""Runs a game's file in this process. The server never does: it uses described.py."""

import hashlib
import re
import sys
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from playtest_engine.errors import GameFault, LabError
from playtest_engine.game_ref import GameRef
from playtest_engine.plain.faults import guarded
from playtest_engine.plain.game import PlainGame
from playtest_engine.plain.prototype import Prototype
from playtest_engine.text_files import decode

MAX_FILE_BYTES = 200_000
_running: ContextVar[Path | None] = ContextVar("running", default=None)


def id_of(path: Path) -> str:
    return re.sub(r"[\W_]+", "-", path.stem.lower()).strip("-")[:60]


def read_source(path: Path) -> bytes:
    if running := _running.get():
        # A file that checks itself would otherwise start process after process.
        raise GameFault(
            f'{running.name} opens a game as it loads; put that line under `if __name__ == "__main__":`.'
        )
    try:
        with path.open("rb") as file:
            source = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise LabError(f"{path.name} cannot be read: {error.strerror}.") from error
    if len(source) > MAX_FILE_BYTES:
        raise LabError(f"{path.name} is larger than a game's limit of {MAX_FILE_BYTES // 1000} KB.")
    return source


def run_file(path: Path) -> PlainGame:
    return run_source(path, read_source(path))


@lru_cache(maxsize=64)
def run_source(path: Path, source: bytes) -> PlainGame:
    text = re.sub("\r\n?", "\n", decode(source).text)
    version = hashlib.sha256(text.encode()).hexdigest()[:16]
    module = ModuleType(f"playtest_game_{version}")
    # A stray print() must not land in JSON output, or in a worker's pipe.
    vars(module).update(__file__=str(path), print=_print_aside)
    sys.modules[module.__name__] = module
    before = _running.set(path)
    try:
        with guarded(path.name):
            exec(compile(text, path, "exec", dont_inherit=True), vars(module))
    finally:
        _running.reset(before)
    defined = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Prototype) and value.__module__ == module.__name__
    ]
    games = [
        each
        for each in defined
        if not any(other is not each and issubclass(other, each) for other in defined)
    ]
    if not games:
        raise GameFault(f"{path.name} must define a class that starts like class MyGame(lab.Prototype).")
    if len(games) != 1:
        raise GameFault(f"{path.name} must define one class that extends lab.Prototype, not {len(games)}.")
    with guarded(path.name):
        return PlainGame(games[0], GameRef(id_of(path), version, path=str(path)), source)


def _print_aside(*words: object, sep: str = " ", end: str = "\n", **_: object) -> None:
    print(*words, sep=sep, end=end, file=sys.stderr)
