"""Short ways to write Shad positions in tests."""

from playtest_engine.game import PUBLIC
from playtest_engine.games.shad.definition import GAME

EXAMPLE = """c d c d c d
d c d c d c
c d c d c d
a a d c d c
a a a d . d
a a a X b b
spots: R - B Y G -
orders: R=24 Y=24 B=24 O=8 G=1 V=8
moves: 8"""


def position(rows, spots, moves=0, **orders):
    """`rows` are the bottom ones, parted by slashes. Blanks fill the rest of a board of at least 6 × 6."""
    cells = [row.split() for row in rows.split("/")]
    width = max(6, len(spots), *map(len, cells))
    cells = [[]] * (6 - len(cells)) + cells
    counters = " ".join(f"{color}={orders.get(color, 99)}" for color in "RYBOGV")
    lines = [" ".join(row + ["."] * (width - len(row))) for row in cells]
    return "\n".join(
        [*lines, f"spots: {' '.join(spots.ljust(width, '-'))}", f"orders: {counters}", f"moves: {moves}"]
    )


def start(text, **options):
    return GAME.start(GAME.settings(options=options), 1, position=text)


def next_drop(text, **options):
    return start(text, **options).view(PUBLIC)["drop"]


def colors(text, **options):
    """Each dyed group's pieces by color, in scoring order."""
    return [dict(group["colors"]) for group in next_drop(text, **options)["groups"]]


def pieces(match):
    return [row.split() for row in match.view(PUBLIC)["rows"]]
