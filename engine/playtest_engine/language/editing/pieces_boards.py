"""Tracks and grids as paintings.

A space holds a list of paints: `{"kind": name}`, `{"hole": true}`, or `{"pawn": name, "seat": n}` for a
piece that starts there. Seat 0 is the table's piece, or on a track every player's.
"""

import re
from collections import Counter
from itertools import groupby
from string import ascii_letters
from typing import Any

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.language.editing.agreement import span_of
from playtest_engine.language.editing.pieces_looks import Looks, look_in
from playtest_engine.language.editing.pieces_text import (
    Source,
    items,
    listed,
    place_of,
    spelled,
    typed,
    whole,
)
from playtest_engine.language.editing.rename import WORD, rename, require_unused
from playtest_engine.language.limits import MAX_PLAYERS, MAX_SPACES
from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.text.syntax import Node, name_keys
from playtest_engine.language.text.words import in_quotes

Paints = list[Json]
_RUNS_IN_A_SENTENCE = 12


def boards_in(source: Source) -> list[Json]:
    return [
        _track(source, sentence, node) if node.is_a("track") else _grid(source, sentence, node)
        for sentence, node in source.having("track", "grid", "drawn_grid")
    ]


def kinds_in(source: Source, boards: list[Json]) -> list[Json]:
    looks = Looks(source, "space")
    used = [each["kind"] for board in boards for space in board["spaces"] for each in space if "kind" in each]
    names = {name_keys(name): name for name in [*looks.names, *used]}
    return [{"name": name, **looks.of(name)} for name in names.values()]


def pawns_in(source: Source) -> list[Json]:
    return [
        {
            "name": _pawn_name(node),
            "count": (node["amount"].number or MAX_SPACES) if node.get("amount") else 1,
            "owned": bool(sentence.node and sentence.node.says("player")),
        }
        for sentence, node in source.having("pawns")
    ]


def _pawn_name(node: Node) -> str:
    return node["new_name"].words if node.get("new_name") else "pawn"


def _is_first(source: Source, node: Node) -> bool:
    """Whether "space 3" is on this board."""
    return node is (source.having("track") or source.having("grid", "drawn_grid"))[0][1]


def _starts(source: Source) -> list[tuple[Sentence, Node, int]]:
    """Pawns with the number of their first space: 0 if they have none, and -1 if it is worked out."""
    return [
        (
            sentence,
            node,
            (_plain_number(node["space"]) or -1) if node.get("space") else int(node.says("start")),
        )
        for sentence, node in source.having("pawns")
    ]


def _plain_number(node: Node) -> int:
    return node.number if len(list(node.tokens())) == 1 else 0


def _marking(source: Source, board: Node) -> list[tuple[Sentence, str, list[int]]]:
    """The sentences that mark this board's spaces by their numbers."""
    found, own = [], board["new_name"].keys if board.get("new_name") else ("track",)
    for sentence, node in source.having("marked_from_the_start"):
        parts = [part for part in node["things"].walk() if part.is_a("numbered_space")]
        if not parts or span_of(parts[0]) != span_of(node["things"]) or not parts[0].get("numbers"):
            continue
        keys = " ".join(token.key for token in parts[0]["numbers"].tokens())
        is_here = parts[0]["name"].keys == own if parts[0].get("name") else _is_first(source, board)
        if is_here and re.fullmatch(r"([0-9]+|to|and|or| )+", keys) and _is_always(source, sentence):
            runs = [(int(low), int(high or low)) for low, high in re.findall(r"(\d+)(?: to (\d+))?", keys)]
            numbers = [at for low, high in runs for at in range(low, min(high, MAX_SPACES) + 1)]
            found.append((sentence, node["quoted"].words, numbers))
    return found


def _is_always(source: Source, sentence: Sentence) -> bool:
    """A house rule's spaces are not painted over, since they come and go with it."""
    sections = source.rulebook.sections
    return sentence in sections or any(
        sentence in each.children for each in sections if each.node and each.node.is_a("pieces_heading")
    )


def _track(source: Source, sentence: Sentence, node: Node) -> Json:
    size = _plain_number(node["amount"])
    return {
        "at": place_of(sentence),
        "shape": "loop" if node.says("loop") else "track",
        "name": node["new_name"].words if node.get("new_name") else "",
        "takes_starts": _is_first(source, node),
        "spaces": _numbered_paints(source, node, [[] for _ in range(min(size, MAX_SPACES))]),
    }


def _numbered_paints(source: Source, board: Node, spaces: list[Paints]) -> list[Paints]:
    paints: list[tuple[int, Json]] = [
        (at, {"kind": name}) for _, name, numbers in _marking(source, board) for at in numbers
    ]
    if board.is_a("track") and _is_first(source, board):
        paints += [(at, {"pawn": _pawn_name(pawn), "seat": 0}) for _, pawn, at in _starts(source)]
    for at, paint in paints:
        if 1 <= at <= len(spaces) and paint not in spaces[at - 1]:
            spaces[at - 1].append(paint)
    return spaces


