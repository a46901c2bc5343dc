"""The routine that says who is ahead: as the text says, or as its way of winning suggests."""

from collections.abc import Callable, Iterator
from functools import partial

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.outline import Sentence, walk
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import values as v
from playtest_engine.language.translation.attributes import as_number, first, pawns_of, read
from playtest_engine.language.translation.flow import rankings_under
from playtest_engine.language.translation.inventory import PILE, PLAYER
from playtest_engine.language.translation.selections import (
    counter_amount,
    held_by,
    owned_value,
    phrase,
    project,
    resolve,
)
from playtest_engine.language.translation.statements import progress
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake, Ranking, Value, Wanted

Key = Callable[[Value, int], int]
_DOWNWARD = ("most", "less", "fewer", "below", "under", "lower", "empty")


def build_standing(c: Translator) -> tuple[int, bool]:
    """Its entry, and whether the text gave anything to go by."""
    asm = c.asm
    entry = asm.place(asm.label(), entry=True)
    with c.using(is_pure=True, keeps_ties=True, place="standing"):
        for sentence, ranking in _candidates(c):
            with c.reporting(sentence), asm.each(asm.table(c.inventory.ids(PLAYER))) as loop:
                player = Value(PLAYER, loop.item, may_be_none=False)
                asm.store(i.STANDINGS, player.at, i.ZERO)
                with c.using(you=player, recent=[]):
                    key = ranking.key(player, loop.next)
                asm.store(
                    i.STANDINGS,
                    player.at,
                    key if ranking.is_highest else asm.calculate(i.SUBTRACT, i.ZERO, key),
                )
            asm.emit(i.HALT)
            return entry, True
    asm.emit(i.HALT)
    return entry, False


def _candidates(c: Translator) -> Iterator[tuple[Sentence, Ranking]]:
    for rule in [*reversed(c.rules["who is ahead"]), *reversed(c.rules["who wins"])]:
        with c.reporting(rule.sentence):
            found = [c.translate(node, PLAYER) for node in rankings_under(c)[:1] if rule.is_on]
            yield from ((rule.sentence, ranking) for ranking in found)
    for sentence in c.rulebook.sentences:
        lines = [each.node for each in walk([sentence]) if each.node and each not in c.idle]
        wins = any(
            part.is_a("win", "victory")
            for line in lines[: 2 + len(sentence.children)]
            for part in line.walk()
        )
        for ranking in _hinted(c, sentence.node) if sentence.node and wins and sentence not in c.idle else ():
            try:
                with c.asm.muted(), c.using(sentence=sentence, you=Value(PLAYER, i.ZERO), recent=[]):
                    ranking.key(Value(PLAYER, i.ZERO), c.asm.label())
            except Mistake:
                continue
            yield sentence, ranking


def _hinted(c: Translator, node: Node) -> Iterator[Ranking]:
    """What a sentence that names a winner counts."""
    for part in node.walk():
        quality = part.get("predicate") or part
        is_downward = any(each.says(*_DOWNWARD) or each.words == "0" for each in quality.walk())
        if part.category == "ranking":
            yield c.translate(part, PLAYER)
        elif part.is_a("statement", "whose") and quality.is_a("is_so"):
            yield Ranking(lambda player, no, part=part: _size(c, part, player), not is_downward)  # type: ignore[misc]
        elif part.is_a("reaches") or (part.is_a("someone_does") and part["deed"].says("reach")):
            yield Ranking(partial(_reached, c, part), True)
        elif part.is_a("has", "first_with"):
            is_none = part["things"].says("no") or is_downward
            yield Ranking(lambda player, no, part=part: _held(c, part["things"], player), not is_none)  # type: ignore[misc]
        elif part.is_a("landing") and c.inventory.tracks:
            yield Ranking(lambda player, no: as_number(c, pawns_of(c, player)), True)


def _reached(c: Translator, node: Node, player: Value, no: int) -> int:
    if node.is_a("reaches"):
        return progress(c, player, node["value"])[0]
    found = phrase(c, node["things"], (PLAYER,))
    whose = (
        found
        if isinstance(found, Value)
        else project(c, found.attribute, player)
        if found.attribute
        else player
    )
    return progress(c, whose, node["deed"]["place"])[0]


def inferred_ranking(c: Translator) -> Ranking | None:
    """For a text with no "Who is ahead:" or "Who wins:"."""
    for sentence, ranking in _candidates(c):

        def key(player: Value, no: int, sentence: Sentence = sentence, ranking: Ranking = ranking) -> int:
            with c.using(sentence=sentence, you=player, subject=None, recent=[], keeps_ties=True):
                return ranking.key(player, no)

        return Ranking(key, ranking.is_highest)
    return None


def _size(c: Translator, node: Node, player: Value) -> int:
    if node.is_a("whose"):
        value = owned_value(c, node["description"], player)
    else:
        found = phrase(c, node["value"])
        is_anyones = isinstance(found, Wanted) and found.attribute
        if not is_anyones and not {token.key for token in node["value"].tokens()} & {"your", "their"}:
            raise Mistake(node, "This is the same for every player.")
        value = (
            project(c, found.attribute, player)
            if isinstance(found, Wanted) and found.attribute
            else resolve(c, found)
        )
    if value.kind == PILE:
        return c.asm.load(c.layout.count, first(c, value).at)
    return as_number(c, value)


def _held(c: Translator, things: Node, player: Value) -> int:
    if amount := counter_amount(c, things):
        return read(c, amount[0], player).at
    found = phrase(c, things)
    if not isinstance(found, Wanted) or found.mode == v.THE:
        raise Mistake(things, "This counts nothing.")
    return held_by(c, things, player).at
