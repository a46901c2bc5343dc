import pytest
from scipy.stats import chisquare

from playtest_engine.kit.dice import WORD, Dice, next_word, philox, roll, seed_dice


# The known answers published with Random123 for philox4x32 with 10 rounds.
@pytest.mark.parametrize(
    ("counter", "key", "expected"),
    [
        ((0, 0, 0, 0), (0, 0), (0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8)),
        ((WORD,) * 4, (WORD,) * 2, (0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD)),
        (
            (0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344),
            (0xA4093822, 0x299F31D0),
            (0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1),
        ),
    ],
)
def test_philox_gives_its_published_answers(counter, key, expected):
    assert philox(*counter, *key) == expected


def words(seed, game, stream):
    dice = Dice()
    seed_dice(dice, seed, game, stream)
    return tuple(next_word(dice) for _ in range(8))


def test_every_seed_game_and_stream_has_its_own_sequence():
    cases = [(1, 0, 0), (2, 0, 0), (1, 1, 0), (1, 0, 1), (1 + 2**32, 0, 0), (1, 2**32, 0)]
    assert len({word for case in cases for word in words(*case)}) == 8 * len(cases)
    assert words(1, 0, 0) == words(1, 0, 0)


def test_a_die_is_fair():
    dice = Dice()
    rolls = [roll(dice, 6) for _ in range(6000)]
    assert chisquare([rolls.count(face) for face in range(6)]).pvalue > 0.01
