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
    from playtest_engine.forks import Rules
    from playtest_engine.game import Game
    from playtest_engine.language.checkup import RulebookCheck

__all__ = ["Card", "Prototype", "check_game", "option", "rulebook", "write_new_game", "write_rulebook"]


def rulebook(text: str, name: str = "rulebook") -> "Game":
    """The game that `text` describes in the rule language, for `play`, `check_game` or any experiment."""
    from playtest_engine import catalog
    from playtest_engine.language.files import ref_of_text

    if not isinstance(text, str) or not isinstance(name, str):
        raise LabError("Give rulebook the text of the rules, in triple quotes.")
    return catalog.load_game(ref_of_text(text, name))


def check_game(game: "str | os.PathLike[str] | type[Prototype] | Game | Rules") -> "Checked | RulebookCheck":
    """Find a rulebook's gaps, or play a Python game under many options. A LabError explains any fault."""
    from playtest_engine import catalog, conformance
    from playtest_engine.forks import Rules
    from playtest_engine.language.checkup import check_rulebook
    from playtest_engine.language.game import RulebookGame
    from playtest_engine.language.written_settings import text_with_settings
    from playtest_engine.plain.described import DescribedGame

    if isinstance(game, Rules):
        text = isinstance(game.game, RulebookGame) and text_with_settings(game.game, game.settings)
        game = rulebook(text, game.game.ref.id) if text else game.game
    # A file loads in another process first, so that one which never finishes loading is stopped.
    found = catalog.as_game(game) or catalog.find_game(str(game), paths=True, guarded=True)
    if isinstance(found, RulebookGame):
        return check_rulebook(found, "game" if found is game else repr(str(game)))
    return conformance.check_game(found.loaded() if isinstance(found, DescribedGame) else found)


def write_rulebook(name: str, template: str) -> Path:
    """Copy a template to `name`.rules, which must not exist."""
    from playtest_engine.language.files import SUFFIX, template_ref

    if name.lower().endswith(".py"):
        raise LabError(f"A template is a rulebook, so leave .py out of the name {quoted(name)}.")
    path = Path(name if name.lower().endswith(SUFFIX) else name + SUFFIX)
    if not re.match(r"\w", path.name):
        raise LabError(f"Start the name with a letter or a digit, not {quoted(name)}.")
    return _write_new(path, template_ref(template.removesuffix(SUFFIX)).source)


def write_new_game(name: str) -> Path:
    """Write a small working game to `name`.py, which must not exist."""
    path = Path(name if name.lower().endswith(".py") else f"{name}.py")
    class_name = "".join(word[:1].upper() + word[1:] for word in re.split(r"[-_ ]+", path.stem))
    if not class_name.isidentifier() or keyword.iskeyword(class_name):
        raise LabError(
            f"Start the name with a letter, and use only letters, digits, - and _, not {quoted(name)}."
        )
    template = (files("playtest_engine.plain") / "template.py.txt").read_text(encoding="utf-8")
    return _write_new(path, template.replace("CLASS_NAME", class_name).replace("FILE_NAME", path.name))


def _write_new(path: Path, text: str) -> Path:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise LabError(f"{path} already exists, and was left as it is.") from None
    except OSError as error:
        raise LabError(f"{path} cannot be written: {error.strerror}.") from error
    return path
