"""What a student's own game is written and checked with."""

import keyword
import os
import re
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from playtest_engine.errors import LabError
from playtest_engine.plain import Card, Prototype, option
from playtest_engine.wording import quoted

if TYPE_CHECKING:
    from playtest_engine.conformance import Checked

__all__ = ["Card", "Prototype", "check_game", "option", "write_new_game"]


def check_game(game: str | os.PathLike[str] | type[Prototype]) -> "Checked":
    """Play a game under many options, and raise a LabError that explains the first fault."""
    from playtest_engine import catalog, conformance
    from playtest_engine.plain.described import DescribedGame

    # A file loads in another process first, so that one which never finishes loading is stopped.
    found = catalog.as_game(game) or catalog.find_game(str(game), paths=True, guarded=True)
    return conformance.check_game(found.loaded() if isinstance(found, DescribedGame) else found)


def write_new_game(name: str) -> Path:
    """Write a small working game to `name`.py, which must not exist."""
    path = Path(name if name.lower().endswith(".py") else f"{name}.py")
    class_name = "".join(word[:1].upper() + word[1:] for word in re.split(r"[-_ ]+", path.stem))
    if not class_name.isidentifier() or keyword.iskeyword(class_name):
        raise LabError(
            f"Start the name with a letter, and use only letters, digits, - and _, not {quoted(name)}."
        )
    template = (files("playtest_engine.plain") / "template.py.txt").read_text(encoding="utf-8")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(template.replace("CLASS_NAME", class_name).replace("FILE_NAME", path.name))
    except FileExistsError:
        raise LabError(f"{path} already exists, and was left as it is.") from None
    except OSError as error:
        raise LabError(f"{path} cannot be written: {error.strerror}.") from error
    return path
