"""A turn of Color Collector: partner, offers, and a handover or a forced swap."""

from playtest_engine.games.color_collector.counters import Happening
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
from playtest_engine.games.color_collector.opening import check_win, serve_picks, start_turn
from playtest_engine.games.color_collector.options import Forced, Handover, Rules
from playtest_engine.games.color_collector.state import (
    ACCEPT,
    ASK,
    DECLINE,
    GIVE,
    OBJECT,
    PARTNER,
    TAKE,
    Phase,
    Private,
    State,
    other_side,
)
from playtest_engine.kit.state import Actions, allow, emit, emit_private, only


def list_actions(s: State, r: Rules, seat: int, legal: Actions) -> None:
    table, me = s.open, s.seats[seat]
    if table.phase == Phase.SCRAMBLE:
        allow_colors(legal, r, ASK, table.box)
    elif table.phase == Phase.PARTNER:
        for other in range(r.players):
            if other != seat:
                allow(legal, PARTNER + other)
    elif table.phase == Phase.OFFER:
        list_offer_steps(me, r, legal)
    elif table.phase == Phase.ANSWER:
        if shared(me.hand, table.owed[seat]) == table.owed[seat]:
            allow(legal, ACCEPT)
        allow(legal, DECLINE)
    elif table.phase == Phase.INSPECT:
        allow(legal, TAKE)
        allow(legal, OBJECT)
    elif table.phase == Phase.NAME:
        for color in range(r.colors):
            allow(legal, ASK + color)
    else:
        named = shared(me.hand, s.seats[other_side(table, seat)].asking)
        allow_colors(legal, r, GIVE, named if named != 0 else me.hand - me.giving)


def allow_colors(legal: Actions, r: Rules, action: int, loops: int) -> None:
    for color in range(r.colors):
        if count(loops, color) > 0:
            allow(legal, action + color)


def list_offer_steps(me: Private, r: Rules, legal: Actions) -> None:
    free_colors = 0
    for color in range(r.colors):
        free_colors += count(me.giving, color) == 0
    for color in range(r.colors):
        on_offer = count(me.giving, color)
        has_room = me.asking == 0 and size(me.giving) < r.max_trade
        # Some color must be left to ask for.
        if has_room and count(me.hand, color) > on_offer and (on_offer > 0 or free_colors > 1):
            allow(legal, GIVE + color)
        if me.giving != 0 and on_offer == 0:
            allow(legal, ASK + color)


def apply(s: State, r: Rules, seat: int, action: int) -> None:
    table, me = s.open, s.seats[seat]
    if action < ASK:
        me.giving += one(action - GIVE)
    elif action < PARTNER:
        me.asking += one(action - ASK)
    me.objects = action == OBJECT
    s.composing = (table.phase == Phase.OFFER and size(me.asking) < size(me.giving)) or (
        table.phase == Phase.HANDOVER and size(me.giving) < size(table.owed[seat])
    )
    if not s.composing:
        s.due &= ~only(seat)
    if s.due == 0:
        end_phase(s, r, seat, action)


def standing(s: State, r: Rules, seat: int) -> float:
    me = s.seats[seat]
    return 0.0 if me.goal == NO_COLOR else float(count(me.hand, me.goal))


def end_phase(s: State, r: Rules, seat: int, action: int) -> None:
    phase = s.open.phase
    if phase == Phase.SCRAMBLE:
        serve_picks(s, r)
    elif phase == Phase.PARTNER:
        name_partner(s, seat, action - PARTNER)
        next_offer(s, r, seat)
    elif phase == Phase.OFFER:
        make_offer(s, r, seat)
    elif action == DECLINE:
        emit(s, Happening.DECLINE, seat)
        s.open.declined += 1
        next_offer(s, r, seat)
    elif action == ACCEPT:
        emit(s, Happening.ACCEPT, seat)
        if r.handover == Handover.PLAYERS_CHECK:
            ask_both(s, Phase.HANDOVER)
    elif phase == Phase.HANDOVER:
        ask_both(s, Phase.INSPECT)
    elif phase == Phase.NAME:
        for side in (s.open.active, s.open.partner):
            emit_private(s, both(s), Happening.NAME, side, first_color(s.seats[side].asking))
        ask_both(s, Phase.SWAP)
    if s.due == 0 and phase != Phase.SCRAMBLE:
        end_turn(s, r)


