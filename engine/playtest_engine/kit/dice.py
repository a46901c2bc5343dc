"""Philox4x32-10 (Salmon et al., 2011). Each seed, game and stream has its own sequence."""

from typing import Annotated

from playtest_engine.kit.records import Record

WORD = 0xFFFFFFFF
CHANCE = 0
"""The stream that deals and rolls. Each seat's bot has another."""


class Dice(Record):
    seed: int
    game: int
    stream: int
    block: int
    words: Annotated[list[int], 4]
    left: int


def seed_dice(dice: Dice, seed: int, game: int, stream: int) -> None:
    dice.seed, dice.game, dice.stream = seed, game, stream
    dice.block = dice.left = 0


def philox(a: int, b: int, c: int, d: int, key_low: int, key_high: int) -> tuple[int, int, int, int]:
    for _ in range(10):
        # Masking after the shift gives the same word whether or not the product wraps at 64 bits.
        p, q = a * 0xD2511F53, c * 0xCD9E8D57
        a, b, c, d = ((q >> 32) & WORD) ^ b ^ key_low, q & WORD, ((p >> 32) & WORD) ^ d ^ key_high, p & WORD
        key_low, key_high = (key_low + 0x9E3779B9) & WORD, (key_high + 0xBB67AE85) & WORD
    return a, b, c, d


def _refill(dice: Dice) -> None:
    words = dice.words
    words[0], words[1], words[2], words[3] = philox(
        dice.block, dice.stream, dice.game & WORD, dice.game >> 32, dice.seed & WORD, dice.seed >> 32
    )
    dice.block = (dice.block + 1) & WORD
    dice.left = 4


def next_word(dice: Dice) -> int:
    if dice.left == 0:
        _refill(dice)
    dice.left -= 1
    return dice.words[3 - dice.left]


def roll(dice: Dice, sides: int) -> int:
    """A number from 0 to `sides` - 1."""
    return (next_word(dice) * sides) >> 32


def happens(dice: Dice, probability: float) -> bool:
    return next_word(dice) < probability * 4294967296.0
