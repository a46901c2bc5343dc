import pytest
from scipy.stats import chisquare

from playtest_engine.errors import IllegalMove, LabError
from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_engine.games.color_collector import rules
from playtest_engine.games.color_collector.definition import GAME
from playtest_engine.games.color_collector.loops import count, one
from playtest_engine.games.color_collector.state import ASK, GIVE
from playtest_engine.kit.state import Actions, allowed
from playtest_engine.match_loop import bot_moves
from tests.engine.games.helpers import Played, do, labels, log

LETTERS = "ROYGBVP"


def trading(first="RRROOYG", second="ROOYYBB", goals="VP", **options):
    """Seat 1 holds `first`, and has named seat 2, which holds `second`."""
    match = GAME.start(GAME.settings(options={"setup": "dealt", **options}), 1)
    s = match.state
    s.open.first = s.open.active = 0
    s.due = 1
    for seat, held in enumerate((first, second)):
        s.seats[seat].hand = sum(one(LETTERS.index(letter)) for letter in held)
        s.seats[seat].goal = LETTERS.index(goals[seat])
    do(match, 0, "Trade with seat 2")
    return match


def move(match, seat, gives="", asks=""):
    match.play(seat, [GIVE + LETTERS.index(c) for c in gives] + [ASK + LETTERS.index(c) for c in asks])


def hands(match):
    held = (seat.hand for seat in match.state.seats[:2])
    return ["".join(letter * count(hand, color) for color, letter in enumerate(LETTERS)) for hand in held]


def agreed(**options):
    match = trading(**options)
    move(match, 0, "G", "B")
    do(match, 1, "Accept")
    return match


def test_setup_1_a_pick_that_ran_out_is_served_last_and_only_the_box_is_public():
    match = GAME.start(GAME.settings(), 1)
    assert match.view(PUBLIC)["box"] == [5] * 7
    for picks in ("RRROO", "RRRRO"):
        for seat, pick in enumerate(picks):
            move(match, seat, asks=pick)
    players = match.view(EVERYTHING)["players"]
    assert [sum(player["hand"]) for player in players] == [2] * 5
    assert (sum(player["hand"][0] for player in players), players[4]["hand"][1]) == (5, 2)
    assert "Grab red" not in labels(match, 0)
    assert log(match, PUBLIC) == []
    assert [player["hand"] for player in match.view(0)["players"][1:]] == [None] * 4


@pytest.mark.parametrize(
    ("options", "known"),
    [
        ({}, 0),
        ({"goal_drawn": "before"}, 1),
        ({"setup": "dealt"}, 1),
        ({"setup": "dealt", "goals": "public"}, 5),
    ],
)
def test_setup_2_who_knows_a_goal(options, known):
    goals = [player["goal"] for player in GAME.start(GAME.settings(options=options), 1).view(0)["players"]]
    assert len(set(goals) - {None}) == known


def test_setup_3_any_seat_may_start_and_play_goes_clockwise():
    assert len({GAME.start(GAME.settings("quick"), seed).due()[0] for seed in range(40)}) == 5
    match = agreed(handover="refereed")
    assert (match.due(), match.length(), hands(match)) == ([1], 2, ["RRROOYB", "ROOYYGB"])


def test_turn_1_any_other_seat_can_be_the_partner():
    match = agreed(handover="refereed")
    assert labels(match, 1) == {f"Trade with seat {n}" for n in (1, 3, 4, 5)}


@pytest.mark.parametrize(
    ("gives", "asks"),
    [("", "B"), ("B", "R"), ("GG", "BB"), ("RO", "B"), ("R", "BB"), ("RO", "RB"), ("RRO", "BBB")],
)
def test_turn_2_a_bad_offer_is_refused_and_changes_nothing(gives, asks):
    match = trading(max_trade=2)
    before = match.view(EVERYTHING)
    with pytest.raises(IllegalMove):
        move(match, 0, gives, asks)
    assert match.view(EVERYTHING) == before


def test_turn_2_a_hand_of_seven_colors_has_1715_offers():
    match = trading(first=LETTERS)
    me, seen, offers, drafts = match.state.seats[0], set(), 0, [(0, 0)]
    while drafts:
        me.giving, me.asking = draft = drafts.pop()
        if draft in seen:
            continue
        seen.add(draft)
        if me.asking and rules.size(me.asking) == rules.size(me.giving):
            offers += 1
            continue
        rules.list_actions(match.state, match.rules, 0, legal := Actions())
        drafts += [
            (me.giving + one(a), me.asking) if a < ASK else (me.giving, me.asking + one(a - ASK))
            for a in allowed(legal)
        ]
    assert offers == 1715


def test_turn_2_only_a_holder_may_accept_and_whoever_declines_offers_next():
    match = trading()
    move(match, 0, "RRR", "BBB")
    assert labels(match, 1) == {"Decline"}
    do(match, 1, "Decline")
    assert (match.due(), match.view(PUBLIC)["phase"]) == ([1], "offer")


