"""Runs every rulebook. These functions keep to what Numba compiles: integers, loops and indexing."""

from typing import Any, TypeAlias

from playtest_engine.kit.dice import WORD, philox
from playtest_engine.language.limits import GAME_STEPS, MAX_NUMBER, TURN_STEPS
from playtest_engine.language.machine import instructions as i

Cells: TypeAlias = Any
"""A list of integers in plain Python, and an array of them when compiled."""


def run(code: Cells, m: Cells, at: int) -> int:
    """Follows instructions from `at` until the program stops, and says why it did."""
    fuel, status = m[i.FUEL], i.EXHAUSTED
    while fuel > 0:
        fuel -= 1
        op, a, b, c = code[at], code[at + 1], code[at + 2], code[at + 3]
        at += i.WIDTH
        # In threes, the commonest first: processors predict these tests better than a table of jumps.
        if op <= i.NEXT:
            if op == i.LOAD:
                m[a] = m[b + m[c]]
            elif op == i.COPY:
                m[a] = m[b]
            else:
                place = m[c]
                if place < m[b]:
                    m[c], m[code[at - 2]] = place + 1, m[b + place + 1]
                    at = a
        elif op <= i.SWITCH:
            if op == i.IF_EQUAL:
                if m[b] == m[c]:
                    at = a
            elif op == i.IF_UNEQUAL:
                if m[b] != m[c]:
                    at = a
            else:
                m[a], at = at, m[b] + c
        elif op <= i.JUMP:
            if op == i.ADD:
                m[a] = held(m[b] + m[c])
            elif op == i.SET:
                m[a] = b
            else:
                at, m[b] = a, 0
        elif op <= i.MOVE:
            if op == i.STORE:
                m[b + m[c]] = m[a]
            elif op == i.GATHER:
                fuel -= gather(m, a, m[b], c, code[at - 2])
            else:
                fuel -= move(m, m[a], m[b], c)
        elif op <= i.PUSH:
            if op == i.KEEP:
                fuel -= keep(m, a, b, c, code[at - 2], m[code[at - 1]])
            elif op == i.IF_LESS:
                if m[b] < m[c]:
                    at = a
            else:
                size = m[a]
                if size < c:
                    m[a], m[a + size + 1] = size + 1, m[b]
        elif op <= i.WAIT:
            if op == i.IF_AT_MOST:
                if m[b] <= m[c]:
                    at = a
            elif op == i.ASK:
                m[i.PENDING + m[a]] = at - i.WIDTH
            else:
                if first_due(m) != 0:
                    status = i.WAITING
                    break
        elif op == i.SUBTRACT:
            m[a] = held(m[b] - m[c])
        elif op == i.MULTIPLY:
            m[a] = held(held(m[b]) * held(m[c]))
        elif op == i.DIVIDE:
            m[a] = m[b] // m[c] if m[c] != 0 else 0
        elif op == i.MODULO:
            m[a] = m[b] % m[c] if m[c] != 0 else 0
        elif op == i.OR:
            m[a] = m[b] | m[c]
        elif op == i.MAP:
            m[a] = count = m[b]
            for k in range(1, count + 1):
                m[a + k] = m[c + m[b + k]]
            fuel -= count
        elif op == i.FOLD:
            m[a] = fold(m, b, c, code[at - 2])
            fuel -= m[b]
        elif op == i.RANDOM:
            m[a] = random_below(m, m[b])
        elif op == i.BLOCK:
            copy_cells(m, m[a], m, m[b], c)
            fuel -= c // 4
        elif op == i.SHUFFLE:
            fuel -= shuffle(m, m[a], b)
        elif op == i.LINE:
            m[a] = longest_line(m, b, c, code[at - 2], code[at - 1])
            fuel -= 4 * m[b]
        elif op == i.NOTE:
            # Simulation runs the code without its notes, and must run out of steps at the same place.
            fuel += 1
            if m[i.NARRATING] != 0:
                status = i.NOTED
                break
        elif op == i.REFUEL:
            m[i.SPENT] += TURN_STEPS - fuel
            fuel = TURN_STEPS if m[i.SPENT] < GAME_STEPS else 0
        else:
            status = i.HALTED
            break
    m[i.FUEL], m[i.PLACE] = fuel, at
    return status


