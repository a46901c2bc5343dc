"""The table of cards: a deck's lines as rows, and rows written back as lines."""

import re
from typing import Any

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.language.editing.pieces_looks import Look, Looks, look_in
from playtest_engine.language.editing.pieces_text import (
    Source,
    article,
    items,
    listed,
    names_declared,
    place_of,
    spelled,
    typed,
    whole,
)
from playtest_engine.language.editing.rename import WORD, rename, require_unused
from playtest_engine.language.forms.decks import effect_text
from playtest_engine.language.limits import MAX_NUMBER, MAX_PIECES
from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.text.syntax import Node, name_keys
from playtest_engine.language.text.words import in_quotes

MAX_ROWS = 300
MAX_PROPERTIES = 10
RESERVED_PROPERTIES = ("name", "rank", "face", "position", "row", "column", "roll")
"""Properties that the language sets itself."""


def decks_in(source: Source) -> list[Json]:
    looks = Looks(source, "card")
    return [
        {
            "at": place_of(sentence),
            "name": _deck_name(sentence),
            "names": names_declared(sentence),
            "cards": [_row(source, looks, line, node) for line, node in _card_lines(sentence)],
        }
        for sentence in source.rulebook.sentences
        if _card_lines(sentence)
    ]


def _card_lines(deck: Sentence) -> list[tuple[Sentence, Node]]:
    return [(each, each.node) for each in deck.children if each.node and each.node.is_a("card_line")]


def _deck_name(deck: Sentence) -> str:
    assert deck.node
    names = [part.words for part in deck.node.walk() if part.category in ("new_name", "name")]
    return names[-1] if names else "hand" if "hand" in deck.text.lower() else "deck"


def _row(source: Source, looks: Looks, line: Sentence, node: Node) -> Json:
    amount, name = node.get("amount"), node["title"].words if node.get("title") else ""
    return {
        "at": place_of(line),
        "name": name,
        "count": source.written(amount, line) if amount and amount.form else amount.number if amount else 1,
        "properties": [
            [each["new_name"].words, _value(source, line, each["it"])] for each in _properties(node)
        ],
        "each": source.written(node["axes"], line) if node.get("axes") else "",
        "effect": effect_text(line, node["sentence"]) if node.get("sentence") else "",
        **looks.of(name),
    }


def _properties(node: Node) -> list[Node]:
    return node["properties"].listed() if node.get("properties") else []


def _value(source: Source, line: Sentence, value: Node) -> str:
    return value.words if value.category == "new_word" else source.written(value, line)


def add_cards(text: str, cards: Any, deck: Any = None, deck_name: Any = "", replace: bool = False) -> Json:
    """To the deck at `deck`, or to a new one. With `replace`, a card named again keeps its effect."""
    source, rows = Source(text), [_checked(each) for each in items(cards, "rows of cards", MAX_ROWS)]
    if not rows:
        raise LabError("There are no cards to add.")
    holder, looks = source.find(deck) if deck else None, Looks(source, "card")
    old = _card_lines(holder) if holder else []
    if holder and not old:
        raise LabError("Choose a deck of your own cards.")
    worded, lines, left = _worded(source, rows), [], list(old) if replace else []
    _require_one_spelling(source, [row["name"] for row in rows], [line for line, _ in left])
    wanted: dict[tuple[str, ...], tuple[str, Look]] = {}
    for row in rows:
        name, keys = typed(row["name"], "The card's name"), name_keys(row["name"])
        look = wanted.setdefault(keys, (name, {} if replace else dict(looks.of(name))))[1]
        look |= _shared_look(row, look)
        if same := next((each for each in left if _title_keys(each[1]) == keys), None):
            left.remove(same)
            _write_head(source, *same, row, worded)
        else:
            lines.append(f"{_head(row, worded)}.")
    shown = [line for name, look in wanted.values() for line in looks.set(name, looks.of(name) | look)]
    if holder:
        source.add_after(old[-1][0], lines)
        _remove(source, looks, left, keep=set(wanted))
        _add_looks(source, holder, shown)
    else:
        source.add_pieces([_deck_line(source, deck_name), *(f"  {line}" for line in lines), *shown])
    return source.checked()


