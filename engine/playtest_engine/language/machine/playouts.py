"""The loop that simulates games. `match_loop.py` measures a table's game in the same way."""

from playtest_engine.language.limits import MAX_ENDLESS_GAMES
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.machine.bots import BOT_WIDTH, choose
from playtest_engine.language.machine.interpreter import (
    Cells,
    answer,
    copy_cells,
    decision_kind,
    first_due,
    is_composing,
    options_of,
    proceed,
    run_aside,
    seed_chance,
)
from playtest_engine.rows import FIRST_COUNTER, ONE_SIDE, Column

# Plain integers, since Numba is slow to compile enum members.
_LENGTH, _FINISHED, _WINNERS, _SCORE, _MOVES, _CHOICES, _FORCED = map(int, list(Column)[:7])
_LEAD_CHANGES, _HALF_TIME, _WAITED, _WAITS = map(int, list(Column)[7:])


def simulate(
    code: Cells,
    start: Cells,
    m: Cells,
    bots: Cells,
    seed: int,
    first: int,
    rotate: int,
    world: Cells,
    tree: Cells,
    counters: Cells,
    rows: Cells,
    leaders: Cells,
    decided: Cells,
    trace: Cells,
) -> tuple[int, int]:
    """Fills `rows`, and `trace` as far as it has room. Gives the games played, and the picks made in them."""
    seats, picks, endless = start[i.PLAYERS], 0, 0
    for g in range(len(rows)):
        copy_cells(m, 0, start, 0, start[i.STACK])
        seed_chance(m, seed, first + g, 0)
        proceed(code, m, m[i.START_ENTRY])
        moves = choices = forced = lead_changes = looked = 0
        now = together = waited = waits = 0
        for seat in range(1, seats + 1):
            decided[seat] = 0
        leader, player = -1, first_due(m)
        while player != 0:
            length, began = m[i.LENGTH], picks
            if together >> player & 1 == 0:
                now, together = now + 1, 0
                for seat in range(player, seats + 1):
                    if m[i.PENDING + seat] != 0:
                        together |= 1 << seat
            together ^= 1 << player
            legal = m[options_of(code, m, player)] if decision_kind(code, m, player) < 0 else 1
            bot = BOT_WIDTH * ((player - 1 + rotate * (first + g)) % seats)
            while picks == began or is_composing(code, m, player):
                pick = choose(code, m, player, bots, bot, world, tree)
                if 3 * picks < len(trace):
                    trace[3 * picks], trace[3 * picks + 1], trace[3 * picks + 2] = player - 1, pick, moves
                answer(code, m, player, pick)
                picks += 1
            moves, choices = moves + 1, choices + legal
            if legal == 1 and picks == began + 1:
                forced += 1
            else:
                wait = now - decided[player] - 1
                if wait >= (1 if decided[player] else seats):
                    waited, waits = waited + wait, waits + 1
                decided[player] = now
            player = first_due(m)
            if seats > 1 and (m[i.LENGTH] > length or player == 0):
                ahead = sole_leader(code, m)
                if ahead >= 0:
                    lead_changes, leader = lead_changes + (leader >= 0 and ahead != leader), ahead
                leaders[looked], looked = ahead, looked + 1
        run_aside(code, m, m[i.STANDING_ENTRY])
        for seat in range(1, seats + 1):
            if now - decided[seat] >= seats:
                waited, waits = waited + now - decided[seat], waits + 1
        rows[g, _WAITED], rows[g, _WAITS] = waited, waits
        rows[g, _LENGTH], rows[g, _FINISHED] = m[i.LENGTH], m[i.FINISHED]
        rows[g, _WINNERS] = m[i.WINNERS] | (ONE_SIDE if m[i.ONE_SIDE] != 0 else 0)
        rows[g, _SCORE] = m[i.STANDINGS + 1]
        rows[g, _MOVES], rows[g, _CHOICES], rows[g, _FORCED] = moves, choices, forced
        rows[g, _LEAD_CHANGES] = lead_changes
        rows[g, _HALF_TIME] = leaders[looked // 2 - 1] if looked > 1 else -1
        for k in range(len(counters)):
            rows[g, FIRST_COUNTER + k] = m[counters[k]]
        endless += m[i.ENDLESS]
        if endless == MAX_ENDLESS_GAMES:
            return g + 1, picks
    return len(rows), picks


def sole_leader(code: Cells, m: Cells) -> int:
    run_aside(code, m, m[i.STANDING_ENTRY])
    leader, best = 0, m[i.STANDINGS + 1]
    for seat in range(1, m[i.PLAYERS]):
        standing = m[i.STANDINGS + 1 + seat]
        if standing >= best:
            leader, best = seat if standing > best else -1, standing
    return leader