def _grid(source: Source, sentence: Sentence, node: Node) -> Json:
    if node.is_a("grid"):
        height, width = _plain_number(node["rows"]), _plain_number(node["columns"])
        rows = ["." * width] * height if 0 < width * height <= MAX_SPACES else []
    else:
        rows = [each.text for each in sentence.children if each.label == "row"]
    legend, width = _legend(source, sentence), max(map(len, rows), default=0)
    spaces = [list(legend.get(letter, [])) for row in rows for letter in row.ljust(width, ".")]
    return {
        "at": place_of(sentence),
        "shape": "grid",
        "name": "",
        "takes_starts": True,
        "columns": width,
        "spaces": _numbered_paints(source, node, spaces if len(spaces) <= MAX_SPACES else []),
    }


def _legend(source: Source, grid: Sentence) -> dict[str, Paints]:
    pawns = [each["name"] for each in pawns_in(source)]

    def paint(meaning: Node) -> Json:
        if meaning.get("quoted"):
            return {"kind": meaning["quoted"].words}
        if meaning.says("no"):
            return {"hole": True}
        said = meaning["name"].words if meaning.get("name") else next(iter(pawns), "pawn")
        name = next((each for each in pawns if name_keys(each) == name_keys(said)), said)
        return {"pawn": name, "seat": meaning["numeral"].number if meaning.get("numeral") else 0}

    return {
        each.letter: list(map(paint, each.node.listed()))
        for each in grid.children
        if each.letter and each.node
    }


def paint_board(text: str, at: Any, spaces: Any, columns: Any = None) -> Json:
    """`spaces` is the whole board, row by row. Its length is the new size."""
    source = Source(text)
    sentence = source.find(at)
    node = sentence.node
    if not (node and node.is_a("track", "grid", "drawn_grid")):
        raise LabError("Choose a track or a grid first.")
    painted = [
        [_checked(each) for each in items(space, "things on a space", 12)]
        for space in items(spaces, "spaces in a game", MAX_SPACES)
    ]
    now = _track(source, sentence, node) if node.is_a("track") else _grid(source, sentence, node)
    if not now["spaces"]:
        raise LabError("The size of this board comes from a setting, so change it in the rules.")
    if not any(paints != [{"hole": True}] for paints in painted):
        raise LabError("A board needs at least 1 space.")
    if node.is_a("track"):
        _paint_track(source, sentence, node, painted)
    elif (painted, columns) != (now["spaces"], now["columns"]):
        _paint_grid(source, sentence, node, painted, whole(columns, "The number of columns", 1, len(painted)))
    return source.checked()


def _checked(paint: Any) -> Json:
    if not isinstance(paint, dict):
        raise LabError("A space can hold a kind, a start or a hole.")
    if "kind" in paint:
        return {"kind": typed(paint["kind"], "The kind of space", 400)}
    if "pawn" in paint:
        seat = whole(paint.get("seat", 0), "The seat", 0, MAX_PLAYERS)
        return {"pawn": typed(paint["pawn"], "The pawn's name", 400), "seat": seat}
    return {"hole": True}


def _paint_track(source: Source, sentence: Sentence, node: Node, painted: list[Paints]) -> None:
    if len(painted) != node["amount"].number:
        source.replace_node(sentence, node["amount"], str(len(painted)))
    wanted: dict[tuple[str, ...], tuple[str, list[int]]] = {}
    starts: dict[tuple[str, ...], int] = {}
    for at, paints in enumerate(painted, 1):
        for paint in paints:
            if "kind" in paint:
                wanted.setdefault(name_keys(paint["kind"]), (paint["kind"], []))[1].append(at)
            elif "pawn" in paint:
                starts[name_keys(paint["pawn"])] = at
    old, added = _marking(source, node), []
    name = source.written(node["new_name"], sentence) if node.get("new_name") else "track"
    where = "" if _is_first(source, node) else f" of the {name}"
    for keys in dict.fromkeys([*(name_keys(each[1]) for each in old), *wanted]):
        own, (kind, numbers) = (
            [each for each in old if name_keys(each[1]) == keys],
            wanted.get(keys, ("", [])),
        )
        if {at for each in own for at in each[2]} != set(numbers):
            lines = _marking_lines(kind, numbers, where)
            for (line, _, _), words in zip(own, lines, strict=False):
                source.rewrite(line, words)
            for line, _, _ in own[len(lines) :]:
                source.remove(line)
            added += [f"{words}." for words in lines[len(own) :]]
    source.add_after(sentence, added)
    for line, pawn, at in _starts(source) if _is_first(source, node) else ():
        start = starts.get(name_keys(_pawn_name(pawn)), 0)
        if start != max(at, 0):
            _set_start(source, line, pawn, start)