def save_card(text: str, at: Any, card: Any) -> Json:
    """A new name is changed in every rule too, unless another line has cards of the old name."""
    source, row, note = Source(text), _checked(card), ""
    line, node = _card_line(source, at)
    old = node["title"].words if node.get("title") else ""
    namesakes = [each for _, each in source.having("card_line") if _title_keys(each) == name_keys(old)]
    if _title_keys(node) != name_keys(row["name"]):
        _require_one_spelling(source, [row["name"]], [line])
    if old and old != typed(row["name"], "The card's name") and len(namesakes) == 1:
        renamed = rename(source.text, old, row["name"], WORD)
        source, note = Source(renamed["text"]), renamed["note"]
        line, node = next(each for each in source.having("card_line") if each[0].number == line.number)
    if row["look"] and not row["name"]:
        raise LabError("Give these cards a name first. Their text, color and picture belong to that name.")
    _write_head(source, line, node, row, _worded(source, [row]))
    deck = next(each for each in source.rulebook.sentences if line in each.children)
    looks = Looks(source, "card")
    is_joining = _title_keys(node) != name_keys(row["name"])
    look = _shared_look(row, looks.of(row["name"])) if is_joining else row["look"]
    _add_looks(source, deck, looks.set(row["name"], look))
    return source.checked() | {"note": note}


def _require_one_spelling(source: Source, names: list[str], replaced: list[Sentence]) -> None:
    """To rules, "King" and "Kings" are one name, so one card would take the other's face."""
    staying = (node for line, node in source.having("card_line") if line not in replaced)
    old = [node["title"].words for node in staying if node.get("title")]
    spellings = {name_keys(name): name for name in old}
    for name in names:
        other = spellings.setdefault(name_keys(name), name)
        if other != name and name not in old:
            raise LabError(
                f"The game reads “{other}” and “{name}” as the same name. "
                "If they are the same card, spell them the same way. If not, give one a different name."
            )


def _shared_look(row: Json, look: Look) -> Look:
    """Of a row and the other cards of its name, which have `look`."""
    own: Look = row["look"]
    if any(look.get(part, words) != words for part, words in own.items()):
        raise LabError(f"Two cards are called “{row['name']}” but look different. Give each its own name.")
    return look | own


def remove_card(text: str, at: Any) -> Json:
    source = Source(text)
    line, node = _card_line(source, at)
    deck = next(each for each in source.rulebook.sentences if line in each.children)
    if len(deck.children) == 1:
        raise LabError("A deck needs at least one card. Add another first, or remove the whole deck.")
    _remove(source, Looks(source, "card"), [(line, node)], set())
    return {"text": source.result()}


def remove_looks_of(source: Source, deck: Sentence) -> None:
    _forget_looks(source, Looks(source, "card"), _card_lines(deck), set())


def _remove(source: Source, looks: Looks, lines: list[tuple[Sentence, Node]], keep: set[Any]) -> None:
    for line, _ in lines:
        source.remove(line)
    _forget_looks(source, looks, lines, keep)


def _forget_looks(source: Source, looks: Looks, lines: list[tuple[Sentence, Node]], keep: set[Any]) -> None:
    keep = keep | {_title_keys(each[1]) for each in source.having("card_line") if each not in lines}
    names = {_title_keys(node): node["title"].words for _, node in lines if node.get("title")}
    for keys in names.keys() - keep:
        looks.set(names[keys], {})


def _add_looks(source: Source, deck: Sentence, lines: list[str]) -> None:
    """After the deck, and after the looks that follow it."""
    parent = next((each.children for each in source.rulebook.sentences if deck in each.children), [deck])
    for sentence in parent[parent.index(deck) + 1 :]:
        if not (sentence.node and sentence.node.is_a("looks_of")):
            break
        deck = sentence
    source.add_after(deck, lines)


def _card_line(source: Source, at: Any) -> tuple[Sentence, Node]:
    line = source.find(at)
    if not (line.node and line.node.is_a("card_line")):
        raise LabError("Choose a card first.")
    return line, line.node