def both(s: State) -> int:
    return only(s.open.active) | only(s.open.partner)


def ask_both(s: State, phase: int) -> None:
    s.open.phase, s.due = phase, both(s)


def name_partner(s: State, seat: int, partner: int) -> None:
    s.open.partner = partner
    s.open.last_met[seat][partner] = s.open.last_met[partner][seat] = s.length
    emit(s, Happening.PARTNER, seat, partner, s.length)


def next_offer(s: State, r: Rules, seat: int) -> None:
    table = s.open
    table.owed[table.active] = table.owed[table.partner] = 0
    if table.declined < r.max_offers:
        table.phase, table.offerer, s.due = Phase.OFFER, seat, only(seat)
        return
    emit(s, Happening.MUST_SWAP, table.active, table.partner)
    if r.forced == Forced.BLIND:
        table.phase = Phase.SWAP
        for side in (table.active, table.partner):
            s.seats[side].giving = one(random_loop(s.seats[side].hand, s.dice))
    else:
        ask_both(s, Phase.NAME if r.forced == Forced.NAMED else Phase.SWAP)


def make_offer(s: State, r: Rules, seat: int) -> None:
    table, me, other = s.open, s.seats[seat], other_side(s.open, seat)
    table.owed[seat], table.owed[other] = me.giving, me.asking
    for color in range(r.colors):
        table.asked[seat][color] += count(me.asking, color) > 0
    emit(s, Happening.OFFER, seat, other, me.giving, me.asking)
    me.giving = me.asking = 0
    table.phase, s.due = Phase.ANSWER, only(other)


def end_turn(s: State, r: Rules) -> None:
    table = s.open
    if table.phase == Phase.SWAP:
        emit(s, Happening.SWAP, table.active, table.partner)
    else:
        settle_handover(s, r)
    for giver in (table.active, table.partner):
        hand_over(s, r, giver, other_side(table, giver))
    for seat in (table.active, table.partner):
        player = s.seats[seat]
        player.giving = player.asking = table.owed[seat] = 0
        player.objects = False
        check_win(s, r, seat)
    if s.winners == 0 and s.length < r.max_turns:
        start_turn(s, r)


def settle_handover(s: State, r: Rules) -> None:
    table = s.open
    objection = s.seats[table.active].objects or s.seats[table.partner].objects
    for seat in (table.active, table.partner):
        player = s.seats[seat]
        if table.phase == Phase.INSPECT and player.giving != table.owed[seat]:
            emit_private(
                s, only(seat), Happening.SWITCH, seat, player.giving, table.owed[seat], not objection
            )
        if objection or r.handover == Handover.REFEREED:
            player.giving = table.owed[seat]
    emit(s, Happening.TRADE, table.active, table.partner, objection)


def hand_over(s: State, r: Rules, giver: int, taker: int) -> None:
    loops = s.seats[giver].giving
    s.seats[giver].hand -= loops
    s.seats[taker].hand += loops
    emit_private(s, both(s), Happening.RECEIVE, taker, giver, loops)
    for witness in range(r.players):
        # The others know only what was agreed.
        noted = loops if witness == giver or witness == taker else s.open.owed[giver]
        believed = s.seats[witness].believed
        believed[giver] = without(believed[giver], noted)
        believed[taker] += noted
        if size(believed[taker]) > r.colors:
            believed[taker] = noted


def components(s: State, r: Rules) -> tuple[int, bool]:
    """All the loops, and whether the hands are of one size."""
    hands = [player.hand for player in s.seats[: r.players]]
    return s.open.box + sum(hands), len(set(map(size, hands))) == 1
