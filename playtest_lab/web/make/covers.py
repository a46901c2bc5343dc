"""A small picture for each template, drawn from cards, dice and boards."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache

from playtest_engine.catalog import built_in_games
from playtest_lab.web.assets import picture

PAPER, INK, RED, GOLD = "#fffdf7", "#22292b", "#c23b32", "#f6c869"
_SUITS = {
    "h": ("M0 11C-19-3-7-17 0-6 7-17 19-3 0 11z", RED),
    "d": ("M0-12 9 0 0 12-9 0z", RED),
    "s": ("M0-12C-18 2-7 11-1 5L-4 12H4L1 5C7 11 18 2 0-12z", INK),
}
_PIPS = {1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}


def _at(x: float, y: float, turn: float, drawing: str) -> str:
    return f'<g transform="translate({x} {y}) rotate({turn})">{drawing}</g>'


def _dot(x: float, y: float, radius: float, color: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{color}"/>'


def _card(face: str) -> str:
    """`Qh` is the Queen of hearts, a color is a card of the game's own, and nothing is a card's back."""
    body = f'<rect x="-25" y="-35" width="50" height="70" rx="6" fill="{PAPER}" stroke="#0003"/>'
    if not face:
        return body + '<rect x="-20" y="-30" width="40" height="60" rx="3" fill="#35507a"/>'
    if face.startswith("#"):
        return (
            body + _dot(0, -6, 14, face) + '<path d="M-14 18H14M-14 25H6" stroke="#0005" stroke-width="3"/>'
        )
    path, color = _SUITS[face[-1]]
    rank = f'<text x="-20" y="-19" font-size="16" fill="{color}">{face[:-1]}</text>'
    return body + rank + _at(2, 7, 0, f'<path d="{path}" fill="{color}"/>')


def _fan(*faces: str) -> str:
    places = (n - (len(faces) - 1) / 2 for n in range(len(faces)))
    return "".join(
        _at(120, 200, 12 * place, _at(0, -142, 0, _card(face)))
        for place, face in zip(places, faces, strict=True)
    )


def _row(pieces: Sequence[str], step: int) -> str:
    return "".join(
        _at(120 + step * (n - (len(pieces) - 1) / 2), 60, 9 if n % 2 else -9, piece)
        for n, piece in enumerate(pieces)
    )


def _die(number: int) -> str:
    pips = "".join(_dot(11 * (at % 3 - 1), 11 * (at // 3 - 1), 4, INK) for at in _PIPS[number])
    return f'<rect x="-22" y="-22" width="44" height="44" rx="9" fill="{PAPER}" stroke="#0003"/>{pips}'


def _track() -> str:
    spaces = "".join(
        f'<rect x="{22 + 28 * (n % 7)}" y="{18 + 28 * (n // 7)}" width="27" height="27" rx="4" '
        f'fill="{PAPER}" opacity="{0.9 if n % 2 else 0.6}"/>'
        for n in range(21)
    )
    rungs = "".join(f"M-8 {y}H8" for y in range(-24, 25, 12))
    ladder = f'<path d="M-8-34V34M8-34V34{rungs}" stroke="#6b4320" stroke-width="4" stroke-linecap="round"/>'
    return spaces + _at(134, 60, 35, ladder) + _dot(63, 87, 9, RED) + _dot(91, 31, 9, "#35507a")


def _discs() -> str:
    colors = {".": "#1d3354", "r": "#e5574c", "y": GOLD}
    cells = "....r.." + "...ry.." + "..ryy.." + ".ryyrr."
    return "".join(_dot(42 + 26 * (n % 7), 21 + 26 * (n // 7), 11, colors[c]) for n, c in enumerate(cells))


def _marks() -> str:
    lines = f'<path d="M104 12V108M136 12V108M72 44H168M72 76H168" stroke="{PAPER}" stroke-width="3"/>'
    cross = f'<path d="M-9-9 9 9M9-9-9 9" stroke="{GOLD}" stroke-width="5" stroke-linecap="round"/>'
    ring = f'<circle r="9" fill="none" stroke="{PAPER}" stroke-width="4"/>'
    crosses = "".join(_at(88 + 32 * n, 28 + 32 * n, 0, cross) for n in range(3))
    return lines + crosses + _at(152, 28, 0, ring) + _at(88, 60, 0, ring)


_COVERS = {
    "pig": ("#b4566e", _row([_die(6), _die(5), _die(1)], 58)),
    "draft": ("#a8642a", _fan(RED, "#4c9a52", GOLD, "#7a4fa3")),
    "crazy-eights": ("#0b5d53", _fan("3d", "8s", "8h", "Jh")),
    "ladders": ("#3f7d4b", _track()),
    "connect-four": ("#2f5fa8", _discs()),
    "tic-tac-toe": ("#3b4650", _marks()),
    "go-fish": ("#1f7391", _fan("7d", "7s", "7h", "")),
    "goofspiel": ("#5b4a8a", _row([_card(""), _card("Kd"), _card("")], 62)),
    "liars-dice": ("#6b4320", _row([_die(4), _die(4), _die(2), _die(4)], 52)),
    "kuhn-poker": (
        "#255c3a",
        _fan("Js", "Qs", "Ks") + _dot(200, 92, 12, GOLD) + _dot(186, 100, 12, "#e0a93c"),
    ),
    "hearts": ("#7a2f45", _fan("2h", "9h", "Qs", "Kh", "Ah")),
    "war": ("#55603a", _row([_card("Ks"), _card("Ah")], 66)),
}


@cache
def cover(template: str) -> str:
    """An address that holds the picture itself."""
    if (game := built_in_games().get(template)) and game.folder:
        return picture(game.folder / "cover.svg")
    color, drawing = _COVERS[template]
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 240 120" width="480" height="240" '
        f'font-family="Georgia, serif" font-weight="700">'
        f'<rect width="240" height="120" fill="{color}"/>{drawing}</svg>'
    )
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
