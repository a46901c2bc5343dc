import pytest

from playtest_engine.errors import IllegalMove, LabError
from playtest_engine.game import PUBLIC
from playtest_engine.games.seven_up import rules
from playtest_engine.games.seven_up.definition import GAME
from playtest_engine.kit.cards import DECK
from tests.engine.games.helpers import CARD, Played, chosen, do, fill, labels, log, names


def round_with(*hands, parity=1, deck="2♦ 2♣ 2♥ 2♠", discards="", **options):
    """The first round of a game with these hands, whose die has this parity."""
    settings = GAME.settings(options={"players": len(hands), "order": "fixed", **options})
    for seed in range(50):
        match = GAME.start(settings, seed)
        s = match.state
        for pile, held in zip((s.deck, s.discards, *s.hands), (deck, discards, *hands), strict=False):
            fill(pile, held)
        s.length = s.due = 0
        match.take_events()
        rules.start_round(s, match.rules)
        if s.events[0].numbers[0] % 2 == parity:
            return match
    raise AssertionError


def sizes(match):
    return [player["cards"] for player in match.view(PUBLIC)["players"]]


def values(**options):
    return GAME.start(GAME.settings(options=options), 1).view(PUBLIC)["values"]


def test_card_values():
    assert values() == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14, 15]
    assert values(face_values="standard") == list(range(1, 14))
    assert values(ace="high")[0] == 16
    assert values(ace="high", face_values="standard")[0] == 14
    assert 4 * sum(value % 2 for value in values()) == 28


def test_each_player_is_dealt_seven_cards():
    match = GAME.start(GAME.settings(), 1)
    assert (sizes(match), match.view(PUBLIC)["deck"]) == ([7] * 4, 24)


@pytest.mark.parametrize(("die", "faces", "even"), [("fair", 6, 1 / 2), ("misprint", 5, 2 / 3)])
def test_step_1_the_die(die, faces, even):
    rolls = [GAME.start(GAME.settings(options={"die": die}), 1, game).state.die for game in range(600)]
    assert len(set(rolls)) == faces
    assert sum(roll % 2 == 0 for roll in rolls) / 600 == pytest.approx(even, abs=0.06)


def test_step_2_only_cards_of_the_parity_are_picked_and_the_stuck_sit_out():
    match = round_with("A♦ 4♦ J♦ Q♦", "6♦ Q♠", "K♦ 8♦")
    assert match.due() == [0, 2]
    assert labels(match, 0) == {"Play A♦", "Play J♦"}
    with pytest.raises(IllegalMove, match="do not allow"):
        match.play(0, [CARD["4♦"]])
    do(match, 0, "Play J♦")
    with pytest.raises(IllegalMove, match="not your move"):
        match.play(0, [CARD["A♦"]])


def test_step_3_nobody_sees_a_card_before_the_reveal():
    match = round_with("J♦ 4♦", "K♦ 8♦")
    do(match, 0, "Play J♦")
    for viewer in (1, PUBLIC):
        assert match.view(viewer)["players"][0] | {"cards": 1} == {
            "cards": 1,
            "hand": None,
            "played": "face-down",
            "stuck": False,
        }
    assert [(event.numbers, event.text) for event in log(match, 1) if event.kind == "pick"] == [((), "")]
    do(match, 1, "Play K♦")
    assert match.view(PUBLIC)["players"][0]["played"]["name"] == "J♦"


def test_step_4_the_highest_card_may_discard_any_card_and_suits_break_ties():
    match = round_with("7♥ 4♦", "7♠ 8♦ 3♦", "7♣ 6♦", "7♦ 10♦")
    for seat, card in enumerate(["7♥", "7♠", "7♣", "7♦"]):
        do(match, seat, f"Play {card}")
    assert match.due() == [1]
    assert labels(match, 1) == {"Discard 8♦", "Discard 3♦", "Keep my cards"}
    assert match.view(PUBLIC)["lowest"] == 3


def test_declining_ends_several_extra_discards():
    match = round_with("K♦ 4♦ 6♦ 8♦ 10♦ A♦", "3♦ 4♣ 5♣", winner_drops=3)
    do(match, 0, "Play K♦"), do(match, 1, "Play 3♦")
    do(match, 0, "Discard 4♦"), do(match, 0, "Keep my cards")
    assert (match.length(), sizes(match)) == (2, [4, 3])


@pytest.mark.parametrize("draws", [0, 1, 3])
def test_step_5_the_lowest_card_draws(draws):
    match = round_with("K♦ 4♦ 5♦", "3♦ 4♣ 5♣", winner_drops=0, loser_draws=draws)
    do(match, 0, "Play K♦"), do(match, 1, "Play 3♦")
    assert sizes(match) == [2, 2 + draws]


