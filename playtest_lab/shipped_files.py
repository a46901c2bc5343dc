"""Finds app.py, pages/ and labs/: inside the package once installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped" / "app.py").exists() else _PACKAGE.parent


def shipped(name: str) -> Path:
    return _ROOT / name
