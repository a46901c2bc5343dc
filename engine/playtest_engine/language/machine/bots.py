"""The bots that every rulebook gets. Like the interpreter, they keep to what Numba compiles.

A bot is a row of integers: its kind, its budget, then a persona's settings. Bots that look ahead do so only
in `world`, a copy of the game with all that they cannot see dealt afresh.
"""

import math

from playtest_engine.kit.dice import WORD, philox
from playtest_engine.language.limits import MAX_BOT_SETTINGS, MAX_PLAYERS
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.machine.interpreter import (
    Cells,
    answer,
    copy_cells,
    decision_kind,
    first_due,
    guess,
    is_composing,
    options_of,
    random_below,
    run_aside,
)

RANDOM, SENSIBLE, SEARCH = 0, -1, -2
"""Any other kind is the place of a persona's routine."""
BOT_WIDTH = 2 + MAX_BOT_SETTINGS
KEY, CHILD, SIBLING, VISITS, TOTAL, MOVER = range(6)
NODE = 6
HORIZON = 60
"""Picks that `search` looks ahead, before it judges by who is ahead."""
_WIDEST_BRANCH = 32
_SUMS = HORIZON + 2
_PATH = _SUMS + MAX_PLAYERS + 1
"""A tree starts with the path of the present future, then the sums of its standings, then the nodes."""
_POINT = 10_000
_EXPLORATION = 0.55


def tree_size(budget: int, choices: int) -> int:
    return _PATH + NODE * (budget + choices + 2)


def choose(code: Cells, m: Cells, player: int, bots: Cells, bot: int, world: Cells, tree: Cells) -> int:
    """The place, among the player's options, of the pick that the bot in row `bot` makes."""
    options = options_of(code, m, player)
    count, kind = m[options], bots[bot]
    if count == 1:
        return 0
    seed, game = m[i.SEED], m[i.GAME]
    # Counted by the player's picks, so a bot needs no memory and a resumed game goes on alike.
    luck, more, _, _ = philox(m[i.PICKS + player], player, game & WORD, game >> 32, seed & WORD, seed >> 32)
    chance = decision_kind(code, m, player)
    if chance >= 0:
        return 0 if (luck * i.MILLION) >> 32 < chance else 1
    if kind == SENSIBLE:
        return look_one_ahead(code, m, player, luck, world)
    if kind == SEARCH:
        return search(code, m, player, luck, bots[bot + 1], world, tree)
    if kind != RANDOM:
        pick = advised(code, m, player, bots, bot, more)
        if pick >= 0:
            return pick
    return (luck * count) >> 32  # type: ignore[no-any-return]


def advised(code: Cells, m: Cells, player: int, bots: Cells, bot: int, luck: int) -> int:
    """What a persona's sentences pick, or -1 if none applies. They use dice of their own."""
    options = options_of(code, m, player)
    copy_cells(m, i.BOT_SETTINGS, bots, bot + 2, MAX_BOT_SETTINGS)
    m[i.SEAT], m[i.OPTIONS], m[i.RESULT] = player, options, i.NOTHING
    m[i.DECISION] = code[m[i.PENDING + player] + 5]
    seed, stream, drawn, left = m[i.SEED], m[i.STREAM], m[i.DRAWN], m[i.LEFT]
    first, second, third, fourth = m[i.WORDS], m[i.WORDS + 1], m[i.WORDS + 2], m[i.WORDS + 3]
    m[i.SEED], m[i.STREAM], m[i.DRAWN], m[i.LEFT] = luck, player, 0, 0
    run_aside(code, m, bots[bot])
    m[i.SEED], m[i.STREAM], m[i.DRAWN], m[i.LEFT] = seed, stream, drawn, left
    m[i.WORDS], m[i.WORDS + 1], m[i.WORDS + 2], m[i.WORDS + 3] = first, second, third, fourth
    for pick in range(m[options]):
        if m[options + 1 + pick] == m[i.RESULT]:
            return pick
    return -1


def random_pick(code: Cells, world: Cells, player: int) -> int:
    chance = decision_kind(code, world, player)
    if chance >= 0:
        return 0 if random_below(world, i.MILLION) < chance else 1
    return random_below(world, world[options_of(code, world, player)])


def imagine(code: Cells, m: Cells, player: int, luck: int, sample: int, world: Cells) -> None:
    copy_cells(world, 0, m, 0, m[i.STACK])
    guess(code, world, player, luck, sample)


def margin(world: Cells, player: int) -> float:
    """How far the player is ahead of the average rival, by the standings last worked out."""
    rivals, total = 0, 0
    for other in range(1, world[i.PLAYERS] + 1):
        if world[i.TEAMS + other] != world[i.TEAMS + player]:
            rivals, total = rivals + 1, total + world[i.STANDINGS + other]
    return float(world[i.STANDINGS + player] - total / max(rivals, 1))


def worth(world: Cells, player: int, before: float, looks: int) -> int:
    """From 0 to _POINT: mostly the result if the game is over, and otherwise the ground gained.

    The standings are summed over so many `looks`.
    """
    gain = margin(world, player) / looks - before
    share = 0.5 + 0.5 * gain / (abs(gain) + 4.0)
    if world[i.FINISHED] != 0:
        winners = 0
        for seat in range(world[i.PLAYERS]):
            winners += (world[i.WINNERS] >> seat) & 1
        won = (world[i.WINNERS] >> (player - 1)) & 1
        share = 0.15 * share + 0.85 * won / (1 if world[i.ONE_SIDE] != 0 else max(winners, 1))
    return int(share * _POINT)


