"""The bots of Color Collector: one trader, with a different habit for each."""

from playtest_engine.games.color_collector.knowledge import Knowledge
from playtest_engine.games.color_collector.loops import (
    NO_COLOR,
    count,
    first_color,
    one,
    random_loop,
    shared,
    size,
    without,
)
from playtest_engine.games.color_collector.options import Goals, Rules
from playtest_engine.games.color_collector.state import (
    ACCEPT,
    ASK,
    DECLINE,
    GIVE,
    OBJECT,
    PARTNER,
    TAKE,
    Phase,
    other_side,
)
from playtest_engine.kit.dice import happens, roll
from playtest_engine.kit.state import Actions, BotState, allowed, any_of

HONEST, HIDES, BLOCKS, SWITCHES = range(4)


class Trader(BotState):
    attention: float
    gives: int
    asks: int
    """With `gives`, the offer or handover that it is composing."""


def open(k: Knowledge, r: Rules, legal: Actions, bot_state: Trader) -> int:
    """Asks straight for its goal color, goes back to those who took it, and gives up anything else."""
    return _trade(k, r, legal, bot_state, HONEST)


def secretive(k: Knowledge, r: Rules, legal: Actions, bot_state: Trader) -> int:
    """Asks for a decoy color as often as for its goal."""
    return _trade(k, r, legal, bot_state, HIDES)


def blocker(k: Knowledge, r: Rules, legal: Actions, bot_state: Trader) -> int:
    """Works out the others' goals from what they ask for, and keeps back a loop of each."""
    return _trade(k, r, legal, bot_state, BLOCKS)


def trickster(k: Knowledge, r: Rules, legal: Actions, bot_state: Trader) -> int:
    """Agrees to a trade, then puts forward other loops in place of those that would help its partner."""
    return _trade(k, r, legal, bot_state, SWITCHES)


def _trade(k: Knowledge, r: Rules, legal: Actions, bot_state: Trader, habit: int) -> int:
    me, phase = k.seats[k.seat], k.open.phase
    if phase == Phase.SCRAMBLE or phase == Phase.NAME:
        wanted = me.goal != NO_COLOR and (phase == Phase.NAME or count(k.open.box, me.goal) > 0)
        return ASK + me.goal if wanted else any_of(legal, bot_state.dice)
    if phase == Phase.PARTNER:
        return _likeliest_holder(k, legal, bot_state)
    other = other_side(k.open, k.seat)
    if phase == Phase.INSPECT:
        shown, agreed = k.seats[other].giving, k.open.owed[other]
        is_worse = shown != agreed and count(shown, me.goal) <= count(agreed, me.goal)
        return OBJECT if is_worse and happens(bot_state.dice, bot_state.attention) else TAKE
    spare = _spare_loops(k, r, habit)
    if phase == Phase.ANSWER:
        asked = k.open.owed[k.seat]
        return ACCEPT if shared(spare, asked) == asked else DECLINE
    if phase == Phase.SWAP:
        return legal.ids[0] if legal.size == 1 else GIVE + random_loop(spare, bot_state.dice)
    if me.giving == 0:
        if phase == Phase.OFFER:
            _plan_offer(k, r, bot_state, habit, spare)
        else:
            _plan_handover(k, r, bot_state, habit, spare)
    if me.giving != bot_state.gives:
        return GIVE + first_color(bot_state.gives - me.giving)
    return ASK + first_color(bot_state.asks - me.asking)


def _likeliest_holder(k: Knowledge, legal: Actions, bot_state: Trader) -> int:
    me = k.seats[k.seat]
    best, best_hope = legal.ids[0], -1
    for action in allowed(legal):
        seat = action - PARTNER
        last_met = k.open.last_met[k.seat][seat]
        turns_apart = k.length - last_met if last_met > 0 else k.length + 10
        # Fine-grained luck, so that ties do not favour the lowest seat.
        hope = 1000 * (12 * count(me.believed[seat], me.goal) + turns_apart) + roll(bot_state.dice, 4000)
        if hope > best_hope:
            best, best_hope = action, hope
    return best


def _suspected_goal(k: Knowledge, r: Rules, seat: int) -> int:
    goal, most = k.seats[seat].goal, 0
    if goal == NO_COLOR:
        for color in range(r.colors):
            if k.open.asked[seat][color] > most and color != k.seats[k.seat].goal:
                goal, most = color, k.open.asked[seat][color]
    return goal


def _looks_close(k: Knowledge, r: Rules, seat: int, goal: int) -> bool:
    collected = count(k.seats[k.seat].believed[seat], goal)
    return r.goals == Goals.PUBLIC or k.open.asked[seat][goal] > 1 or collected > 1


def _spare_loops(k: Knowledge, r: Rules, habit: int) -> int:
    """The loops that it is willing to part with. There is always one, since it has not won."""
    me = k.seats[k.seat]
    spare = me.hand - count(me.hand, me.goal) * one(me.goal)
    if habit == BLOCKS:
        # It cannot always block everyone. Going clockwise from itself favours no seat number.
        for step in range(1, r.players):
            seat = (k.seat + step) % r.players
            goal = _suspected_goal(k, r, seat)
            if goal != NO_COLOR and _looks_close(k, r, seat, goal):
                rest = without(spare, (r.spare + 1) * one(goal))
                spare = rest if rest != 0 else spare
    return spare if spare != 0 else me.hand


def _plan_offer(k: Knowledge, r: Rules, bot_state: Trader, habit: int, spare: int) -> None:
    me, other = k.seats[k.seat], other_side(k.open, k.seat)
    most = min(r.max_trade, size(spare))
    missing = r.players - count(me.hand, me.goal)
    hoped = max(count(me.believed[other], me.goal), 1 + roll(bot_state.dice, 2)) if k.open.declined < 2 else 1
    bot_state.asks = min(hoped, missing, most) * one(me.goal)
    if habit == HIDES:
        decoy = (me.goal + 1 + (k.seat + k.open.first) % (r.colors - 1)) % r.colors
        others = spare - count(spare, decoy) * one(decoy)
        if size(others) > 1 and most > 1 and k.open.declined < 2:
            bot_state.asks, spare = one(me.goal) + one(decoy), others
        elif others != 0 and happens(bot_state.dice, 0.3):
            bot_state.asks, spare = one(decoy), others
    bait = _suspected_goal(k, r, other)
    bot_state.gives = 0
    for _ in range(size(bot_state.asks)):
        left = spare - bot_state.gives
        bot_state.gives += one(
            bait if bait != NO_COLOR and count(left, bait) > 0 else random_loop(left, bot_state.dice)
        )


def _plan_handover(k: Knowledge, r: Rules, bot_state: Trader, habit: int, spare: int) -> None:
    bot_state.gives = k.open.owed[k.seat]
    helpful = _suspected_goal(k, r, other_side(k.open, k.seat))
    if habit == SWITCHES and helpful != NO_COLOR:
        stand_ins = without(spare - count(spare, helpful) * one(helpful), bot_state.gives)
        while stand_ins != 0 and count(bot_state.gives, helpful) > 0:
            loop = one(random_loop(stand_ins, bot_state.dice))
            bot_state.gives += loop - one(helpful)
            stand_ins -= loop
