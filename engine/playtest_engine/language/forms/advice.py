"""Bots of your own

Under `Bot "Name":`, the first sentence that fits the decision and has a legal choice decides it. If none
does, the bot picks at random. A bot sees only what its player sees: a card hidden from it has no rank and is
worth 0.
"""

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.attributes import as_list, narrowed, one_of
from playtest_engine.language.translation.comparisons import best
from playtest_engine.language.translation.selections import candidates, kind_of, phrase, select
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.triggers import check_condition
from playtest_engine.language.translation.values import Mistake, Value, Wanted

_VERBS = ("play", "discard", "give", "take", "reveal", "move", "place", "capture", "roll")


def _options(c: Translator, n: Node, kinds: tuple[str, ...], no: int) -> int:
    """The list of legal choices, if the decision is of the sort that the sentence is about."""
    asm, verb = c.asm, next((verb for verb in _VERBS if n.says(verb)), "go" if n.says("go") else "")
    fitting = [
        k
        for k, each in enumerate(c.decisions)
        if verb in ("", each.verb) and (not kinds or each.kind in kinds)
    ]
    if not fitting and c.is_checking:
        raise Mistake(n, "Nobody ever makes such a choice in this game.")
    asm.jump_if(asm.occurrences(asm.table(fitting), i.DECISION), i.EQUAL, i.ZERO, no)
    found = asm.new_list(max((c.decisions[k].room for k in fitting), default=0) + 1)
    with asm.times(asm.load(0, i.OPTIONS)) as loop:
        asm.push(found, asm.load(0, asm.calculate(i.ADD, i.OPTIONS, loop.item)))
    return found


def _decide(c: Translator, liked: int, no: int) -> None:
    c.asm.jump_if(liked, i.EQUAL, i.ZERO, no)
    c.asm.emit(i.LOAD, i.RESULT, liked + 1, c.asm.random(liked))
    c.asm.emit(i.HALT)


@form(
    "advice",
    f"(choose | {'/'.join(_VERBS)} | go to) {{value}} [, if/unless {{condition}}] [, otherwise , "
    f"({{other:advice}} | {{fallback:value}})]",
    example=(
        'Bot "Careful":\n  Choose "Hold" if your score is at least 20, otherwise "Go on".',
        'Bot "Low":\n  Discard the lowest card.\n  Play a heart.',
    ),
    cost=3,
)
def prefer(c: Translator, n: Node) -> None:
    """Picks among the legal choices. “Choose” fits any decision, and the other verbs only their own."""
    with c.asm.skippable() as no:
        check_condition(c, n, no)
        _prefer(c, n, n["value"], no)
    if n.get("fallback"):
        with c.asm.skippable() as no:
            _prefer(c, n, n["fallback"], no)
    elif n.get("other"):
        c.translate(n["other"])


def _prefer(c: Translator, n: Node, node: Node, no: int) -> None:
    asm, hint = c.asm, () if n.says("choose") else (inv.SPACE,) if n.says("go") else inv.PIECES
    kind = kind_of(c, node, hint)
    listed = _options(c, n, inv.NUMBERS if kind in inv.NUMBERS else (kind,), no)
    options = Value(kind, asm.keep(listed, 0, i.MORE, asm.constant(i.DONE)), is_list=True)
    found = phrase(c, node, hint)
    if isinstance(found, Wanted) and not found.attribute:
        liked = narrowed(c, options, one_of(c, as_list(c, candidates(c, found.description, hint, options))))
        liked = best(c, liked, found.description.rankings)
    else:
        liked = narrowed(c, options, one_of(c, select(c, node, hint)))
    _decide(c, liked.at, no)


@form(
    "advice",
    f"(decline | pass | stop | accept | (do not | never | always) {'/'.join(_VERBS)}) [, if/unless "
    f"{{condition}}] [, otherwise , {{other:advice}}]",
    example='Bot "Hoarder":\n  Never play unless you have 5 cards.',
    cost=3,
)
def decline(c: Translator, n: Node) -> None:
    """Says no to a “may”, or ends a group. “Accept” and “always” say yes."""
    asm = c.asm
    with asm.skippable() as no:
        check_condition(c, n, no)
        test = i.MORE if n.says("accept", "always") else i.AT_MOST
        _decide(c, asm.keep(_options(c, n, (), no), 0, test, asm.constant(i.DONE)), no)
    if n.get("other"):
        c.translate(n["other"])


@form(
    "advice",
    "if/unless {condition} , {advice} [, otherwise , {other:advice}]",
    "with (a {chance} chance | a chance of {chance}) , {advice}",
    "otherwise , {advice}",
    example='Bot "Moody":\n  The temper is 30%.\n  With a chance of the temper, play the highest '
    "card.\n  If you have 3 coins:\n    Play the lowest card.",
    cost=1,
)
def advice_if(c: Translator, n: Node) -> None:
    """Advice that applies only sometimes."""
    asm = c.asm
    with asm.skippable() as no:
        check_condition(c, n, no)
        if chance := n.get("chance"):
            asm.jump_if(asm.random(asm.constant(i.MILLION)), i.AT_LEAST, c.translate(chance), no)
        c.translate(n["advice"])
    if n.get("other"):
        c.translate(n["other"])


@form("advice", "{advice_lines}", cost=1)
def advice_block(c: Translator, n: Node) -> None:
    for line in c.sentence.children:
        if line.node and line.node.category == "advice":
            with c.reporting(line), c.using(recent=[]):
                c.translate(line.node)