@pytest.mark.parametrize(
    ("answers", "after"),
    [
        (("Take the loops", "Take the loops"), ["RRRROOY", "OOYYGBB"]),
        (("Object", "Take the loops"), ["RRROOYB", "ROOYYGB"]),
        (("Take the loops", "Object"), ["RRROOYB", "ROOYYGB"]),
    ],
)
def test_turn_3_a_switch_stands_unless_either_objects(answers, after):
    match = agreed()
    move(match, 1, "R")
    assert match.view(0)["players"][1]["giving"] is None
    move(match, 0, "G")
    assert match.view(0)["players"][1]["giving"] == [1, 0, 0, 0, 0, 0, 0]
    assert [player["giving"] for player in match.view(2)["players"]] == [None] * 5
    match.take_events()
    do(match, 0, answers[0]), do(match, 1, answers[1])
    assert hands(match) == after
    assert [(e.kind, e.numbers[:2]) for e in log(match, 2)] == [("trade", (1, "Object" in answers))]


def test_turn_4_declined_offers_force_an_unseen_swap():
    match = trading(max_offers=2)
    move(match, 0, "G", "B"), do(match, 1, "Decline"), move(match, 1, "B", "R"), do(match, 0, "Decline")
    assert (match.due(), len(labels(match, 0))) == ([0, 1], 4)
    match.take_events()
    move(match, 0, "R"), move(match, 1, "R")
    assert (hands(match), match.length()) == (["RRROOYG", "ROOYYBB"], 2)
    assert [event.kind for event in log(match, 2)] == ["swap"]


def test_a_named_color_must_be_given_if_it_is_held():
    match = trading(max_offers=0, forced="named")
    move(match, 0, asks="B"), move(match, 1, asks="P")
    assert (labels(match, 1), len(labels(match, 0))) == ({"Give blue"}, 4)


def test_a_blind_swap_needs_no_move():
    match = trading("RRRRROO", "BBBBBYY", max_offers=0, forced="blind")
    first, second = hands(match)
    assert (match.length(), sum(c in "BY" for c in first), sum(c in "RO" for c in second)) == (2, 1, 1)


@pytest.mark.parametrize(
    ("first", "spare", "winners"), [("BBBBGRR", 0, (0, 1)), ("BBBGRRR", 0, (1,)), ("BBBGRRR", 1, (0, 1))]
)
def test_turn_5_whoever_completes_a_color_wins(first, spare, winners):
    match = agreed(first=first, second="GGGGBOO", goals="BG", handover="refereed", spare=spare)
    assert (match.outcome().winners, match.outcome().length) == (winners, 1)


def test_fewer_colors_than_players_are_refused():
    with pytest.raises(LabError, match="6 players each need a goal color"):
        GAME.settings(options={"players": 6, "colors": 5})


def test_finding_one_blocker_is_harmless_and_three_often_deadlock():
    table = Played(GAME, "open trickster blocker secretive open", 1000)
    assert (table.unfinished, table.length.mean()) == (0, pytest.approx(13, abs=3))
    assert 0.35 < Played(GAME, "blocker blocker blocker open open", 1000).unfinished < 0.55


def test_finding_blind_swaps_help_in_part_and_named_swaps_cure_it():
    chosen, blind, named = (
        Played(GAME, "blocker", 200, forced=f).unfinished for f in ("chosen", "blind", "named")
    )
    assert chosen > blind > 0.1
    assert named == 0


def test_finding_a_player_who_always_objects_is_never_cheated():
    def objector(view, memory, legal):
        return "Object" if view["phase"] == "inspect" else legal[0]

    bots, switches = [GAME.bot(objector), *[GAME.bot("trickster")] * 4], []
    for seed in range(8):
        match = GAME.start(GAME.settings(options={"setup": "dealt"}), seed)
        for _ in bot_moves(match, bots):
            events = log(match)
            if any(e.kind == "trade" and 0 in (e.seat, e.numbers[0]) for e in events):
                switches += [e.numbers[2] for e in events if e.kind == "switch"]
    assert set(switches) == {0}


def test_finding_a_win_before_the_first_turn_is_as_rare_as_the_deal_says():
    played = Played(GAME, "open", 40_000, "quick", players=4, max_turns=1)
    # Any of 4 players is dealt all 4 of a color: C(24, 3) hands of C(28, 7).
    assert (played.length == 0).mean() == played.counter("won_at_start")
    assert played.counter("won_at_start") == pytest.approx(4 * 2024 / 1184040, rel=0.2)


@pytest.mark.parametrize("bot", ["open", "secretive", "trickster", "blocker"])
def test_no_bot_favours_a_seat_number(bot):
    wins = Played(GAME, bot, 6000, "quick", forced="blind", max_turns=40).shares.sum(0)
    assert chisquare(wins).pvalue > 0.001
