"""The set-up of Color Collector: the scramble, the goal cards and the first turn."""

from playtest_engine.games.color_collector.counters import Happening
from playtest_engine.games.color_collector.loops import (
    NO_COLOR,
    count,
    first_color,
    of_each,
    one,
    random_loop,
)
from playtest_engine.games.color_collector.options import GoalDrawn, Goals, Rules, Setup
from playtest_engine.games.color_collector.state import Phase, State
from playtest_engine.kit.dice import roll
from playtest_engine.kit.piles import Pile, add, cards, take_random
from playtest_engine.kit.state import EVERYONE, NOBODY, emit, emit_private, only


def setup(s: State, r: Rules) -> None:
    s.open.box = of_each(r.colors, r.players)
    s.open.active = s.open.partner = s.open.offerer = NOBODY
    for seat in range(r.players):
        s.seats[seat].goal = NO_COLOR
    if r.setup == Setup.DEALT:
        for seat in range(r.players):
            for _ in range(r.colors):
                take_from_box(s, seat, random_loop(s.open.box, s.dice))
    elif r.goal_drawn == GoalDrawn.BEFORE:
        draw_goals(s, r)
    continue_scramble(s, r)


def serve_picks(s: State, r: Rules) -> None:
    waiting, too_late = Pile(), Pile()
    for seat in range(r.players):
        add(waiting, seat)
    while waiting.size > 0:
        seat = take_random(waiting, s.dice)
        color = first_color(s.seats[seat].asking)
        if count(s.open.box, color) > 0:
            grab(s, seat, color)
        else:
            add(too_late, seat)
    for seat in cards(too_late):
        grab(s, seat, random_loop(s.open.box, s.dice))
    s.open.picks_made += 1
    continue_scramble(s, r)


def grab(s: State, seat: int, color: int) -> None:
    take_from_box(s, seat, color)
    emit_private(s, only(seat), Happening.GRAB, seat, color, first_color(s.seats[seat].asking))
    s.seats[seat].asking = 0


def take_from_box(s: State, seat: int, color: int) -> None:
    s.open.box -= one(color)
    s.seats[seat].hand += one(color)


def continue_scramble(s: State, r: Rules) -> None:
    if s.open.box != 0:
        s.due = only(r.players) - 1
        return
    if s.seats[0].goal == NO_COLOR:
        draw_goals(s, r)
    for seat in range(r.players):
        check_win(s, r, seat)
    if s.winners == 0:
        s.open.first = roll(s.dice, r.players)
        start_turn(s, r)


def draw_goals(s: State, r: Rules) -> None:
    left = of_each(r.colors, 1)
    for seat in range(r.players):
        goal = s.seats[seat].goal = random_loop(left, s.dice)
        left -= one(goal)
        emit_private(s, EVERYONE if r.goals == Goals.PUBLIC else only(seat), Happening.GOAL, seat, goal)


def check_win(s: State, r: Rules, seat: int) -> None:
    player = s.seats[seat]
    if count(player.hand, player.goal) >= r.players - r.spare:
        s.winners |= only(seat)
        emit(s, Happening.WIN, seat, player.goal, s.length)


def start_turn(s: State, r: Rules) -> None:
    table = s.open
    table.phase, table.declined = Phase.PARTNER, 0
    table.active = (table.first + s.length) % r.players
    table.partner = table.offerer = NOBODY
    s.length += 1
    s.due = only(table.active)