def held(number: int) -> int:
    return max(-MAX_NUMBER, min(MAX_NUMBER, number))


def first_due(m: Cells) -> int:
    for player in range(1, m[i.PLAYERS] + 1):
        if m[i.PENDING + player] != 0:
            return player
    return 0


def copy_cells(target: Cells, to: int, source: Cells, start: int, count: int) -> None:
    for k in range(count):
        target[to + k] = source[start + k]


def column(m: Cells, which: int) -> int:
    return i.COLUMNS + which * m[i.THINGS]  # type: ignore[no-any-return]


def random_below(m: Cells, limit: int) -> int:
    if m[i.LEFT] == 0:
        seed, game = m[i.SEED], m[i.GAME]
        m[i.WORDS], m[i.WORDS + 1], m[i.WORDS + 2], m[i.WORDS + 3] = philox(
            m[i.DRAWN], m[i.STREAM], game & WORD, game >> 32, seed & WORD, seed >> 32
        )
        m[i.DRAWN], m[i.LEFT] = m[i.DRAWN] + 1, 4
    m[i.LEFT] -= 1
    return (m[i.WORDS + m[i.LEFT]] * max(limit, 0)) >> 32  # type: ignore[no-any-return]


def seed_chance(m: Cells, seed: int, game: int, stream: int) -> None:
    m[i.SEED], m[i.GAME], m[i.STREAM], m[i.DRAWN], m[i.LEFT] = seed, game, stream, 0, 0


def gather(m: Cells, to: int, zone: int, room: int, appends: int) -> int:
    size: int = m[to] if appends != 0 else 0
    above, piece = column(m, i.ABOVE), m[column(m, i.BOTTOM) + zone]
    while piece != 0 and size < room:
        size += 1
        m[to + size] = piece
        piece = m[above + piece]
    m[to] = size
    return size


def keep(m: Cells, to: int, source: int, cells: int, test: int, other: int) -> int:
    """Every test is put as a range of values that pass or fail, so that the loop has no branch to predict."""
    count: int = m[source]
    mask, low, high, is_inside = -1, other, other, test != i.UNEQUAL
    if test == i.PARITY:
        mask = 1
    elif test == i.LACKS:
        mask, low, high = other, 0, 0
    elif test >= i.LESS:
        is_inside = test <= i.AT_MOST
        low, high = i.NOTHING, other - (test == i.LESS or test == i.AT_LEAST)
    size = 0
    for k in range(source + 1, source + count + 1):
        item = m[k]
        value = (m[cells + item] if cells != 0 else item) & mask
        m[to + size + 1] = item
        size += ((low <= value) & (value <= high)) == is_inside
    m[to] = size
    return count


def fold(m: Cells, items: int, cells: int, how: int) -> int:
    result = 0
    for k in range(m[items]):
        value = m[cells + m[items + k + 1]]
        if how == i.SUM or k == 0:
            result += value
        else:
            result = max(result, value) if how == i.HIGHEST else min(result, value)
    return held(result)


def move(m: Cells, piece: int, to: int, manner: int) -> int:
    """Moves a piece, and with it the record of who knows what it is. Gives the extra work done."""
    if piece == 0 or to == 0:
        return 0
    where, above, below = column(m, i.WHERE), column(m, i.ABOVE), column(m, i.BELOW)
    top, bottom, size = column(m, i.TOP), column(m, i.BOTTOM), column(m, i.SIZE)
    seen, sees = column(m, i.SEEN), column(m, i.SEES)
    source, work = m[where + piece], 0
    watchers = 0 if manner & i.FACE_DOWN != 0 else m[sees + to]
    if manner & i.UNTRACKED != 0:
        followers = watchers | m[sees + source]
        other = m[bottom + source] if followers != (2 << m[i.PLAYERS]) - 1 else 0
        # Whoever sees neither zone cannot tell which piece went, so they lose track of them all.
        while other != 0:
            m[seen + other] &= followers
            other, work = m[above + other], work + 1
    m[seen + piece] |= watchers
    over, under = m[above + piece], m[below + piece]
    m[(below + over) if over != 0 else (top + source)] = under
    m[(above + under) if under != 0 else (bottom + source)] = over
    m[size + source] -= 1
    over, under = (m[bottom + to], 0) if manner & i.TO_BOTTOM != 0 else (0, m[top + to])
    m[above + piece], m[below + piece], m[where + piece] = over, under, to
    m[(below + over) if over != 0 else (top + to)] = piece
    m[(above + under) if under != 0 else (bottom + to)] = piece
    m[size + to] += 1
    return work


