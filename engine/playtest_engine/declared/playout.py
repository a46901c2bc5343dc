"""The loop that simulates games. `game` is bound by twin.py; match_loop.py is its uncompiled counterpart."""

from typing import Any

from playtest_engine.declared.search import first_due, observed
from playtest_engine.kit.dice import CHANCE, seed_dice
from playtest_engine.kit.records import copy_into
from playtest_engine.kit.state import NOBODY, Actions, GameState, any_of
from playtest_engine.rows import Column, lineup_place

game: Any = None
RANDOM = 0
"""The random bot's number. It looks at nothing, so no knowledge is gathered for it."""


def decide(knowledge: Any, rules: Any, legal: Any, bot_state: Any) -> Any:
    """One bot decision. Each argument is an array of one record."""
    return game.choose(knowledge[0], rules[0], legal[0], bot_state[0])


def simulate(
    options: Any,
    lineup: Any,
    bot_states: Any,
    seed: int,
    first: int,
    rotate: bool,
    rows: Any,
    counts: Any,
    leaders: Any,
    decided: Any,
    trace: Any,
) -> int:
    """Fill `rows` and `counts`, and `trace` as far as it has room. Gives the number of actions taken."""
    rules, legal, taken = options[0], Actions(), 0
    for g in range(len(rows)):
        s = game.State()
        seed_dice(s.dice, seed, first + g, CHANCE)
        for seat in range(rules.players):
            copy_into(bot_states[seat], lineup[lineup_place(seat, rules.players, first + g, rotate)])
            seed_dice(bot_states[seat].dice, seed, first + g, 1 + seat)
            decided[seat] = 0
        game.setup(s, rules)
        moves = choices = forced = lead_changes = looked = 0
        now = together = waited = waits = 0
        leader = NOBODY
        while s.due != 0:
            seat, began, length = first_due(s), taken, s.length
            if together >> seat & 1 == 0:
                now, together = now + 1, s.due
            together ^= 1 << seat
            while taken == began or s.composing:
                legal.size = 0
                game.list_actions(s, rules, seat, legal)
                if taken == began:
                    choices += legal.size
                if bot_states[seat].bot == RANDOM:
                    action = any_of(legal, bot_states[seat].dice)
                else:
                    k = game.Knowledge()
                    observed(s, rules, seat, k)
                    action = game.choose(k, rules, legal, bot_states[seat])
                game.apply(s, rules, seat, action)
                if taken < len(trace):
                    trace[taken, 0], trace[taken, 1], trace[taken, 2] = seat, action, s.composing
                taken += 1
            moves += 1
            if taken == began + 1 and legal.size == 1:
                forced += 1
            else:
                wait = now - decided[seat] - 1
                if wait >= (1 if decided[seat] else rules.players):
                    waited, waits = waited + wait, waits + 1
                decided[seat] = now
            if rules.players > 1 and (s.length > length or s.due == 0):
                ahead = _sole_leader(s, rules)
                if ahead != NOBODY:
                    lead_changes += leader != NOBODY and ahead != leader
                    leader = ahead
                leaders[looked] = ahead
                looked += 1
        for seat in range(rules.players):
            if now - decided[seat] >= rules.players:
                waited, waits = waited + now - decided[seat], waits + 1
        rows[g, Column.WAITED] = waited
        rows[g, Column.WAITS] = waits
        rows[g, Column.LENGTH] = s.length
        rows[g, Column.FINISHED] = s.winners != 0
        rows[g, Column.WINNERS] = s.winners
        rows[g, Column.SCORE] = s.score
        rows[g, Column.MOVES] = moves
        rows[g, Column.CHOICES] = choices
        rows[g, Column.FORCED] = forced
        rows[g, Column.LEAD_CHANGES] = lead_changes
        rows[g, Column.HALF_TIME_LEADER] = leaders[looked // 2 - 1] if looked > 1 else NOBODY
        copy_into(counts[g], s.counts)
    return taken


def _sole_leader(s: GameState, rules: Any) -> int:
    leader, best = 0, game.standing(s, rules, 0)
    for seat in range(1, rules.players):
        standing = game.standing(s, rules, seat)
        if standing >= best:
            leader = seat if standing > best else NOBODY
            best = standing
    return leader
