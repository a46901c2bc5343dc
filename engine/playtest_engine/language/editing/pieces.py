"""What the editor's panel of pieces lists, and adding or removing a piece."""

from typing import Any

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.language.editing.pieces_boards import boards_in, kinds_in, pawns_in
from playtest_engine.language.editing.pieces_cards import decks_in, remove_looks_of
from playtest_engine.language.editing.pieces_text import (
    Source,
    items,
    listed,
    names_declared,
    place_of,
    spelled,
    typed,
    whole,
)
from playtest_engine.language.editing.rename import require_unused
from playtest_engine.language.faces import ink_on
from playtest_engine.language.icons import COLORS, ICONS
from playtest_engine.language.limits import MAX_NUMBER, MAX_PIECES, MAX_SPACES
from playtest_engine.options import unknown

_SIGHTS = {"up": ", face up", "down": ", face down", "owner": " that only they see"}


def pieces(text: str) -> Json:
    """It goes by the sentences that can be read, so it works on a draft that has errors."""
    source = Source(text)
    decks, boards = decks_in(source), boards_in(source)
    shown = [each["at"] for each in (*decks, *boards)]
    others = [
        {
            "at": place_of(sentence),
            "names": names_declared(sentence),
        }
        for sentence, _ in source.having("pieces_of", "more_cards")
        if place_of(sentence) not in shown
    ]
    seats = [
        token.number or 0
        for heading, _ in source.having("players_heading")
        for line in heading.children
        for token in line.tokens()
    ]
    return {
        "decks": decks,
        "boards": boards,
        "kinds": kinds_in(source, boards),
        "pawns": pawns_in(source),
        "others": others,
        "seats": max([2, *seats]),
        "has_hand": any(node.says("hand") for _, node in source.having("pile")),
        "has_deck": bool(source.having("custom_deck", "standard_deck")),
    }


def palette(text: str) -> Json:
    return {"icons": ICONS, "colors": {name: [code, ink_on(code)] for name, code in COLORS.items()}}


def add_piece(text: str, kind: Any, values: Any) -> Json:
    if kind not in _WRITERS or not isinstance(values, dict):
        raise unknown("There is no piece called", str(kind), _WRITERS)
    source, name = Source(text), typed(values.get("name", ""), "The name", needed=kind in ("counter", "pile"))
    if name:
        require_unused(source, name)
    owner = "Each player has " if values.get("owned") else ""
    words = _WRITERS[kind](source, spelled(name) if name else "", owner, values)
    source.add_pieces([f"{words[0].upper()}{words[1:]}."])
    return source.checked()


def remove_piece(text: str, at: Any) -> Json:
    """Rules that still name it are left for the student to change."""
    source = Source(text)
    sentence = source.find(at)
    if not (sentence.node and sentence.node.category == "piece"):
        raise LabError("Choose a piece first.")
    parent = next((each for each in source.rulebook.sections if each.children == [sentence]), None)
    source.remove(parent if parent and parent.node and parent.node.is_a("pieces_heading") else sentence)
    remove_looks_of(source, sentence)
    return {"text": source.result()}


def _some(values: Json, one: str, many: str) -> str:
    count = whole(values.get("count", 1), "How many", 1, MAX_PIECES)
    return f"a {one}" if count == 1 else f"{count} {many}"


def _called(name: str, owner: str = "") -> str:
    return name and f" called {'their' if owner else 'the'} {name}"


def _standard_deck(source: Source, name: str, owner: str, values: Json) -> str:
    if not name and source.having("custom_deck", "standard_deck"):
        raise LabError("This game has a deck already. Give the new one a name.")
    jokers = whole(values.get("jokers", 0), "The number of jokers", 0, 20)
    return f"a standard deck{_called(name)}" + f" with {jokers} joker{'s' * (jokers > 1)}" * bool(jokers)


def _hand(source: Source, name: str, owner: str, values: Json) -> str:
    return "Each player has a hand that only they see"


def _pile(source: Source, name: str, owner: str, values: Json) -> str:
    sight = _SIGHTS.get(str(values.get("sight", "up")))
    if sight is None or (values.get("sight") == "owner" and not owner):
        raise LabError("A pile on the table is face up or face down.")
    if name.strip('"').lower() in ("discard", "discards", "discard pile"):
        return f"{owner}a discard pile{sight}"
    return f"{owner}a pile{_called(name, owner)}{sight}"


def _dice(source: Source, name: str, owner: str, values: Json) -> str:
    faces = [typed(each, "A face") for each in items(values.get("faces", []), "faces", 30)]
    sides = whole(values.get("sides", 6), "The number of sides", 2, MAX_PIECES)
    sided = "" if faces or sides == 6 else f"{sides}-sided "
    written = listed([each if each.lstrip("-").isdecimal() else spelled(each) for each in faces])
    dice = _some(values, f"{sided}die", f"{sided}dice")
    return f"{owner}{dice}{_called(name)}" + (written and f" with the faces {written}")


def _counter(source: Source, name: str, owner: str, values: Json) -> str:
    start = whole(values.get("start", 0), "The number to start with", -MAX_NUMBER, MAX_NUMBER)
    if not owner:
        return f"a counter called the {name}, starting at {start}"
    if name.lower() == "score" or start < 0:
        return f"{owner}a counter called their {name}, starting at {start}"
    return f"{owner}{start} {name}"


def _pawns(source: Source, name: str, owner: str, values: Json) -> str:
    pawns = _some(values, "pawn", "pawns")
    called = name and (f" called {name}" if pawns != "a pawn" else _called(name, owner))
    return f"{owner}{pawns}{called}" + " on space 1" * bool(source.having("track"))


def _track(source: Source, name: str, owner: str, values: Json) -> str:
    size = whole(values.get("size", 20), "The number of spaces", 2, MAX_SPACES)
    return f"a {'loop' if values.get('loop') else 'track'} of {size} spaces{_called(name)}"


def _grid(source: Source, name: str, owner: str, values: Json) -> str:
    rows, columns = (
        whole(values.get(each, 5), f"The number of {each}", 1, 30) for each in ("rows", "columns")
    )
    return f"a grid of {rows} rows and {columns} columns"


_WRITERS = {
    "standard deck": _standard_deck,
    "hand": _hand,
    "pile": _pile,
    "dice": _dice,
    "counter": _counter,
    "pawns": _pawns,
    "track": _track,
    "grid": _grid,
}
