"""Winning and the end

A sentence that names winners ends the game at once. All whom it picks win together, tied players included.
"""

from playtest_engine.language.forms.turns import need_turns
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.attributes import members, new_list
from playtest_engine.language.translation.events import before, happening
from playtest_engine.language.translation.flow import add_winners, check_players_left, stop
from playtest_engine.language.translation.rule_queue import others_waiting
from playtest_engine.language.translation.selections import players
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.turn_order import OUT, OUT_THIS_ROUND
from playtest_engine.language.translation.values import Event, Value


def _those_meant(c: Translator, n: Node) -> Value:
    """The sentence's players, and any others for whom this very rule was picked at the same moment."""
    found = new_list(c, inv.PLAYER)
    actor = c.actor(n)
    with members(c, actor) as (player, _):
        c.asm.push(found.at, player.at)
    if (
        c.entry is not None
        and c.is_whole_rule(n)
        and c.you
        and actor.at in (c.you.at, *(each.at for each in c.recent[:1]))
    ):
        with others_waiting(c) as other:
            c.asm.push_once(found.at, other.at)
    return found


@form(
    "action",
    "win [the game] [together | as a team]",
    example=("When your score is at least 100, you win.", "The player with the highest score wins."),
    cost=3,
    flags="joint",
)
def win(c: Translator, n: Node) -> None:
    """Several winners are a tie, unless they are one team, or win “as a team”."""
    winners = new_list(c, inv.PLAYER)
    with members(c, _those_meant(c, n)) as (player, loop):
        before(c, Event("win", player), loop.next)
        c.asm.push(winners.at, player.at)
    with c.asm.only_if(winners.at, i.MORE, i.ZERO):
        add_winners(c, winners)
        if n.says("team", "together"):
            c.asm.put(i.ONE_SIDE, 1)
        stop(c, "won")


@form("action", "lose [the game]", example="When you have 12 cards, you lose.", cost=3, flags="joint")
def lose_game(c: Translator, n: Node) -> None:
    """The player is out. If only one player or team is left, they win. If everyone loses, nobody wins."""
    _put_out(c, _those_meant(c, n), OUT, "{0} loses.")
    with c.asm.only_if(players(c).at, i.EQUAL, i.ZERO):
        stop(c, "won")
    check_players_left(c, last_one_wins=True)


@form(
    "action",
    "is (out | eliminated | knocked out) [of the game]",
    "drop out [of the game]",
    "(is | drop | sit) out [of | for] [the rest of] this/the round",
    example=("Each player who has 12 cards is out.", "You are out of this round."),
    cost=3,
    flags="joint",
)
def drop_out(c: Translator, n: Node) -> None:
    """A player who is out has no more turns. The game goes on, unless “The last player left wins.”"""
    if n.says("round"):
        _put_out(c, c.actor(n), OUT_THIS_ROUND, "{0} is out of this round.")
    else:
        _put_out(c, _those_meant(c, n), OUT, "{0} is out.")
        check_players_left(c, last_one_wins=False)


def _put_out(c: Translator, who: Value, how: int, told: str) -> None:
    asm, out = c.asm, c.layout.by_player("out")
    with members(c, who) as (player, loop):
        asm.jump_if(asm.load(out, player.at), i.EQUAL, asm.constant(OUT), loop.next)
        with happening(c, Event("out" if how == OUT else "", player)):
            asm.store(out, player.at, asm.constant(how))
            c.say(told, player, kind="out")


@form(
    "simple_sentence",
    "the game (ends | is over)",
    "end the game",
    example="When the deck runs out, the game ends.",
    cost=0,
)
def end_game(c: Translator, n: Node) -> None:
    """“At the end of the game:” happens, and then “Who wins:” names the winners."""
    c.count_run()
    stop(c, "game ends")


@form(
    "simple_sentence",
    "(the game | it) (is | ends in) a draw/tie",
    "nobody wins",
    example="If no space is empty, the game is a draw.",
    cost=0,
)
def drawn_game(c: Translator, n: Node) -> None:
    """A draw is a tie among all who are still in. If nobody wins, the game is finished with no winner."""
    c.count_run()
    if not n.says("nobody"):
        add_winners(c, players(c))
        c.asm.copy(i.ONE_SIDE, i.ZERO)
    stop(c, "won")


@form(
    "simple_sentence",
    "the game ends (at the end of | after) this/the round",
    "this is the last/final round",
    "(everyone else | each/every other player) gets/has/takes (a | 1) last/final turn",
    example=(
        "When a player has 6 cards, the game ends after this round.",
        "When you play a King, everyone else gets one last turn.",
    ),
    cost=0,
)
def last_round(c: Translator, n: Node) -> None:
    """The game goes on to the end of the round, or until the turn would come back to you."""
    c.count_run()
    if n.says("turn"):
        need_turns(c, n)
    cell = c.layout.cell("closer" if n.says("turn") else "last round")
    with c.asm.only_if(cell, i.EQUAL, i.ZERO):
        c.asm.copy(cell, c.actor(n).at if n.says("turn") else c.asm.constant(1))
        c.say("Everyone else gets one last turn." if n.says("turn") else "This is the last round.")
