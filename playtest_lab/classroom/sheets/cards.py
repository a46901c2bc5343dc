"""A spreadsheet of cards: one row for each sort of card, and any column that is not known is a property."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.language.editing.pieces_cards import MAX_PROPERTIES, MAX_ROWS, RESERVED_PROPERTIES
from playtest_engine.language.forms.looks import checked_look
from playtest_engine.wording import curly_quoted, either

from .reader import Spreadsheet, read_spreadsheet
from .rows import Row, words

_TITLES = {
    "name": "name, card name, name of card, title, card title, card, cards, nombre, nom, nome, naam, carta, "
    "carte, karte, 名称, 名前, 이름",
    "count": "count, quantity, qty, copies, copy, how many, number of cards, number of copies, no of cards, "
    "no of copies, of cards, of copies, num cards, card count, in deck, number in deck, amount in deck, "
    "frequency, cantidad, copias, quantite, quantidade, anzahl, aantal, 数量, 枚数, 수량",
    "text": "text, card text, rules text, rule text, description, effect, card effect, ability, rules, rule, "
    "what it does, instructions, texto, texte, descripcion, efecto, effet, effekt, beschreibung, 描述, 效果",
    "color": "color, colour, card color, card colour, background, couleur, farbe, cor, kleur, 颜色, 色",
    "icon": "icon, symbol, icono, icone, 图标",
}
_MAYBE = {"count": "amount, number, num, no, total, n", "name": "type, card type, kind, item"}
"""Titles that have this role only when no other column does."""
_PICTURES = ("photo", "image", "picture", "art", "artwork")
_COUNT = re.compile(r"[x×]? ?([0-9]{1,6})(?:[.,]0{1,2})? ?(?:[x×]|cards?|copies|copy|pcs)?", re.IGNORECASE)
_NUMBER = re.compile(r"([-+−–(]?) ?([0-9]{1,18})(?:[.,]0{1,2})?([-)]?)")
_EXPONENT = re.compile(r"-?[0-9](?:\.[0-9]{1,9})?E\+0?[0-9]", re.IGNORECASE)
_NO_VALUE = ("-", "–", "—", "n/a")
_LAYOUT = re.compile(r"```\w*|[-:| ]+")
"""What a chat or a text editor puts around and inside a table."""
_COUNTED_NAME = re.compile(r"([0-9]+) ?[x×]? +(.+)|(.+?) +[x×] ?([0-9]+)", re.IGNORECASE)


@dataclass(frozen=True)
class CardSheet:
    cards: list[Json]
    """As the editor's `add_cards` takes them."""
    notes: list[str]
    """How the columns were understood, and all that was left out."""


def read_cards(data: bytes | str) -> CardSheet:
    sheet = read_spreadsheet(data, _roles)
    if sheet.header and len(sheet.header.cells) == 1 < max((len(row.cells) for row in sheet.rows), default=0):
        # "Cards" above a table is its title.
        raise LabError("Put a row of titles above the cards, such as Name, Count and Text.")
    rows, skipped = sheet.body()
    rows = [row for row in rows if not _LAYOUT.fullmatch("".join(row.cells))]
    roles = _roles(sheet.header.cells) if sheet.header else _by_content(rows)
    notes = [
        *sheet.warnings,
        *(f"Left out {sheet.unit} {each.row}, which is {each.reason}." for each in skipped),
    ]
    if rows and words(next(cell for cell in rows[-1].cells if cell)) in (
        "total",
        "totals",
        "sum",
        "total cards",
    ):
        notes.append(f"Left out {sheet.unit} {rows.pop().number}, which is a total.")
    if not rows:
        raise LabError("There are titles, but no cards under them.")
    if len(rows) > MAX_ROWS:
        raise LabError(f"A table of cards can have {MAX_ROWS} rows at most.")
    others = [n for n in range(len(sheet.titles)) if n not in roles.values() and any(r.cell(n) for r in rows)]
    properties = _properties(sheet, rows, roles, others, notes)
    if "name" not in roles and not properties:
        raise LabError("No column has the cards' names. Give one the title Name.")
    if "count" not in roles and sheet.header:
        notes.append("No column is called Count, so there is one of each card.")
    elif sheet.header and words(title := sheet.titles[roles["count"]]) not in _TITLES["count"].split(", "):
        notes.append(f"{curly_quoted(title)} was read as how many there are of each card.")
    return CardSheet(
        [_card(sheet, row, roles, properties, notes) for row in rows], list(dict.fromkeys(notes))
    )


def _roles(cells: Sequence[str]) -> dict[str, int]:
    titles = ["no" if cell == "#" else words(re.sub(r"\(.*\)", "", cell)) for cell in cells]
    roles: dict[str, int] = {}
    for known in (_TITLES, _MAYBE):
        for role, names in known.items():
            found = [titles.index(name) for name in names.split(", ") if name in titles]
            if found and role not in roles:
                roles[role] = found[0]
    # A card may well be called "Copy", but no title is a number.
    is_header = not any(_COUNT.fullmatch(cell) for cell in cells) and ("name" in roles or len(roles) > 1)
    return roles if is_header or ("count" in roles and "value" in titles) else {}