def look_one_ahead(code: Cells, m: Cells, player: int, luck: int, world: Cells) -> int:
    count = m[options_of(code, m, player)]
    best, best_worth = 0, -1
    for step in range(count):
        pick = (step + luck) % count
        imagine(code, m, player, luck, 0, world)
        run_aside(code, world, world[i.STANDING_ENTRY])
        before, others = margin(world, player), 0
        for other in range(1, m[i.PLAYERS] + 1):
            others |= (other != player and world[i.PENDING + other] != 0) << other
        answer(code, world, player, pick)
        # The move is finished at random, and so are those that others make at the same time.
        for other in range(1, m[i.PLAYERS] + 1):
            if (others >> other) & 1 != 0 and world[i.PENDING + other] != 0:
                answer(code, world, other, random_pick(code, world, other))
            while is_composing(code, world, other):
                answer(code, world, other, random_pick(code, world, other))
        run_aside(code, world, world[i.STANDING_ENTRY])
        value = worth(world, player, before, 1)
        if value > best_worth:
            best, best_worth = pick, value
    return best


def search(code: Cells, m: Cells, player: int, luck: int, budget: int, world: Cells, tree: Cells) -> int:
    """Monte Carlo tree search, over a new guess at the secrets for each future."""
    count = m[options_of(code, m, player)]
    tried = min(count, budget)
    for node in range(_PATH, _PATH + NODE * tried, NODE):
        add_node(tree, node, (node // NODE + luck) % count, 0, player)
    free = _PATH + NODE * tried
    imagine(code, m, player, luck, 0, world)
    run_aside(code, world, world[i.STANDING_ENTRY])
    before = margin(world, player)
    for future in range(budget):
        first, best_score = _PATH, -1.0
        for node in range(_PATH, _PATH + NODE * tried, NODE):
            score = promise(tree, node, future)
            if score > best_score:
                first, best_score = node, score
        # Every option's k-th future has the same guess and dice, so luck cancels out.
        imagine(code, m, player, luck, tree[first + VISITS], world)
        answer(code, world, player, tree[first + KEY])
        tree[0], depth, in_tree = first, 1, tree[first + VISITS] > 0
        looks = 0
        for ahead in range(HORIZON):
            mover = player if is_composing(code, world, player) else first_due(world)
            if mover == 0:
                break
            # Random play soon wastes what a good move gained, so the near future counts most.
            if ahead & (ahead + 1) == 0:
                looks = add_standings(code, world, tree, looks)
            pick = random_pick(code, world, mover)
            in_tree = in_tree and world[options_of(code, world, mover)] <= _WIDEST_BRANCH
            if in_tree and decision_kind(code, world, mover) < 0:
                pick, node = descend(code, world, mover, pick, tree, tree[depth - 1], free)
                tree[depth], depth = node, depth + 1
                if node == free:
                    free, in_tree = free + NODE, False
            answer(code, world, mover, pick)
        looks = add_standings(code, world, tree, looks)
        copy_cells(world, i.STANDINGS + 1, tree, _SUMS + 1, m[i.PLAYERS])
        for step in range(depth):
            node = tree[step]
            mover = tree[node + MOVER]
            tree[node + VISITS] += 1
            tree[node + TOTAL] += worth(world, mover, before if mover == player else -before, looks)
    best = _PATH
    for node in range(_PATH, _PATH + NODE * tried, NODE):
        more = tree[node + VISITS] - tree[best + VISITS]
        if more > 0 or (more == 0 and tree[node + TOTAL] > tree[best + TOTAL]):
            best = node
    return tree[best + KEY]  # type: ignore[no-any-return]


def add_standings(code: Cells, world: Cells, tree: Cells, looks: int) -> int:
    """Adds one look at who is ahead to the sums, and gives the new number of looks."""
    run_aside(code, world, world[i.STANDING_ENTRY])
    for player in range(1, world[i.PLAYERS] + 1):
        tree[_SUMS + player] = world[i.STANDINGS + player] + (tree[_SUMS + player] if looks != 0 else 0)
    return looks + 1


def add_node(tree: Cells, node: int, key: int, sibling: int, mover: int) -> None:
    tree[node + KEY], tree[node + CHILD], tree[node + SIBLING] = key, 0, sibling
    tree[node + VISITS], tree[node + TOTAL], tree[node + MOVER] = 0, 0, mover


def promise(tree: Cells, node: int, parent_visits: int) -> float:
    visits = tree[node + VISITS]
    if visits == 0:
        return 100.0
    # Square roots are exact everywhere, unlike the usual logarithm, so every machine picks alike.
    bonus = _EXPLORATION * math.sqrt(math.sqrt(parent_visits) / visits)
    return float(tree[node + TOTAL] / (visits * _POINT) + bonus)


def descend(
    code: Cells, world: Cells, mover: int, offset: int, tree: Cells, parent: int, free: int
) -> tuple[int, int]:
    """The most promising pick under `parent`, and its node, which is made at `free` if it is new."""
    options = options_of(code, world, mover)
    best, best_node, best_score = 0, 0, -1.0
    for step in range(world[options]):
        pick = (step + offset) % world[options]
        key = world[options + 1 + pick]
        if key > 0 and decision_kind(code, world, mover) == i.AMONG_CARDS:
            key = world[world[i.FACES] + key]
        node = tree[parent + CHILD]
        while node != 0 and (tree[node + KEY] != key or tree[node + MOVER] != mover):
            node = tree[node + SIBLING]
        if node == 0:
            add_node(tree, free, key, tree[parent + CHILD], mover)
            tree[parent + CHILD] = free
            return pick, free
        score = promise(tree, node, tree[parent + VISITS])
        if score > best_score:
            best, best_node, best_score = pick, node, score
    return best, best_node
