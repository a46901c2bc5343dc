"""Each house rule does what it says. Its check must hold with the rule, and fail without it."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from playtest_engine.language.machine.compiled import PLAIN
from tests.engine.language.real_games import (
    HOUSE_RULES,
    always,
    game_of,
    moves_of,
    rank,
    record,
    records,
    turns_of,
    with_house_rule,
    without_house_rule,
)

CHECKS = {}
CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"


def checks(name):
    return lambda check: CHECKS.setdefault(name, check)


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_the_house_rule_does_what_it_says(name):
    assert CHECKS[name](with_house_rule(name))
    assert not CHECKS[name](without_house_rule(name))


def test_there_are_forty():
    assert len(HOUSE_RULES) == 40


@pytest.mark.parametrize("name", [name for name, rule in HOUSE_RULES.items() if "replaces" not in rule])
def test_switched_off_it_leaves_the_game_as_it_was(name):
    def opening(text, **options):
        game = game_of(text)
        settings = game.settings(
            options={"max_turns" if "max_turns" in game.options else "max_rounds": 12} | options
        )
        return game.play_out(settings, game.lineup(settings), 1, 0, 3, False, PLAIN)[0][
            :, [0, 2, 4, 5]
        ].tolist()

    switch = {name.lower().replace(" ", "_"): "no"}
    assert opening(with_house_rule(name), **switch) == opening(without_house_rule(name))


def rolls(log):
    """The dice of each roll."""
    return [[*map(int, re.findall(r"\d", each))] for each in re.findall(r"rolls ([^.]*)\.", log)]


def place(view, seat, track="track"):
    return view[track][seat][0]


def plays(log):
    return [card for each in re.findall(r"plays ([^.]*)\.", log) for card in re.findall(CARD, each)]


def drawn(log):
    return [card for each in re.findall(r"draws ([^.]*)\.", log) for card in re.findall(CARD, each)]


@checks("Fewer dice higher up")
def dice_by_height(text):
    thirds = [((place(m.before, m.seat) - 1) // 12, len(rolls(m.log)[0])) for m in moves_of(text, 3)]
    return set(thirds) == {(0, 3), (1, 2), (2, 1)}


@checks("Avalanche card")
def one_avalanche_each(text):
    """Random players spend it at once, so the pawns start on the slopes."""
    sides = {"Left side": range(13, 19), "Right side": range(19, 25)}
    text = text.replace("a pawn on space 1.", "a pawn on space 17.")
    facts = []
    for game in records(text, 6):
        used = [m for m in game.moves if m.label in sides]
        facts.append(sorted(m.seat for m in used) == [0, 1, 2])
        for m in used:
            swept = [at - 6 * (at in sides[m.label]) for (at,) in m.before["track"] if at in range(13, 25)]
            now = [
                after
                for (at,), (after,) in zip(m.before["track"], m.after["track"], strict=True)
                if at in range(13, 25)
            ]
            facts.append(now == swept)
    return always(facts)


@checks("Five minutes")
def thirty_turns(text):
    return record(text).outcome.length == 30


@checks("No pestering")
def third_request_is_wasted(text):
    text = text.replace("A standard deck.", "A standard deck without 2s, 3s, 4s, 5s, 6s, 7s, 8s, 9s or 10s.")
    asked, facts = Counter(), []
    for _, log in turns_of(text, 1)[0]:
        asked[card := re.search(r"names the (.*?)\.", log)[1]] += 1
        facts.append(("fib" in log) == (asked[card] <= 2))
    return always(facts) and max(asked.values()) > 2


@checks("Open draft")
def six_picks_in_turn(text):
    picks = record(text, max_turns=3).moves[:7]
    return [(m.seat, len(m.offered)) for m in picks[:6]] == [(n % 2, 6 - n) for n in range(6)] and [
        len(hand) for hand in picks[6].before["hand"]
    ] == [4, 4]


def soldiers(view, seat):
    rows = enumerate(view["grid"])
    return {(r, k) for r, row in rows for k, cell in enumerate(row) if cell == str(seat + 1)}


@checks("Diagonal Aces")
def aces_step_diagonally(text):
    facts = []
    for game in records(text, 3, max_turns=40):
        for ace, m in pairwise(game.moves):
            if ace.label.startswith("Play A") and m.seat == ace.seat and not m.prompt.startswith("Play"):
                before, after = soldiers(m.before, m.seat), soldiers(m.after, m.seat)
                moved = [*(before ^ after)]
                facts.append(len(moved) == 2 and [abs(a - b) for a, b in zip(*moved, strict=True)] == [1, 1])
    return always(facts)


@checks("Move and draw")
def moving_draws_one(text):
    turns = [log for _, log in turns_of(text, 1, max_turns=24)[0]]
    cards = [
        (1 + log.split("draws")[1].split(".")[0].count(" and ")) if "draws" in log else 0 for log in turns
    ]
    facts = [count == 1 for log, count in zip(turns, cards, strict=True) if "pawn goes" in log]
    return always(facts) and set(cards) == {1, 2}


@checks("Trading")
def trades_need_consent(text):
    moves, facts = record(text, max_turns=20).moves, []
    for reply, then in pairwise(moves):
        if reply.label == "Refuse":
            facts.append(reply.after["hand"] == reply.before["hand"])
        if reply.label == "Accept":
            (giver, card, taker), (_, other, back) = re.findall(r"P(\d) gives (\w+) to P(\d)", then.log)
            hand = Counter(then.before["hand"][int(giver)])
            hand.update({card: -1})
            hand.update([other])
            facts.append(
                (int(taker), back) == (reply.seat, giver) and Counter(then.after["hand"][int(giver)]) == hand
            )
    return always(facts) and {"Accept", "Refuse"} <= {m.label for m in moves}


@checks("Stacking twos")
def penalties_add_up(text):
    facts, largest = [], 0
    for turns in turns_of(text, 20):
        owed = 0
        for _, log in turns:
            is_two = [rank(card) for card in plays(log)] == [2]
            if owed and not is_two:
                facts.append(len(drawn(log)) == owed and not plays(log))
                largest = max(largest, owed)
            owed = owed + 2 if is_two else 0
    return always(facts) and largest >= 4


@checks("Sevens swap")
def hands_change_places(text):
    facts = []
    for game in records(text, 4):
        for seven, m in pairwise(game.moves):
            if seven.label.startswith("Play 7"):
                other = int(m.label[-2]) if m.label.startswith("Swap") else m.seat
                before, after = m.before["hand"], m.after["hand"]
                facts.append(
                    other != seven.seat
                    and after[seven.seat] == before[other]
                    and after[other][: len(before[m.seat])] == before[m.seat]
                )
    return always(facts)


@checks("Jump in")
def twins_cut_in(text):
    facts = []
    for turns in turns_of(text, 6):
        for (_, log), (then, _) in pairwise(turns):
            played = re.findall(rf"P(\d) plays ({CARD})", log)
            if len(played) > 1:
                (first, card), (second, twin) = played
                facts.append(card == twin and first != second and then == (int(second) + 1) % 4)
    return always(facts)


@checks("Draw until you can")
def every_turn_has_a_play(text):
    logs = [log for turns in turns_of(text, 3) for _, log in turns if "no card left" not in log]
    long = [log for log in logs if len(drawn(log)) > 1 and "shuffled" not in log]
    return always(plays(log) == drawn(log)[-1:] for log in long if len(drawn(log)) < 13)


@checks("Last card call")
def a_late_call_costs_two(text):
    calls = [m for m in moves_of(text, 8) if "Uno" in m.prompt]
    return always(len(m.before["hand"][m.seat]) == 1 for m in calls) and {
        (m.label, len(drawn(m.log.split("It is")[0]))) for m in calls
    } == {("I did it", 0), ("I did not", 2)}


@checks("Plain finish")
def games_end_on_a_number(text):
    return always(rank(plays(game.log)[-1]) in (2, 3, 4, 5, 6, 7, 9, 10) for game in records(text, 12))


@checks("Queens skip")
def queens_skip(text):
    return always(
        (then - seat) % 4 == 1 + any(card[0] == "Q" for card in plays(log))
        for turns in turns_of(text, 3)
        for (seat, log), (then, _) in pairwise(turns)
    )


@checks("Aces reverse")
def aces_reverse(text):
    facts = []
    for turns in turns_of(text, 3):
        way = 1
        for (seat, log), (then, _) in pairwise(turns):
            way *= -1 if any(card[0] == "A" for card in plays(log)) else 1
            facts.append(then == (seat + way) % 4)
    return always(facts)


@checks("Several of a rank")
def one_rank_a_turn(text):
    several = [cards for turns in turns_of(text, 5) for _, log in turns if len(cards := plays(log)) > 1]
    return always(len({*map(rank, cards)}) == 1 for cards in several)


@checks("Countdown")
def levels_fall_and_change_the_wild_card(text):
    game, facts = record(text, players=2), []
    for m in game.moves:
        level = m.before.get("level", [8, 8])[m.seat]
        if m.prompt == "Choose the wanted suit.":
            facts.append(rank(m.before["discard_pile"][-1]) == level)
        elif m.prompt.startswith("Play"):
            facts += [f"Play {card}" in m.offered for card in m.before["hand"][m.seat] if rank(card) == level]
    hands = re.findall(rf"P{game.outcome.winners[0]}'s level: (\d)\. (.*?)It is", game.log)
    return always(facts) and [(int(level), len(drawn(log))) for level, log in hands] == [
        (n, n) for n in range(7, 0, -1)
    ]


@checks("Two dice")
def ones_lose_the_pot_or_the_score(text):
    logs = [(rolls(log)[-1], log) for turns in turns_of(text, 5) for _, log in turns]
    return always(
        len(dice) == 2
        and ("score: 0." in log) == (dice == [1, 1])
        and bool(re.search("score: [1-9]", log)) == (1 not in dice)
        for dice, log in logs
    ) and any(dice == [1, 1] for dice, _ in logs)


@checks("Two sixes")
def two_sixes_wipe_the_score(text):
    logs = [log for turns in turns_of(text, 6) for _, log in turns]
    return always("score: 0." in log for log in logs if ([6], [6]) in pairwise(rolls(log))) and always(
        "score: 0." not in log for log in logs if [6] not in rolls(log)
    )


@checks("Short game")
def fifty_wins(text):
    return always(
        max(game.moves[-1].before["score"]) < 50 <= max(game.end["score"]) for game in records(text, 3)
    )


@checks("Hog")
def one_throw_of_chosen_size(text):
    moves = moves_of(text, 2)
    if moves[0].offered != [str(n) for n in range(1, 11)]:
        return False
    return always(
        [len(dice) for dice in rolls(m.log)] == [int(m.label)]
        and m.after["score"][m.seat] - m.before["score"][m.seat]
        == sum(rolls(m.log)[0]) * (1 not in rolls(m.log)[0])
        for m in moves
    )


def points(cards):
    return sum(card[-1] == "♥" for card in cards) + 13 * ("Q♠" in cards)


@checks("Jack of Diamonds")
def ten_off(text):
    return always(
        game.end["score"] == [points(cards) - 10 * ("J♦" in cards) for cards in game.end["winnings"]]
        for game in records(text, 3)
    )


@checks("Safe first trick")
def no_points_on_offer(text):
    """With few clubs, some players have none to follow with."""
    text = text.replace("A standard deck.", "A standard deck without 3s, 4s, 5s, 6s, 7s, 8s or 9s.").replace(
        "Deal 13", "Deal 6"
    )
    free = [m for m in moves_of(text, 25, max_turns=4) if "♣" not in "".join(m.offered)]
    return always(points([label[5:] for label in m.offered]) == 0 for m in free)


@checks("Passing")
def passes_change_by_deal(text):
    game = record(text)
    deals = re.split(r"Game \d\. ", game.log)[1:]
    ways = [
        Counter((int(b) - int(a)) % 4 for a, b in re.findall(r"P(\d) gives \S+, \S+ and \S+ to P(\d)", log))
        for log in deals
    ]
    return ways == [{1: 4}, {3: 4}, {2: 4}, {}] and always(
        len({*plays(log)}) == 52 and plays(log)[0] == "2♣" for log in deals
    )


@checks("Moon choice")
def the_shooter_chooses(text):
    """Here all the points are on one card, so that someone always shoots the moon."""
    text = text.replace(
        "Each heart is worth 1 point, and the Queen of Spades 13.", "The Queen of Spades is worth 26 points."
    )
    return {tuple(sorted(game.end["score"])) for game in records(text, 5)} == {
        (-26, 0, 0, 0),
        (0, 26, 26, 26),
    }


@checks("Nines go round")
def tricks_with_a_nine_are_double(text):
    facts = []
    for game in records(text, 2):
        tricks = [plays(log) for log in re.split(r"Round \d+\.", game.log)[1:]]
        facts += [len(cards) == (8 if 9 in map(rank, cards[:4]) else 4) for cards in tricks[:-1]]
        facts.append(sum(map(len, tricks)) == 52)
    return always(facts)


@checks("Pairs")
def no_hand_keeps_a_pair(text):
    asking = [m for m in record(text).moves if m.prompt.startswith("Choose the target")]
    return always(len({*map(rank, hand)}) == len(hand) for m in asking for hand in m.before["hand"])


@checks("Exact cards")
def only_the_card_asked_for(text):
    signs, facts = {"Clubs": "♣", "Diamonds": "♦", "Hearts": "♥", "Spades": "♠"}, []
    moves = record(text, max_turns=60).moves
    for aim, shown, m in zip(moves, moves[1:], moves[2:], strict=False):
        if m.label in signs:
            card, held = shown.label.split()[-1][:-1] + signs[m.label], m.before["hand"][int(aim.label[-2])]
            facts.append(re.findall(r"takes (.*?) from", m.log) == [card] * (card in held))
    return always(facts) and any("takes" in m.log for m in moves)


@checks("Fresh hand")
def empty_hands_take_seven(text):
    moves = moves_of(text, 6, hand_size=1, book_size=2, max_turns=30)
    refills = [len(drawn(line)) for m in moves for line in m.lines if len(drawn(line)) > 1]
    return refills.count(7) >= 3 and always(all(m.after["hand"]) for m in moves if m.after["deck"])


def battles(text, count, rounds):
    return [m.log for m in moves_of(text, count, max_rounds=rounds)]


def war_winner(log):
    return int(re.search(r"P(\d) puts [^.]* on P\1's winnings", log)[1])


@checks("Jokers")
def jokers_win(text):
    logs = [log for log in battles(text, 3, 24) if log.count("plays Joker") == 1 and log.count("plays") == 2]
    return always(f"P{war_winner(log)} plays Joker" in log for log in logs)


@checks("Two at a time")
def higher_total_takes_four(text):
    facts = []
    for log in battles(text, 1, 10):
        cards = [14 if card[0] == "A" else rank(card) for card in plays(log)]
        if "pot" not in log:
            facts.append(len(cards) == 4 and war_winner(log) == (sum(cards[2:]) > sum(cards[:2])))
    return always(facts)


@checks("Small wars")
def a_war_wins_six_cards(text):
    wars = [m for m in moves_of(text, 6, max_rounds=12) if len(plays(m.log)) == 4]
    return always(sum(map(len, m.after["winnings"])) - sum(map(len, m.before["winnings"])) == 6 for m in wars)


def calls(text, count):
    return [m for m in moves_of(text, count) if "loses a die" in m.log]


@checks("Wild ones")
def ones_back_the_bid(text):
    return always(
        (f"P{m.seat} loses a die" in m.log)
        == (
            sum(die in (1, m.before["claimed_number"]) for dice in m.before["dice"] for die in dice)
            >= m.before["quantity"]
        )
        for m in calls(text, 5)
    )


@checks("Anyone calls")
def any_seat_can_call(text):
    full = [m for m in calls(text, 5) if all(m.before["dice"])]
    return {(m.seat - int(m.before["bidder"][-2])) % 3 for m in full} == {1, 2}


@checks("Bids by product")
def products_rise(text):
    steps = []
    for game in records(text, 4):
        for log in re.split(r"Round \d+\.", game.log):
            bid, bids = [0, 0], []
            for name, number in re.findall(r"The (quantity|claimed number|bidder): P?(\d+)", log):
                if name == "bidder":
                    bids.append(tuple(bid))
                else:
                    bid[name != "quantity"] = int(number)
            steps += pairwise(bids)
    return always(a * b < c * d for (a, b), (c, d) in steps) and any(new[0] < old[0] for old, new in steps)


@checks("Six again")
def a_six_goes_again(text):
    return always(
        (then == seat) == (rolls(log) == [[6]])
        for turns in turns_of(text, 3)
        for (seat, log), (then, _) in pairwise(turns)
    )


@checks("Bounce back")
def overshooting_bounces(text):
    aims = [(place(m.before, m.seat) + rolls(m.log)[0][0], place(m.after, m.seat)) for m in moves_of(text, 8)]
    return always(end == 60 - aim for aim, end in aims if aim > 30)


@checks("Six to start")
def only_a_six_leaves(text):
    starts = [m for m in moves_of(text, 3) if place(m.before, m.seat) == 1]
    return always(place(m.after, m.seat) == (7 if rolls(m.log) == [[6]] else 1) for m in starts)


@checks("Collision")
def both_miss_a_turn(text):
    hits = [
        m
        for m in moves_of(text, 12)
        if place(m.before, m.seat) + rolls(m.log)[0][0] == place(m.before, 1 - m.seat) < 30
    ]
    return always("P0 will miss a turn" in m.log and "P1 will miss a turn" in m.log for m in hits)
