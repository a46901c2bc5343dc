"""`playtest-lab shad-drop`: score the drop in positions saved as text."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.options import read_pairs
from playtest_engine.text_files import decode
from playtest_engine.wording import counted

MAX_BYTES = 80_000


def shad_drop(
    files: Annotated[list[Path], typer.Argument(help="Positions as text; - reads standard input.")],
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change an option of Shad.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each file.")] = False,
) -> None:
    """Score the drop in each Shad position, and show the orders that it leaves."""
    from playtest_engine.games.shad.definition import GAME
    from playtest_engine.games.shad.options import Rules
    from playtest_engine.games.shad.positions import read_position
    from playtest_engine.games.shad.scoring import Drop, appraise
    from playtest_engine.games.shad.story import itemised

    rules = Rules.of(GAME.settings(options=read_pairs(changes or [])))
    answers = []
    for file in files:
        try:
            board = read_position(_read(file))
        except LabError as refusal:
            cause = str(refusal)
            raise LabError(f"{file}: {cause[0].lower()}{cause[1:]}") from None
        drop = Drop()
        appraise(board, rules, drop)
        answers.append(itemised(drop, rules))
    # Nothing is printed until every file has been read, so that line n is always file n.
    for file, answer in zip(files, answers, strict=True):
        print(json.dumps(answer) if as_json else "\n  ".join([str(file), *_lines(answer)]))


def _read(file: Path) -> str:
    try:
        if str(file) == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with file.open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise LabError(f"It cannot be read ({(error.strerror or 'unknown cause').lower()}).") from None
    if len(data) > MAX_BYTES:
        raise LabError(f"It is too large to be a position: the limit is {MAX_BYTES:,} bytes.")
    return decode(data).text


def _lines(drop: Json) -> list[str]:
    from playtest_engine.games.shad.positions import COLOR_LETTERS
    from playtest_engine.games.shad.story import COLOR_NAMES

    if not drop["groups"]:
        return ["Nothing is dyed, so there is no drop."]
    names = dict(zip(COLOR_LETTERS + "N", COLOR_NAMES, strict=True))
    lines = []
    for group in drop["groups"]:
        colors = ", ".join(f"{count} {names[color]}" for color, count in group["colors"])
        bonus = f" × {group['factor']:g} ({group['call']})" if group["call"] else ""
        lines.append(f"Pattern {group['pattern']} ({colors}): {group['points']}{bonus}")
    if drop["call"]:
        lines.append(f"{drop['big_groups']} groups of six or more: × {drop['factor']:g} ({drop['call']})")
    for key, noun in (("browns", "brown piece"), ("extras", "extra piece")):
        if drop[key]:
            lines.append(f"{counted(drop[key], noun)}: {-drop[key] * drop['waste_cost']}")
    if drop["move_cost"]:
        lines.append(f"Moves: {-drop['move_cost']}")
    orders = " ".join(f"{color}={left}" for color, left in drop["orders"].items())
    return [*lines, f"Score: {drop['score']}", f"Orders left: {orders}"]


COMMANDS = {"shad-drop": shad_drop}
