"""Where compiled games are kept: the user's cache folder, since the install folder may be read-only."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from playtest_engine.folders import require_writable

_KEPT = 4
"""Builds of one game to keep, for several installs or Pythons side by side."""
_MAX_COMPILE_SECONDS = 3600


def build_folder(game_id: str, fingerprint: str) -> Path:
    return _root() / f"{game_id}-{fingerprint[:16]}"


def is_built(folder: Path) -> bool:
    return (folder / "built").exists()


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """Give the file that Numba's cache hangs on. Other processes wait, and then load what this one built."""
    folder.mkdir(parents=True, exist_ok=True)
    anchor = folder / "anchor.py"
    if is_built(folder):
        yield anchor
        return
    # SQLite's lock works on every system, and ends with the process that holds it.
    with closing(sqlite3.connect(folder / "lock", timeout=_MAX_COMPILE_SECONDS)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not anchor.exists():
            anchor.touch()
        yield anchor
        (folder / "built").touch()
    with suppress(OSError):
        builds = sorted(folder.parent.glob(folder.name[:-16] + "?" * 16), key=os.path.getmtime)
        for old in builds[:-_KEPT]:
            shutil.rmtree(old)


@cache
def _root() -> Path:
    root = Path(os.environ.get("PLAYTEST_LAB_CACHE") or user_cache_path("playtest-lab", appauthor=False))
    try:
        root.mkdir(parents=True, exist_ok=True)
        require_writable(root)
    except OSError:
        # Worker processes inherit the folder, and so compile nothing again.
        os.environ["PLAYTEST_LAB_CACHE"] = tempfile.mkdtemp(prefix="playtest-lab-")
        return Path(os.environ["PLAYTEST_LAB_CACHE"])
    return root
