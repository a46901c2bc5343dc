"""Checking a folder before work is put there."""

import secrets
from pathlib import Path


def require_writable(folder: Path) -> None:
    """Raise `OSError` at once. On Windows, `tempfile` would try for hours (python/cpython issue 66305)."""
    trial = folder / f".trial-{secrets.token_hex(8)}"
    trial.touch(exist_ok=False)
    trial.unlink()
