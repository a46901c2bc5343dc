"""Turns and rounds

Seat 1 starts. Length is counted in turns, extra ones included, or in rounds if the game has no “On your
turn:”.
"""

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.attributes import new_list
from playtest_engine.language.translation.comparisons import best
from playtest_engine.language.translation.flow import has_turns, one_turn_each
from playtest_engine.language.translation.picks import pick_one
from playtest_engine.language.translation.selections import number, one, players
from playtest_engine.language.translation.translator import TURN, Translator, period_of
from playtest_engine.language.translation.turn_order import go_next, ring, set_order
from playtest_engine.language.translation.values import Mistake, Value


def need_turns(c: Translator, n: Node) -> None:
    if not has_turns(c):
        raise Mistake(n, "This game has no turns. Add “On your turn:”, or speak of rounds instead.")


@form(
    "simple_sentence",
    "(each player | everyone) takes (a | 1) turn [, starting with {things}]",
    example="Each round:\n  Each player takes a turn, starting with the dealer.",
    cost=0,
)
def take_a_turn(c: Translator, n: Node) -> None:
    """Under “Each round:”, says where in the round the turns come. Without it they come last."""
    _start_turns(c, n)
    one_turn_each(c)


@form(
    "simple_sentence",
    "[[the] players] take turns [, starting with {things}] , until {condition}",
    example="Each round:\n  Take turns until the number of cards played this round is at least 3.",
    cost=0,
)
def take_turns(c: Translator, n: Node) -> None:
    """Under “Each round:”. The condition is tested before each turn. It also ends when all are out of the
    round, or when a sentence says “End the round”."""
    _start_turns(c, n)
    one_turn_each(c, n["condition"], endless=True)


@form("simple_sentence", "[[the] players] take turns [, starting with {things}]", cost=1)
def take_turns_on(c: Translator, n: Node) -> None:
    _start_turns(c, n)
    one_turn_each(c, endless=True)


def _start_turns(c: Translator, n: Node) -> None:
    need_turns(c, n)
    if c.place != "main" or c.together or c.is_interrupting:
        raise Mistake(n, "Turns can be taken only under “Each round:” or “Set-up:”.")
    c.count_run()
    if n.get("things"):
        go_next(c, one(c, n["things"], inv.PLAYER))


@form(
    "simple_sentence",
    "(play | the round/trick) goes round/around [the table] (again | once more | 1 more time)",
    example="When you play a 9, play goes round the table once more.",
    cost=0,
)
def round_again(c: Translator, n: Node) -> None:
    """Each player has one more turn before this round ends."""
    need_turns(c, n)
    c.count_run()
    c.asm.add(c.layout.cell("seats passed"), -c.inventory.players)
    c.say("Play will go round the table once more.")


@form(
    "action",
    "end (your | their | the | this) turn/round",
    example=("If the die shows 1, end your turn.", "When a player plays a King, end the round."),
    cost=1,
)
def end_period(c: Translator, n: Node) -> None:
    """The rest of it is skipped. “At the end of …” still happens."""
    period = period_of(n)
    if period == TURN:
        need_turns(c, n)
    if c.together:
        raise Mistake(
            n, f"The {period} cannot end inside “Everyone at once”. End it in a sentence after the block."
        )
    c.asm.jump_if(c.layout.cell(f"in {period}"), i.UNEQUAL, i.ZERO, c.label_of(f"{period} cut short"))


@form("simple_sentence", "(the | your | their | this) turn/round (ends | is over)", cost=0)
def period_ends(c: Translator, n: Node) -> None:
    c.count_run()
    end_period(c, n)


@form(
    "action",
    "(take | get | have) (another | an extra | {count:numeral} extra/more) turn",
    "go/play again",
    "(miss | skip | lose) (a | {count:numeral} | your/their [next] [{count:numeral}]) turn",
    "is skipped",
    "skip {things} ['s [next] turn]",
    example=("When you roll a 6, take another turn.", "The next player misses a turn."),
    cost=1,
)
def owe_turns(c: Translator, n: Node) -> None:
    """Extra and missed turns are owed. They add up, cancel each other, and apply after this turn."""
    need_turns(c, n)
    asm, owed = c.asm, c.layout.by_player("owed")
    player = pick_one(c, n["things"], "choose", inv.PLAYER) if n.get("things") else c.actor(n)
    is_missed = n.says("miss", "skip", "lose", "skipped")
    count = number(c, n.get("count") or 1)
    asm.store(
        owed, player.at, asm.calculate(i.SUBTRACT if is_missed else i.ADD, asm.load(owed, player.at), count)
    )
    c.say("{0} will miss a turn." if is_missed else "{0} gets another turn.", player)


@form(
    "action",
    "go/play next/first",
    "start [the next round]",
    "lead next",
    "take the next turn",
    example=("The player with the most coins goes next.", "A random player goes first."),
    cost=1,
)
def goes_next(c: Translator, n: Node) -> None:
    """Has the next turn, and play carries on from there."""
    need_turns(c, n)
    go_next(c, c.actor(n))
    c.say("{0} goes next.", c.actor(n))


@form(
    "action",
    "reverse [the (order | direction) [of play] | direction | play]",
    "change/switch/flip [the] direction [of play]",
    example="When a player plays an Ace, reverse the order of play.",
    cost=1,
)
def reverse(c: Translator, n: Node) -> None:
    """“The next player” is then the one on the other side."""
    asm, size = c.asm, c.inventory.players + 1
    after, before, spare = ring(c), ring(c, forward=False), asm.temp(size)
    for to, source in ((spare, after), (after, before), (before, spare)):
        asm.block(to, source, size)
    c.say("The order of play is reversed.")


@form(
    "simple_sentence",
    "(the order/direction [of play] | play) (reverses | is reversed | changes direction)",
    cost=0,
)
def play_reverses(c: Translator, n: Node) -> None:
    c.count_run()
    reverse(c, n)


@form(
    "simple_sentence",
    "the order of play is (random | by [the] {rankings} | by roll)",
    "roll for the order of play",
    example=("Roll for the order of play.", "The order of play is by the fewest coins."),
    cost=0,
)
def order_of_play(c: Translator, n: Node) -> None:
    """Puts the players in a new order, from the one who goes next. Ties are settled by lot, as by a
    roll-off."""
    asm = c.asm
    c.count_run()
    rest = Value(inv.PLAYER, asm.copied(players(c, with_those_out=True).at), is_list=True)
    ordered = new_list(c, inv.PLAYER)
    with asm.times(asm.constant(c.inventory.players)):
        leaders = best(c, rest, tuple(n["rankings"].listed())) if n.get("rankings") else rest
        player = asm.load(rest.at + 1, asm.random(rest.at))
        if n.get("rankings"):
            with asm.only_if(leaders.at, i.MORE, i.ZERO):
                asm.emit(i.LOAD, player, leaders.at + 1, asm.random(leaders.at))
        asm.push(ordered.at, player)
        asm.keep(rest.at, 0, i.UNEQUAL, player, rest.at)
    set_order(c, ordered)
    c.say("The order of play is {0}.", ordered)