@pytest.mark.parametrize(("stuck", "held"), [("draw", 2), ("pass", 1)])
def test_step_6_a_stuck_player_draws_and_a_lone_card_is_not_the_lowest(stuck, held):
    match = round_with("3♦ 4♦ 5♦", "4♣", winner_drops=0, stuck=stuck)
    do(match, 0, "Play 3♦")
    assert sizes(match) == [2, held]


def test_step_7_a_last_card_that_is_lowest_draws_and_the_others_share_the_win():
    match = round_with("K♦", "3♦", "7♦")
    do(match, 0, "Play K♦"), do(match, 1, "Play 3♦"), do(match, 2, "Play 7♦")
    assert (match.outcome().winners, match.outcome().length) == ((0, 2), 1)


def test_the_highest_card_can_settle_a_joint_finish():
    match = round_with("7♦", "3♦", "K♦", tie="highest_card")
    do(match, 0, "Play 7♦"), do(match, 1, "Play 3♦"), do(match, 2, "Play K♦")
    assert match.outcome().winners == (2,)


def test_an_empty_deck_is_refilled_without_this_rounds_cards():
    match = round_with("K♦ 4♦ 5♦", "3♦ 5♣", "4♠", deck="", discards="9♠", winner_drops=0)
    do(match, 0, "Play K♦"), do(match, 1, "Play 3♦")
    assert [names(hand) for hand in match.state.hands[1:3]] == [{"5♣", "9♠"}, {"4♠"}]
    assert names(match.state.discards) == {"K♦", "3♦"}


def test_of_identical_cards_the_lower_seats_ranks_higher():
    match = round_with("7♦ 4♦", "7♦ 6♦", decks=2)
    match.state.hands[1].cards[0] += DECK
    do(match, 1, "Play 7♦"), do(match, 0, "Play 7♦")
    assert (match.view(PUBLIC)["highest"], match.view(PUBLIC)["lowest"]) == (0, 1)


def test_in_turn_cards_are_face_up_and_the_stuck_are_skipped():
    match = round_with("7♦ 4♦", "6♦", "9♦ 8♦", reveal="in_turn")
    assert match.due() == [0]
    do(match, 0, "Play 7♦")
    assert (match.due(), match.view(2)["players"][0]["played"]["name"]) == ([2], "7♦")


@pytest.mark.parametrize(("order", "leaders"), [("fixed", [0, 0, 0]), ("rotating", [0, 1, 2])])
def test_who_leads(order, leaders):
    match, led = GAME.start(GAME.settings("initial", {"order": order}), 1), {}
    while match.length() <= 3:
        led[match.length()] = match.view(PUBLIC)["order"][0]
        match.play(match.due()[0], match.bot_move(match.due()[0], GAME.bot("random")))
    assert list(led.values()) == leaders


def test_a_rolled_order_can_be_any():
    settings = GAME.settings("initial", {"players": 3})
    assert len({tuple(GAME.start(settings, 1, game).view(PUBLIC)["order"]) for game in range(60)}) == 6


@pytest.mark.parametrize(("bot", "card"), [("high", "K♦"), ("low", "5♦")])
def test_the_exact_bots(bot, card):
    match = round_with("5♦ K♦ 7♦ 4♠ Q♦", "3♦ 8♦")
    assert chosen(GAME, match, 0, bot) == f"Play {card}"
    do(match, 0, f"Play {card}"), do(match, 1, "Play 3♦")
    assert chosen(GAME, match, 0, bot) == "Discard 4♠"


def test_too_many_cards_are_refused():
    with pytest.raises(LabError, match="5 players with 12 cards each need 60 cards; one deck has 52"):
        GAME.settings(options={"players": 5, "hand_size": 12})


def test_finding_what_each_patch_does_to_length():
    def length(**patch):
        return Played(GAME, "random", 10_000, "initial", **patch).length.mean()

    initial = length()
    assert length(reveal="together") == pytest.approx(initial, abs=0.1)
    assert length(hand_size=7) < initial - 3
    assert min(length(stuck="draw"), length(loser_draws=1)) > initial


def test_finding_the_last_seat_gains_among_players_who_look():
    shares = Played(GAME, "planner", 10_000, reveal="in_turn", order="fixed").by_seat
    assert shares[3] > shares[0] + 0.05


def test_finding_even_rolls_and_small_hands_stick_more():
    played = Played(GAME, "random", 20_000)
    even, odd = (played.counter(f"stuck_{n}") / played.counter(f"hands_{n}") for n in (0, 1))
    by_size = [played.counter(f"stuck_with_{n}") / played.counter(f"hands_of_{n}") for n in range(1, 7)]
    assert even > odd
    assert by_size == sorted(by_size, reverse=True)
    assert by_size[0] == pytest.approx(0.5, abs=0.02)
