"""What is printed on a card or a space. Boards, the editor and print and play all draw from this."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from playtest_engine.game import Json
from playtest_engine.language.icons import COLORS, ICONS
from playtest_engine.language.text.names import RANKS
from playtest_engine.language.text.syntax import name_keys
from playtest_engine.language.text.words import key_of
from playtest_engine.language.translation import inventory as inv

_RANK_NAMES = {number: name for name, number in RANKS.items()} | {14: "Ace"}
_LIGHT = 0.2
"""The luminance above which dark ink has more contrast than white."""


@dataclass(frozen=True)
class Face:
    name: str
    text: str = ""
    """The author's words, or else the sentences that say what the card does."""
    color: str = ""
    """As #rrggbb."""
    icon: str = ""
    """A key of `icons.ICONS`."""
    photo: str = ""
    """Its name in the text. The app serves it at /lab/card-photos/<name>, and it may be missing."""
    properties: tuple[tuple[str, int | str], ...] = ()

    def as_json(self) -> Json:
        """With the icon's outline, and a color for writing on `color`."""
        properties = [list(each) for each in self.properties]
        drawn = {"icon_path": ICONS.get(self.icon, ""), "ink": ink_on(self.color), "properties": properties}
        return asdict(self) | drawn


def face_of(inventory: inv.Inventory, piece: int, marks: Iterable[str] = ()) -> Face:
    """Of a card or a space. `marks` are those that it has now, as `views.marks_on` gives them."""
    thing, marks = inventory.things[piece], list(marks)
    if thing.kind == inv.SPACE:
        number = str(inventory.position.values[piece])
        is_on_first_board = not inventory.tracks or piece in inventory.tracks[0].ids
        return styled(inventory, inv.SPACE, Face(", ".join(marks)), [*marks, *[number] * is_on_first_board])
    title = inventory.title.values.get(piece, 0)
    properties = tuple(
        (each.name, inventory.things[value].name if each.kind == inv.WORD else value)
        for each in inventory.attributes
        if (value := each.values.get(piece)) is not None
        and each is not inventory.title
        and (value or each is not inventory.value)
    )
    words = [value for _, value in properties if isinstance(value, str)]
    name = inventory.things[title].name if title else thing.name.partition("(")[0].strip() or "Card"
    if piece in inventory.rank.values:
        rank = inventory.rank.values[piece]
        words.append(_RANK_NAMES.get(rank, str(rank)))
    color = inventory.color.values.get(piece, 0)
    plain = Face(
        name,
        inventory.effects.get(title, ""),
        COLORS.get(key_of(inventory.things[color].name), "") if color else "",
        properties=properties,
    )
    return styled(inventory, inv.CARD, plain, [name, *words, *marks])


def styled(inventory: inv.Inventory, kind: str, plain: Face, words: Iterable[str]) -> Face:
    """With the looks of everything that `words` name. A later sentence wins."""
    keys = set(map(name_keys, words))
    look: dict[str, str] = {}
    for of_kind, about, more in inventory.looks:
        if of_kind == kind and about in keys:
            look |= more
    color = look.get("color", plain.color)
    return Face(
        plain.name,
        look.get("text", plain.text),
        COLORS.get(color, color),
        look.get("icon", ""),
        look.get("photo", ""),
        plain.properties,
    )


def ink_on(color: str) -> str:
    if not color:
        return ""
    red, green, blue = ((int(color[at : at + 2], 16) / 255) ** 2.2 for at in (1, 3, 5))
    return "#1b1f24" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > _LIGHT else "#ffffff"
