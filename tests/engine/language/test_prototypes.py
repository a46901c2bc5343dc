"""The class prototypes play and conform. Each one's own rule is checked, and the check fails without it."""

import re
from itertools import pairwise

import pytest

from playtest_engine.conformance import check_game
from tests.engine.language.real_games import (
    PROTOTYPES,
    always,
    game_of,
    moves_of,
    rank,
    record,
    records,
    text_of,
    turns_of,
)

CHECKS = {}


def checks(name, rule, instead=""):
    """`rule` is the part of the rulebook without which the check must fail."""
    return lambda check: CHECKS.setdefault(name, (check, rule, instead))


@pytest.mark.parametrize("name", PROTOTYPES)
def test_its_own_rule_does_what_it_says(name):
    check, rule, instead = CHECKS[name]
    text = text_of(name)
    assert rule in text
    assert check(text)
    assert not check(text.replace(rule, instead))


@pytest.mark.parametrize("name", PROTOTYPES)
def test_bots_finish_it_with_no_gap(name):
    game = record(text_of(name))
    assert game.outcome.finished
    assert "The rules do not say" not in game.log


@pytest.mark.parametrize("name", PROTOTYPES)
def test_it_conforms(name):
    assert check_game(game_of(text_of(name)), examples=2, cap=4).games


def cells(view):
    return {(r, k): cell for r, row in enumerate(view["grid"]) for k, cell in enumerate(row) if cell}