def _title_keys(node: Node) -> tuple[str, ...]:
    return node["title"].keys if node.get("title") else ()


def _deck_line(source: Source, given: Any) -> str:
    name = re.sub(r"(?i)(^|\s+)deck$", "", typed(given, "The deck's name", needed=False))
    if not name:
        if source.having("custom_deck", "standard_deck"):
            raise LabError("This game has a deck already. Give the new one a name, such as “event”.")
        return "A deck with these cards:"
    require_unused(source, f"{name} deck")
    return f"{article(name).capitalize()} {spelled(name)} deck with these cards:"


def _checked(card: Any) -> Json:
    if not isinstance(card, dict):
        raise LabError("A card needs a name and a count.")
    name = typed(card.get("name", ""), "The card's name", needed=False)
    properties: dict[tuple[str, ...], tuple[str, str]] = {}
    for pair in items(card.get("properties", []), "properties on a card", MAX_PROPERTIES):
        if not (isinstance(pair, list) and len(pair) == 2):
            raise LabError("A property needs a name and a value.")
        if value := typed(pair[1], "The value of a property", 100, needed=False):
            title = typed(pair[0], f"The name of the property that is “{value}”")
            if name_keys(title) in map(name_keys, RESERVED_PROPERTIES):
                raise LabError(f"A property cannot be called “{title}”. Try “card {title}”.")
            if name_keys(title) in properties:
                raise LabError(f"“{name}” has two properties called “{title}”.")
            properties[name_keys(title)] = (title, value)
    return {
        "name": name,
        "count": card.get("count", 1),
        "properties": list(properties.values()),
        "look": look_in(card),
    }


def _worded(source: Source, rows: list[Json]) -> set[tuple[str, ...]]:
    """The properties whose values are words. Among words, "3" is one more."""
    pairs = [(name_keys(name), value) for row in rows for name, value in row["properties"]]
    worded = {keys for keys, value in pairs if not _is_number(value)} - {("value",)}
    known = source.having("card_property")
    return worded | {each["new_name"].keys for _, each in known if each["it"].category == "new_word"}


def _is_number(value: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[0-9]+", value))


def _head(row: Json, worded: set[Any], kept: dict[Any, str] | None = None, each: str = "") -> str:
    """`kept` has the counts and values that are written as settings or sums."""
    kept, about = kept or {}, f" of “{row['name']}”" if row["name"] else ""
    count = kept.get(str(row["count"])) or whole(row["count"], f"The count{about}", 0, MAX_PIECES)
    properties = []
    for name, value in row["properties"]:
        if value in kept:
            shown = value
        elif name_keys(name) in worded:
            # Else nothing would show where the name ends and the value begins.
            shown = in_quotes(value) if len(name_keys(f"{name} {value}")) > 2 else spelled(value)
        else:
            shown = str(whole(value.removeprefix("+"), f"The {name}{about}", -MAX_NUMBER, MAX_NUMBER))
        properties.append(f"{spelled(name)} {shown}")
    words = [str(count), row["name"] and in_quotes(row["name"]), "card" if count == 1 else "cards"]
    words += [each and f"for each {each}", f"with {listed(properties)}" if properties else ""]
    return " ".join(filter(None, words))


def _write_head(source: Source, line: Sentence, node: Node, row: Json, worded: set[Any]) -> None:
    """All of the line but what the card does."""
    now = _row(source, Looks(source, "card"), line, node)
    same = (now["name"], str(now["count"]), [tuple(each) for each in now["properties"]])
    if same == (row["name"], str(row["count"]), row["properties"]):
        return
    amounts = [node.get("amount"), *(each["it"] for each in _properties(node))]
    kept = {source.written(each, line): source.written(each, line) for each in amounts if each and each.form}
    end, head = len(line.text), _head(row, worded, kept, now["each"])
    if (effect := node.get("sentence")) and (start := next(effect.tokens()).column) < end:
        end = len(line.text[:start].rstrip(" ,;–—"))
        if row["properties"] and row["properties"] != same[2]:
            # After a comma, what the card does could be read as more properties.
            end, head = start, f"{head}: "
    source.replace(line, 0, end, head)
