"""Looks

What cards and spaces show on the table and on paper. Looks never change how a game plays.
"""

import re

from playtest_engine.language.icons import COLORS, ICONS
from playtest_engine.language.limits import MAX_FACE_TEXT
from playtest_engine.language.text.grammar import form
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.text.words import key_of
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake
from playtest_engine.wording import either

PHOTO_NAME = "[0-9a-f]{16}"


@form(
    "piece",
    "[the | each | all] ({it:quoted} | {it:word}) card/space shows {looks}",
    "space {at:numeral} shows {looks}",
    example=(
        'Queen cards show the color "purple", the icon "crown" and the text "Long may she reign!".',
        'Space 3 shows the icon "star".',
    ),
    cost=5,
)
def looks_of(c: Translator, n: Node) -> None:
    """Name cards by their name or by a word on them, and spaces by their mark or number. A color is red,
    orange, yellow, green, teal, blue, purple, pink, brown, gray, black, white, or a code such as "#ff8800".
    The editor shows the icons, and adds photos. Inside quotation marks, write \\" for a quotation mark."""
    look = dict(c.translate(each) for each in n["looks"].listed())
    keys = n["it"].keys if n.get("it") else (str(n["at"].number),)
    if c.is_on:
        c.inventory.looks.append((inv.CARD if n.says("card") else inv.SPACE, keys, look))


@form("looks", "{item:look} [, [and] {more:looks}]")
def look_list(c: Translator, n: Node) -> None: ...


@form("look", "[the] text/color/icon/photo {quoted}")
def look(c: Translator, n: Node) -> tuple[str, str]:
    part = next(each for each in ("text", "color", "icon", "photo") if n.says(each))
    try:
        return part, checked_look(part, n["quoted"].words)
    except ValueError as error:
        raise Mistake(n["quoted"], str(error)) from None


def checked_look(part: str, value: str) -> str:
    """`value` in its usual spelling. Raises ValueError with what is wrong."""
    if part == "text":
        if len(value) > MAX_FACE_TEXT:
            raise ValueError(f"The text of a card or space can have {MAX_FACE_TEXT} characters at most.")
        return value
    if part == "photo":
        if not re.fullmatch(PHOTO_NAME, value):
            raise ValueError("This is not the name of a photo. Add photos in the editor's table of cards.")
        return value
    if part == "color" and re.fullmatch(r"#[0-9a-fA-F]{6}", value):
        return value.lower()
    known = list(COLORS if part == "color" else ICONS)
    if found := [name for name in known if key_of(name) == key_of(value)]:
        return found[0]
    raise ValueError(f"There is no {part} called “{value}”. Choose {either(known)}.")
