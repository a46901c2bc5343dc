"""Ranks a poker hand: its sort times PLACE, plus the ranks that break ties, as digits in base 15."""

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.words import keys_of
from playtest_engine.language.translation.attributes import members, read
from playtest_engine.language.translation.inventory import CARD, DIE
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Value, WrongKind

_NAMES = "high card, pair, 2 pair, 3 kind, straight, flush, full house, 4 kind, straight flush, 5 kind"
HANDS = tuple(map(keys_of, _NAMES.split(", ")))
_BASE, _ACE = 15, 14
PLACE = _BASE**5
_SHAPES = {0: (1, 1, 1, 1, 1), 1: (2, 1, 1, 1), 2: (2, 2, 1), 3: (3, 1, 1), 6: (3, 2), 7: (4, 1), 9: (5,)}
"""By sort of hand: how many cards of each rank it takes."""
_STRAIGHT, _FLUSH, _STRAIGHT_FLUSH = 4, 5, 8


def poker_rank(c: Translator, things: Value) -> int:
    asm, inventory = c.asm, c.inventory
    if things.kind not in (CARD, DIE):
        raise WrongKind(None, f"A poker hand is made of cards or dice, not of {things.kind}s.")
    best, counts = asm.fresh(i.ZERO), _histogram(c, things)
    for sort, shape in _SHAPES.items():
        _try_shape(c, counts, sort, shape, best)
    _try_straight(c, counts, _STRAIGHT, best)
    if things.kind in inventory.suit.holders:
        with asm.each(asm.table(inventory.suit.words)) as suit:
            suited = Value(CARD, asm.new_list(asm.room[things.at]), is_list=True)
            with (
                members(c, things) as (card, _),
                asm.only_if(read(c, inventory.suit, card).at, i.EQUAL, suit.item),
            ):
                asm.push(suited.at, card.at)
            asm.jump_if(suited.at, i.LESS, asm.constant(5), suit.next)
            counts = _histogram(c, suited)
            _try_shape(c, counts, _FLUSH, _SHAPES[0], best)
            _try_straight(c, counts, _STRAIGHT_FLUSH, best)
    return best


def _histogram(c: Translator, things: Value) -> int:
    """How many there are of each rank. An Ace is at 14, and also at 1 for straights."""
    asm, inventory, counts = c.asm, c.inventory, c.asm.temp(_BASE)
    asm.block(counts, asm.table([0] * _BASE) + 1, _BASE)
    is_ranked = things.kind in inventory.rank.holders
    with members(c, things) as (thing, loop):
        rank = asm.fresh(read(c, inventory.rank if is_ranked else inventory.value, thing).at)
        asm.jump_if(rank, i.LESS, asm.constant(1), loop.next)
        asm.jump_if(rank, i.MORE, asm.constant(_ACE), loop.next)
        if is_ranked:
            with asm.only_if(rank, i.EQUAL, asm.constant(1)):
                asm.put(rank, _ACE)
        asm.store(counts, rank, asm.calculate(i.ADD, asm.load(counts, rank), asm.constant(1)))
    return counts


def _offer(c: Translator, rank: int, best: int) -> None:
    with c.asm.only_if(rank, i.MORE, best):
        c.asm.copy(best, rank)


def _try_shape(c: Translator, counts: int, sort: int, shape: tuple[int, ...], best: int) -> None:
    asm = c.asm
    left, rank = asm.temp(_BASE), asm.fresh(asm.constant(sort * PLACE))
    asm.block(left, counts, _BASE)
    with asm.skippable() as lacking:
        for place, needed in enumerate(shape):
            with asm.skippable() as found:
                with asm.each(asm.table(range(_ACE, 0, -1))) as each:
                    asm.jump_if(asm.load(left, each.item), i.LESS, asm.constant(needed), each.next)
                    asm.store(left, each.item, i.ZERO)
                    asm.emit(
                        i.ADD,
                        rank,
                        rank,
                        asm.calculate(i.MULTIPLY, each.item, asm.constant(_BASE ** (4 - place))),
                    )
                    asm.jump(found)
                if needed > 1:
                    asm.jump(lacking)
        _offer(c, rank, best)


def _try_straight(c: Translator, counts: int, sort: int, best: int) -> None:
    asm = c.asm
    length = asm.fresh(i.ZERO)
    with asm.only_if(counts + _ACE, i.MORE, i.ZERO), asm.only_if(counts + 1, i.EQUAL, i.ZERO):
        asm.put(length, 1)
    with asm.only_if(counts + 1, i.MORE, i.ZERO):
        asm.put(length, 1)
    with asm.each(asm.table(range(2, _ACE + 1))) as each:
        asm.add(length, 1)
        with asm.only_if(asm.load(counts, each.item), i.EQUAL, i.ZERO):
            asm.copy(length, i.ZERO)
        asm.jump_if(length, i.LESS, asm.constant(5), each.next)
        _offer(c, asm.calculate(i.ADD, asm.constant(sort * PLACE), each.item), best)