def _marking_lines(kind: str, numbers: list[int], where: str) -> list[str]:
    runs: list[str] = []
    for _, pairs in groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0]):
        run = [at for _, at in pairs]
        runs += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    parts = [runs[at : at + _RUNS_IN_A_SENTENCE] for at in range(0, len(runs), _RUNS_IN_A_SENTENCE)]
    return [
        f"Space {part[0]}{where} is a {in_quotes(kind)} space"
        if listed(part).isdigit()
        else f"Spaces {listed(part)}{where} are {in_quotes(kind)} spaces"
        for part in parts
    ]


def _set_start(source: Source, sentence: Sentence, pawn: Node, space: int) -> None:
    words = [part for part in pawn.parts if not isinstance(part, Node) and part.key in ("on", "at")]
    end = span_of(pawn)[1]
    start = len(sentence.text[: words[0].column].rstrip()) if words else end
    source.replace(sentence, start, end, f" on space {space}" if space else "")


def _paint_grid(source: Source, sentence: Sentence, node: Node, painted: list[Paints], width: int) -> None:
    if len(painted) % width:
        raise LabError("Each row of a grid needs the same number of spaces.")
    # Their marks are in the drawing from now on, where they stay in place when the width changes.
    for line, _, _ in _marking(source, node):
        source.remove(line)
    starts = Counter((name_keys(p["pawn"]), p["seat"]) for paints in painted for p in paints if "pawn" in p)
    placed = {keys for keys, _ in starts}
    for each in pawns_in(source):
        if any(keys == name_keys(each["name"]) and n > each["count"] for (keys, _), n in starts.items()):
            raise LabError(f"“{each['name']}” has more start places than pieces. Erase one, or add pieces.")
    for line, pawn, at in _starts(source):
        if at and name_keys(_pawn_name(pawn)) in placed:
            _set_start(source, line, pawn, 0)
    if node.is_a("grid") and not any(painted):
        source.rewrite(sentence, f"A grid of {len(painted) // width} rows and {width} columns")
        return
    legend, explained = _legend(source, sentence), []
    taken = {each.letter for each in sentence.children}
    letters = ""
    for paints in painted:
        paints = [{"hole": True}] if {"hole": True} in paints else paints
        letter = next((letter for letter, same in legend.items() if same == paints), "" if paints else ".")
        if not letter:
            letter = _new_letter(paints, taken | set(legend))
            legend[letter] = paints
            explained.append(f"{letter} is {listed(list(map(_meaning, paints)))}.")
        letters += letter
    rows = [" ".join(letters[at : at + width]) for at in range(0, len(letters), width)]
    if node.is_a("grid"):
        ending = re.match(
            r"\s*[.!]", source.lines[sentence.line - 1][sentence.column - 1 + len(sentence.text) :]
        )
        source.replace(sentence, 0, len(sentence.text) + (ending.end() if ending else 0), "A grid drawn as:")
        source.add_after(sentence, [f"  {line}" for line in (*rows, *explained)])
        return
    drawn = [each for each in sentence.children if each.label == "row"]
    for line, row in zip(drawn, rows, strict=False):
        if line.text != row.replace(" ", ""):
            source.replace_line(line.line, row)
    source.add_after(drawn[-1], rows[len(drawn) :])
    unused = [each for each in sentence.children if each.letter and each.letter not in letters]
    for line in (*drawn[len(rows) :], *unused):
        source.remove_line(line.line)
    source.add_after(sentence.children[-1], explained)


def _new_letter(paints: Paints, taken: set[str]) -> str:
    last = paints[-1]
    liked = last["kind"].lower() if "kind" in last else "x" if "hole" in last else "PABCDEFGH"[last["seat"]]
    for letter in liked + ascii_letters:
        if letter in ascii_letters and letter not in taken:
            return letter
    raise LabError(f"A grid can have {len(ascii_letters)} different sorts of space at most.")


def _meaning(paint: Json) -> str:
    if "pawn" not in paint:
        return in_quotes(paint["kind"]) if "kind" in paint else "no space"
    name = "pawn" if paint["pawn"] == "pawn" else spelled(paint["pawn"])
    return f"seat {paint['seat']}'s {name}" if paint["seat"] else f"the {name}"


def save_kind(text: str, kind: Any, old: Any = "") -> Json:
    """A kind of space with its look. `old` is its name so far, if it is not new."""
    if not isinstance(kind, dict):
        raise LabError("A kind of space needs a name.")
    name, look, note = typed(kind.get("name", ""), "The name of the kind of space"), look_in(kind), ""
    if old and old != name:
        renamed = rename(text, old, name, WORD)
        text, note = renamed["text"], renamed["note"]
    source = Source(text)
    if not old:
        require_unused(source, name)
    # Until it is painted, its look is all that says that it exists.
    source.add_pieces(Looks(source, "space").set(name, look or ({} if old else {"color": "gray"})))
    return source.checked() | {"note": note}
