"""What a seat knows, and a guess at the rest."""

from typing import Annotated

from playtest_engine.games.color_collector.loops import NO_COLOR, of_each, one, random_loop, size, without
from playtest_engine.games.color_collector.options import Forced, Goals, Rules
from playtest_engine.games.color_collector.state import SEATS, Open, Phase, Private, State, other_side
from playtest_engine.kit.dice import roll
from playtest_engine.kit.records import copy_into
from playtest_engine.kit.state import BaseKnowledge, among, sees


class Knowledge(BaseKnowledge):
    open: Open
    seats: Annotated[list[Private], SEATS]
    """Zero where unknown, or NO_COLOR for a goal."""


def observe(s: State, r: Rules, k: Knowledge) -> None:
    table = s.open
    copy_into(k.open, table)
    for seat in range(r.players):
        if sees(k.seat, seat):
            copy_into(k.seats[seat], s.seats[seat])
        else:
            k.seats[seat].goal = s.seats[seat].goal if r.goals == Goals.PUBLIC else NO_COLOR
    if k.seat >= 0 and (k.seat == table.active or k.seat == table.partner):
        other = other_side(table, k.seat)
        if table.phase == Phase.INSPECT:
            k.seats[other].giving = s.seats[other].giving
        elif table.phase == Phase.SWAP:
            k.seats[other].asking = s.seats[other].asking


def redeal(s: State, r: Rules, k: Knowledge) -> None:
    copy_into(s.open, k.open)
    for seat in range(r.players):
        copy_into(s.seats[seat], k.seats[seat])
    _guess_goals(s, r, k)
    _guess_hands(s, r, k)
    for seat in range(r.players):
        if seat != k.seat:
            _guess_face_down_choice(s, r, seat)


def _guess_goals(s: State, r: Rules, k: Knowledge) -> None:
    mine = k.seats[k.seat].goal
    if mine != NO_COLOR and r.goals == Goals.SECRET:
        left = of_each(r.colors, 1) - one(mine)
        for seat in range(r.players):
            if seat != k.seat:
                s.seats[seat].goal = random_loop(left, s.dice)
                left -= one(s.seats[seat].goal)


def _guess_hands(s: State, r: Rules, k: Knowledge) -> None:
    table, mine = k.open, k.seats[k.seat].hand
    unseen = of_each(r.colors, r.players) - table.box - mine
    agreed = table.phase == Phase.HANDOVER or table.phase == Phase.INSPECT
    for seat in range(r.players):
        if seat != k.seat:
            promised = table.owed[seat] if agreed or seat == table.offerer else 0
            s.seats[seat].hand = promised + without(k.seats[seat].giving, promised)
            unseen -= s.seats[seat].hand
    for seat in range(r.players):
        for _ in range(size(mine) - size(s.seats[seat].hand)):
            loop = one(random_loop(unseen, s.dice))
            s.seats[seat].hand += loop
            unseen -= loop


def _guess_face_down_choice(s: State, r: Rules, seat: int) -> None:
    table, player = s.open, s.seats[seat]
    has_chosen = not among(s.due, seat)
    if table.phase == Phase.SCRAMBLE:
        if has_chosen and table.box != 0:
            player.asking = one(random_loop(table.box, s.dice))
    elif seat == table.active or seat == table.partner:
        has_named = (table.phase == Phase.NAME and has_chosen) or table.phase == Phase.SWAP
        if r.forced == Forced.NAMED and has_named and player.asking == 0:
            player.asking = one(roll(s.dice, r.colors))
        if table.phase == Phase.SWAP and has_chosen:
            player.giving = one(random_loop(player.hand, s.dice))
        elif player.giving == 0 and (
            table.phase == Phase.INSPECT or (table.phase == Phase.HANDOVER and has_chosen)
        ):
            player.giving = table.owed[seat]