@checks("barrier-trap", "You cannot move to a space in sight of your opponent's pawn.")
def pawns_never_see_each_other(text):
    def is_hidden(view):
        (r, k), (s, n) = (at for at, cell in cells(view).items() if cell.startswith("pawn"))
        far = max(abs(s - r), abs(n - k))
        is_in_line = {abs(s - r), abs(n - k)} <= {0, far}
        between = [(r + (s - r) * step // far, k + (n - k) * step // far) for step in range(1, far)]
        return not is_in_line or any(at in cells(view) for at in between)

    return always(is_hidden(m.after) for m in moves_of(text, 3))


@checks("claim-a-sin", "Otherwise, if you have a card of the chosen sin:", "Otherwise, if you have a card:")
def whoever_is_wrong_loses_a_slot(text):
    facts = []
    for game in records(text, 6):
        for n, m in enumerate(game.moves):
            if m.label == "Challenge":
                claim = next(
                    each
                    for each in game.moves[n::-1]
                    if "claim" in each.prompt.lower() and each.label != "No"
                )
                is_true = claim.label.split()[-1].lower() in m.before["hand"][claim.seat]
                loser = re.search(r"P(\d)'s slots", " ".join(each.log for each in game.moves[n:]))[1]
                facts.append(int(loser) == (m.seat if is_true else claim.seat))
    return always(facts)


@checks("cracking-ice", 'Each player on a "cracked" space is out.')
def cracks_grow_and_sink_pawns(text):
    facts, sunk = [], 0
    for game in records(text, 2):
        for m in game.moves:
            if m.prompt.startswith("Choose a space next to the tip"):
                here, tip = (map(int, re.findall(r"\d+", each)) for each in (m.label, m.before["tip"]))
                facts.append(sum(abs(a - b) for a, b in zip(here, tip, strict=True)) == 1)
        for seat in re.findall(r"(\d), cracked", " ".join(cells(game.end).values())):
            facts.append("out" in game.end.get("marks", [""] * 3)[int(seat) - 1])
            sunk += 1
    return always(facts) and sunk > 0


def test_those_who_cross_the_ice_win_and_are_ranked():
    game = record(text_of("cracking-ice"), bot="sensible")
    arrivals = game.end["arrival"]
    assert game.outcome.winners == tuple(seat for seat in range(3) if arrivals[seat]) != ()
    assert sorted(filter(None, arrivals)) == [*range(1, len(game.outcome.winners) + 1)]


@checks("dice-stash", "Add half the die to your total.")
def a_stake_adds_half_and_the_highest_takes_all(text):
    facts, stakes = [], 0
    for game in records(text, 5):
        for log in re.split(r"Round \d+\.", game.log)[1:]:
            rolled = [[*map(int, re.findall(rf"P{seat} rolls (\d)\.", log))] for seat in range(3)]
            totals = [dice[0] + sum(dice[1:]) // 2 for dice in rolled]
            winner = int(re.search(r"The pot: 0\. P(\d)", log)[1])
            facts.append(totals[winner] == max(totals))
            stakes += sum(len(dice) - 1 for dice in rolled)
        facts.append(sum(game.end["stash"]) + game.end["pool"] == 15)
    return always(facts) and stakes > 5


@checks("divisible-pairs", " such that the lowest of them divides the highest of them")
def only_divisible_pairs_are_laid(text):
    game = record(text)
    pairs = [sorted(map(rank, each)) for each in re.findall(r"plays (\S+) and (\S+)\.", game.log)]
    return always(high % low == 0 for low, high in pairs) and sum(game.end["score"]) == len(pairs)


@checks("drafted-moves", "When your soldier lands on another player's soldier, capture that soldier.")
def landing_captures(text):
    game = record(text, max_turns=150)
    return "is captured" in game.log and always(
        "," not in cell for m in game.moves for cell in cells(m.after).values()
    )


@checks("element-duel", "Water beats fire, fire beats wind, wind beats earth, and earth beats water.")
def elements_beat_numbers(text):
    beats = {("water", "fire"), ("fire", "wind"), ("wind", "earth"), ("earth", "water")}
    facts, targets = [], []
    for attacker, log in turns_of(text, 1)[0]:
        (_, attack, power), (defender, answer, guard) = re.findall(r"P(\d) plays (\w+) (\d)", log)
        holds = (answer, attack) in beats or (guard > power and (attack, answer) not in beats)
        facts.append(f"P{defender if holds else attacker}'s sets" in log)
        targets.append(defender)
    return always(facts) and not re.search(r"(.)\1\1", "".join(targets))


@checks("fishing-for-your-color", "If your opponent has the named card, your opponent loses 1 lie.")
def each_player_lies_once_at_most(text):
    signs, lies, facts = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}, [], []
    for game in records(text, 2):
        liars = []
        for named, m in pairwise(game.moves):
            if asked := re.search(r"names the (10|\w)\w* of (\w+)", named.log):
                has_it = asked[1] + signs[asked[2]] in m.before["hand"][m.seat]
                facts.append(("takes" in m.log) == (has_it and m.label == "0"))
                liars += [m.seat] * (has_it and "takes" not in m.log)
        facts.append(len(set(liars)) == len(liars))
        lies += liars
    return always(facts) and bool(lies)


@checks("icy-summit", "When the same number is rolled 3 times in a row:", "When you roll a 7:")
def three_equal_rolls_start_an_avalanche(text):
    left, facts = {*range(2, 7), *range(13, 19), *range(25, 31)}, []
    for game in records(text, 12):
        run = []
        for m in game.moves[:-1]:
            dice = re.findall(r"rolls (\d)", m.log)
            is_third = len(dice) == 1 and run == dice * 2
            for die in dice:
                run = [*run, die] if run[-1:] == [die] else [die]
                run = run if len(run) < 3 else []
            for seat in set(range(3)) - {m.seat} if len(dice) == 1 else ():
                (at,), (now,) = m.before["track"][seat], m.after["track"][seat]
                is_swept = is_third and at > 1 and (at in left) == (dice[0] <= "3")
                facts.append(now == (max(1, at - 6) if is_swept else at))
    return always(facts)


@checks("mow-the-lawn", 'If your space is not "cut", mow.', "Mow.")
def each_square_earns_one_card(text):
    game = record(text)
    cut = re.findall(r"Row \d, column \d is cut", game.log)
    together = {(a.seat, b.seat) for a, b in pairwise(game.moves) if not a.lines}
    return len(cut) == len(set(cut)) == 36 and game.log.count(" draws ") == 34 and (0, 1) in together


@checks("overtaking-race", "When your pawn passes an opponent's pawn, put that pawn back 2 spaces.")
def only_opponents_slide_back(text):
    facts = []
    for game in records(text, 4, players=4):
        for m in game.moves:
            if roll := re.search(r"rolls (\d)", m.log):
                (start,) = m.before["track"][m.seat]
                for seat in set(range(4)) - {m.seat}:
                    (at,), (now,) = m.before["track"][seat], m.after["track"][seat]
                    is_passed = start < at < min(30, start + int(roll[1])) and (seat - m.seat) % 2
                    facts.append(now == (max(1, at - 2) if is_passed else at))
        facts.append([game.end["track"][seat] for seat in game.outcome.winners] == [[30], [30]])
    return always(facts)


@checks("sum-to-the-middle", " that add up to the target")
def matches_add_up(text):
    laid = [
        (m, [*map(int, re.findall(r"\d+", re.search(r"plays ([^.]*)", m.log)[1]))])
        for m in moves_of(text, 2)
        if "add up" in m.prompt or "1 or more" in m.prompt
    ]
    return always(sum(cards) == int(m.before["middle"][0]) + m.before["bonus"] for m, cards in laid) and any(
        len(cards) > 1 for _, cards in laid
    )


@checks("temple-traps", ", otherwise cancel it")
def a_trap_is_entered_only_by_paying(text):
    traps = [m for m in record(text, max_turns=70).moves if "need" in m.prompt]
    paid = [m for m in traps if "rubies" in m.log]
    return bool(paid) and always(
        ("pawn goes" in m.log) == (m in paid)
        and (m not in paid or "discards {0} and {0}".format(*m.before["danger"]) in m.log)
        for m in traps
    )


@checks("truth-or-tale", " whose guess is not your answer")
def wrong_guessers_pay(text):
    facts = []
    for _, log in turns_of(text, 1)[0]:
        answer = re.search(r"answer is (\w+)", log)[1]
        wrong = [seat for seat, guess in re.findall(r"P(\d)'s guess is (\w+)", log) if guess != answer]
        facts.append(re.findall(r"P(\d) \w+ the task", log) == wrong)
    return always(facts)
