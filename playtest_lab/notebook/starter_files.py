"""Copies the lab notebooks and the example games to where a student can change them."""

from pathlib import Path

from playtest_engine.errors import LabError
from playtest_lab.shipped_files import shipped


def copy_notebooks(folder: Path) -> dict[Path, bool]:
    """Each file's place in `folder`, and whether it was written. What is already there is left alone."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        sources = [*sorted(shipped("labs").glob("*.ipynb")), *sorted(shipped("examples").glob("*.py"))]
        return {folder / each.name: _write_new(folder / each.name, each.read_bytes()) for each in sources}
    except FileExistsError:
        raise LabError(f"{folder} is a file; name a folder for the notebooks.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise LabError(f"The notebooks cannot be written to {folder}: {cause}.") from None


def _write_new(path: Path, data: bytes) -> bool:
    if path.is_dir():
        return False
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(data)
    except OSError:
        # Half a notebook would be taken for the student's own next time.
        path.unlink()
        raise
    return True