def _by_content(rows: Sequence[Row]) -> dict[str, int]:
    """With no titles: the first column of words names the cards, and the only one of numbers counts them."""
    width = max((len(row.cells) for row in rows), default=0)
    filled = [n for n in range(width) if any(row.cell(n) for row in rows)]
    numbers = [n for n in filled if all(_COUNT.fullmatch(row.cell(n)) for row in rows)]
    texts = [n for n in filled if n not in numbers]
    if len(numbers) > 1 or not 1 <= len(texts) <= 1 + len(numbers):
        raise LabError("Put a row of titles above the cards, such as Name, Count and Text.")
    return dict(zip(("name", "text"), texts, strict=False)) | dict(zip(["count"], numbers, strict=False))


def _properties(
    sheet: Spreadsheet, rows: Sequence[Row], roles: dict[str, int], columns: list[int], notes: list[str]
) -> dict[int, str]:
    count = roles.get("count")
    is_serial = len(rows) > 2 and [row.cell(count) for row in rows] == [str(n + 1) for n in range(len(rows))]
    if count is not None and is_serial and words(sheet.titles[count]) in ("", "no", "number", "num", "n"):
        title = sheet.titles[roles.pop("count")]
        notes.append(f"Left out the column {curly_quoted(title)}, which numbers the rows.")
    properties = {}
    for column in columns:
        title = sheet.titles[column]
        if words(title) in _PICTURES:
            notes.append(f"Left out the column {curly_quoted(title)}. Tap a card to add its photo.")
        elif max(len(row.cell(column)) for row in rows) > 40:
            notes.append(f"Left out the column {curly_quoted(title)}: it is too long for a property.")
        else:
            name = title.lower() if title.istitle() or (title.isupper() and len(title) > 3) else title
            notes += _mixed(sheet, rows, column)
            properties[column] = f"card {name}" if name.lower() in RESERVED_PROPERTIES else name
    if len(properties) > MAX_PROPERTIES:
        raise LabError(f"A card can have {MAX_PROPERTIES} properties at most. Leave out some columns.")
    if properties:
        notes.append(f"Properties: {either(list(map(curly_quoted, properties.values())), 'and')}.")
    return properties


def _mixed(sheet: Spreadsheet, rows: Sequence[Row], column: int) -> list[str]:
    """One word among numbers makes them all words."""
    filled = [(row, value) for row in rows if (value := _value(row.cell(column)))]
    odd = [(row, value) for row, value in filled if not value.removeprefix("-").isdecimal()]
    if not odd or len(odd) == len(filled):
        return []
    row, value = odd[0]
    return [
        f"{sheet.place(row)}: {curly_quoted(value)} is not a whole number, "
        f"so rules cannot add up {curly_quoted(sheet.titles[column])}."
    ]


def _card(
    sheet: Spreadsheet, row: Row, roles: dict[str, int], properties: dict[int, str], notes: list[str]
) -> Json:
    name, count = (" ".join(row.cell(roles.get(role)).split()) for role in ("name", "count"))
    if not sheet.header and not count and (found := _COUNTED_NAME.fullmatch(name)):
        name, count = found[2] or found[3], found[1] or found[4]
    if not name and "name" in roles:
        raise LabError(f"{sheet.place(row)} has no name for its card.")
    if not (number := _COUNT.fullmatch(_digits(count) or "1")):
        raise LabError(f"{sheet.place(row)}: the count {curly_quoted(count)} is not a whole number.")
    if not count and "count" in roles:
        notes.append(f"{sheet.place(row)} has no count, so there is one of that card.")
    values = [[title, value] for column, title in properties.items() if (value := _value(row.cell(column)))]
    card: Json = {"name": name, "count": int(number[1]), "properties": values}
    for part in ("text", "color", "icon"):
        if not (cell := " ".join(row.cell(roles.get(part)).split())):
            continue
        try:
            if part == "color" and not cell.startswith("#"):
                # Rules can then ask for "a red card", and a color that boards know shows by itself.
                values.append(["color", cell.lower()])
            else:
                card[part] = checked_look(part, cell)
        except ValueError as error:
            if part == "text":
                raise LabError(f"{sheet.place(row)}: {error}") from None
            notes.append(f"There is no {part} called {curly_quoted(cell)}. Tap the card to choose one.")
    return card


def _value(cell: str) -> str:
    if not (number := _NUMBER.fullmatch(_digits(cell))) or (number[1] == "(") != (number[3] == ")"):
        return "" if cell.lower() in _NO_VALUE else " ".join(cell.split())
    is_negative = number[1] not in ("", "+") or number[3]
    return str(-int(number[2]) if is_negative else int(number[2]))


def _digits(cell: str) -> str:
    """Wide digits and a spreadsheet's "2.0E+01" as plain ones."""
    plain = unicodedata.normalize("NFKC", cell)
    return f"{float(plain):.9f}".rstrip("0").rstrip(".") if _EXPONENT.fullmatch(plain) else plain