def shuffle(m: Cells, zone: int, scratch: int) -> int:
    count = gather(m, scratch, zone, m[column(m, i.SIZE) + zone], 0)
    above, below, seen = column(m, i.ABOVE), column(m, i.BELOW), column(m, i.SEEN)
    watchers, under = m[column(m, i.SEES) + zone], 0
    for left in range(count, 0, -1):
        place = scratch + 1 + random_below(m, left)
        piece, m[place] = m[place], m[scratch + left]
        m[seen + piece], m[below + piece], m[above + piece] = watchers, under, 0
        m[(above + under) if under != 0 else (column(m, i.BOTTOM) + zone)] = piece
        under = piece
    m[column(m, i.TOP) + zone] = under
    return count


def longest_line(m: Cells, spaces: int, steps: int, directions: int, marks: int) -> int:
    """`directions` lists which of the columns at `steps` to follow, each giving a space's neighbor."""
    count, longest = m[spaces], 0
    for k in range(spaces + 1, spaces + count + 1):
        m[marks + m[k]] = m[k]
    for d in range(directions + 1, directions + m[directions] + 1):
        step = steps + m[d] * m[i.THINGS]
        for k in range(spaces + 1, spaces + count + 1):
            # Marks are spaces' own numbers, so a broken line stays at 0 without a branch to predict.
            second = m[marks + m[step + m[k]]]
            space = m[marks + m[step + second]]
            length = 1 + (second != 0)
            while space != 0:
                space, length = m[marks + m[step + space]], length + 1
            longest = max(longest, length)
    for k in range(spaces + 1, spaces + count + 1):
        m[marks + m[k]] = 0
    return longest


def proceed(code: Cells, m: Cells, at: int) -> int:
    """Runs the game itself. A chain of rules that never stops ends it, unfinished."""
    status = run(code, m, at)
    if status == i.EXHAUSTED:
        m[i.OVER], m[i.ENDLESS], m[i.FINISHED], m[i.WINNERS] = 1, 1, 0, 0
    if m[i.OVER] != 0:
        for player in range(1, m[i.PLAYERS] + 1):
            m[i.PENDING + player] = 0
    return status


def run_aside(code: Cells, m: Cells, entry: int) -> None:
    """Runs a routine that is no part of the game, such as the one that says who is ahead."""
    fuel, place, narrating = m[i.FUEL], m[i.PLACE], m[i.NARRATING]
    m[i.FUEL], m[i.NARRATING] = TURN_STEPS // 10, 0
    run(code, m, entry)
    m[i.FUEL], m[i.PLACE], m[i.NARRATING] = fuel, place, narrating


def options_of(code: Cells, m: Cells, player: int) -> int:
    """The address of the list that a player who is due chooses from."""
    return code[m[i.PENDING + player] + 2]  # type: ignore[no-any-return]


def answer(code: Cells, m: Cells, player: int, pick: int) -> int:
    ask = m[i.PENDING + player]
    m[code[ask + 3]] = m[code[ask + 2] + 1 + pick]
    m[i.PENDING + player] = 0
    m[i.PICKS + player] += 1
    # The instruction after an ASK is the one that waited.
    return proceed(code, m, ask + 2 * i.WIDTH)


def is_composing(code: Cells, m: Cells, player: int) -> bool:
    """Whether the player is in the middle of a move of several picks."""
    ask = m[i.PENDING + player]
    return bool(ask != 0 and m[code[ask + 4]] != 0)


def decision_kind(code: Cells, m: Cells, player: int) -> int:
    return m[m[i.DECISIONS] + code[m[i.PENDING + player] + 5]]  # type: ignore[no-any-return]


def guess(code: Cells, m: Cells, player: int, seed: int, sample: int) -> None:
    """Deals afresh all that `player` cannot know, the dice to come included."""
    seed_chance(m, seed, sample, 0)
    m[i.SEAT], m[i.NARRATING] = player, 0
    run_aside(code, m, m[i.GUESS_ENTRY])
