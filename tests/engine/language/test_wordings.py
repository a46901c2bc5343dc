"""Wordings that come naturally to a new author mean what they say, or are refused with a reason."""

import re
from collections import Counter
from textwrap import indent

import pytest

from playtest_engine.conformance import check_game
from playtest_engine.language.problems import RulebookError
from tests.engine.language.real_games import always, game_of, moves_of, record, records, text_of, turns_of

CARDS = """A standard deck.
A discard pile.
Each player has a hand.
Each player has a score, 3 wood and 2 bricks."""
DICE = "5 dice.\nEach player has a score."
MEMORY = """A deck with these cards:
  2 cards for each animal (cat, dog).
A grid of 2 by 2.
Each player has a score."""


def game(turn, pieces=CARDS, rules="", hand=5):
    deal = f"Set-up:\n  Deal {hand} cards to each player.\n" if "a hand" in pieces else ""
    return (
        f"Game: Trial\nPlayers: 3\nPieces:\n{indent(pieces, '  ')}\n{deal}On your "
        f"turn:\n{indent(turn, '  ')}\n"
        f"The game lasts 2 rounds.\nWho wins: the highest score.\n{rules}\n"
    )


def with_rule(template, rule):
    return f'{text_of(template)}\nHouse rule "Trial":\n  {rule}\n'


def problems(text):
    with pytest.raises(RulebookError) as error:
        game_of(text)
    return error.value.problems


def suits(cards):
    return Counter(card[-1] for card in cards)


def first_turns(text, count=12):
    """Seat 1's hand before and after its first turn, and the log of that turn."""
    for each in records(text, count):
        log = re.split(r"It is P\d's turn\.", each.log)[1]
        hand = each.moves[0].before["hand"][0]
        yield hand, re.findall(r"\w+[♣♦♥♠]", log), log


def test_each_side_of_an_and_keeps_its_number():
    text = game("You may discard 2 hearts and a club.\nYou may pass.")
    turns = list(first_turns(text, 24))
    assert always(suits(gone) == {"♥": 2, "♣": 1} for _, gone, _ in turns if gone)
    assert always(not gone for hand, gone, _ in turns if suits(hand)["♥"] < 2 or not suits(hand)["♣"])


def test_a_price_in_two_counters_is_all_or_nothing():
    end = record(game("Pay 1 wood and 2 bricks to gain 4 points.\nIf you cannot, do nothing.")).end
    assert (end["wood"], end["bricks"], end["score"]) == ([2] * 3, [0] * 3, [4] * 3)


def test_a_price_in_cards_is_paid_in_full():
    turns = list(
        first_turns(game("Discard 2 hearts to gain 1 point.\nIf you cannot, do nothing.\nYou may pass."))
    )
    assert {(len(gone), "score" in log) for _, gone, log in turns} == {(2, True), (0, False)}


def test_two_gifts_go_to_one_player():
    move = record(game("Give 1 wood and 1 brick to another player.")).moves[0]
    assert [wood - 1 for wood in move.after["wood"]] == move.after["bricks"] != [2, 2, 2]


def test_you_and_another_player_are_two_players():
    assert sorted(record(game("You and another player each gain 1 point.")).moves[0].after["score"]) == [
        0,
        1,
        1,
    ]


def test_each_side_of_an_or_keeps_its_number():
    turns = list(
        first_turns(game("Discard 2 hearts or 3 clubs.\nIf you cannot, do nothing.\nYou may pass."), 30)
    )
    assert {tuple(suits(gone).items()) for _, gone, _ in turns} == {(), (("♥", 2),), (("♣", 3),)}
    assert record(game("Draw 1 or 2 cards.")).moves[0].offered == ["Draw 1 card", "Draw 2 cards"]


def test_a_run_can_be_of_one_suit():
    text = game("Discard a run of 3 cards of the same suit.\nIf you cannot, pass.\nYou may pass.", hand=17)
    assert always(len(gone) == 3 and len(suits(gone)) == 1 for _, gone, _ in first_turns(text, 5) if gone)


@pytest.mark.parametrize(
    ("things", "holds"),
    [
        ("a heart and a club", lambda has: has["♥"] and has["♣"]),
        ("2 hearts and a club or a spade", lambda has: has["♥"] >= 2 and (has["♣"] or has["♠"])),
        ("3 hearts or 2 clubs", lambda has: has["♥"] >= 3 or has["♣"] >= 2),
    ],
)
def test_has_with_and_or_or(things, holds):
    turns = list(first_turns(game(f"If you have {things}, gain 1 point.\nYou may pass."), 20))
    assert {("score" in log, bool(holds(suits(hand)))) for hand, _, log in turns} == {
        (True, True),
        (False, False),
    }


def test_a_statement_about_all_or_some_cards_is_about_the_group():
    text = game("If all your cards are of the same suit, gain 1 point.\nYou may pass.", hand=2)
    assert {("score" in log, len(suits(hand))) for hand, _, log in first_turns(text)} == {
        (True, 1),
        (False, 2),
    }
    text = game("If 3 of your cards are of the same suit, gain 1 point.\nYou may pass.")
    found = {("score" in log, max(suits(hand).values()) >= 3) for hand, _, log in first_turns(text)}
    assert found == {(True, True), (False, False)}


@pytest.mark.parametrize("reroll", ["Reroll 2 dice.", "Roll any number of dice again."])
def test_dice_that_are_not_rerolled_still_count(reroll):
    moves = moves_of(game(f"Roll the dice.\n{reroll}\nSet your score to the dice.\nYou may pass.", DICE), 3)
    assert any(len(move.offered) >= 5 for move in moves)
    assert always(m.after["score"][m.seat] == sum(m.after["dice"]) for m in moves if "score" in m.log[:60])


def test_poker_hands_of_dice():
    text = game("Roll the dice.\nYou may pass.\nIf you rolled three of a kind, gain 1 point.", DICE)
    found = {
        (sorted(Counter(move.before["dice"]).values()) == [1, 1, 3], "score" in move.log)
        for move in moves_of(text, 6)
    }
    assert found == {(True, True), (False, False)}


def test_face_down_cards_on_a_board_are_chosen_by_place_and_match_by_what_they_show():
    turn = "Turn over 2 face-down cards.\nIf they match, gain 1 point.\nTurn them face down again."
    text = game(turn, MEMORY, "Set-up:\n  Deal a card face down to each space.")
    assert [label.split(" on ")[1] for label in record(text).moves[0].offered] == [
        f"row {row}, column {column}" for row in (1, 2) for column in (1, 2)
    ]
    logs = [log for each in turns_of(text, 3) for _, log in each]
    assert {(bool(re.search(r"(cat|dog) and \1", log)), "score" in log) for log in logs} == {
        (True, True),
        (False, False),
    }
    check_game(game_of(text), examples=8, cap=6)


def test_players_who_are_out_can_be_asked_about():
    text = game(
        "You may pass.\nIf any player is out, gain 1 point.", rules="At the start of the game, seat 3 is out."
    )
    assert record(text).end["score"] == [2, 2, 0]


def test_a_choice_that_could_not_be_made_names_nobody():
    text = game("Choose another player who has 9 wood.\nIf you cannot, do nothing.\nThey gain 1 point.")
    assert "score" not in record(text).log


def test_the_chosen_card_is_the_one_from_choose():
    text = game("Choose a card.\nDiscard another card.\nReveal the chosen card.")
    assert always(cards[0] == cards[2] != cards[1] for _, cards, _ in first_turns(text, 3))


def test_a_mark_lasts_until_the_next_turn():
    turn = 'If it is the first turn, you are "safe" until your next turn.\nIf seat 1 is "safe", gain 1 point.'
    assert record(game(turn)).end["score"] == [1, 1, 1]


def test_a_jump_goes_straight_over_a_pawn():
    pieces = """Each player has a score and 4 pieces called men.
A grid drawn as:
  B . . .
  . B B .
  . . A B
  A is seat 1's man.
  B is seat 2's man."""
    turn = "Jump a man over another player's man and capture it.\nIf you cannot, do nothing."
    log = record(game(turn, pieces)).moves[0].log
    assert log.startswith("P0's man goes to row 1, column 3. P1's man on row 2, column 3 is captured.")


def test_a_trump_is_a_card_of_the_trump_suit():
    text = game(
        "You may play a trump.", CARDS + "\nA suit called the trump.", "Set-up: Set the trump to clubs."
    )
    assert {label[-1] for move in moves_of(text, 3) for label in move.offered if label != "Skip"} == {"♣"}


def test_one_rule_for_two_events():
    text = game(
        "Play a card.\nDiscard a card.\nDraw a new card.",
        rules="When you play or discard a card, win 1 point.",
    )
    assert record(text).end["score"] == [4, 4, 4]


def test_short_ways_to_say_longer_rules():
    rules = (
        "Seat 2 starts with 10 points and 1 wood.\nYou can hold at most 3 cards.\nPlaying a card scores 2."
    )
    end = record(
        game("Draw the top 2 cards of the deck.\nPlay a card.\nYour wood goes up by 3.", rules=rules)
    ).end
    assert (end["score"], end["wood"], [*map(len, end["hand"])]) == ([4, 14, 4], [9, 7, 9], [3, 3, 3])


def test_an_option_can_be_a_verb():
    moves = moves_of(with_rule("pig", "You cannot hold unless your pot is at least 10."), 1, target=30)
    assert {("Hold" in move.offered, move.before["pot"][move.seat] >= 10) for move in moves} == {
        (True, True),
        (False, False),
    }


def test_two_sixes_in_a_row():
    short, long = (
        record(with_rule("pig", f"When you roll {rolls} in a row, lose 50 points."), 1).lines
        for rolls in ("two 6s", "a 6 twice")
    )
    assert short == long != record(text_of("pig"), 1).lines


def test_what_was_rolled_and_landed_on():
    pieces = "A die.\nA track of 20 spaces.\nEach player starts with 0 score and a pawn on the start."
    turn = (
        "Roll the die.\nOn a 5 or 6, say 1.\nMove forward by the die.\nIf you land on space 3, 4 or 5, say 2."
    )
    logs = [log for each in turns_of(game(turn, pieces), 3) for _, log in each]
    assert {(bool(re.search("rolls [56]", log)), "says: 1" in log) for log in logs} == {
        (True, True),
        (False, False),
    }
    assert {(bool(re.search(r"space [345]\.", log)), "says: 2" in log) for log in logs} == {
        (True, True),
        (False, False),
    }


BID = CARDS + "\nEach player has a bid, from 0 to 5."


def test_an_open_counter_can_be_chosen_secretly_by_everyone_at_once():
    def logs(verb):
        return [move.log for move in moves_of(game(f"Everyone at once:\n  {verb} your bid.", BID), 2)]

    assert logs("Secretly choose") == logs("Choose") != []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (game("Pay your score."), "Say what this is paid in"),
        (game("The next player secretly chooses another player."), "Everyone would be told"),
        (game("Secretly choose your bid.", BID), "the bid is not secret"),
        (game("Each player secretly chooses their bid.", BID), "the bid is not secret"),
        (game("Discard 2 Kings or Queens."), "how many of which"),
        (game("Pass.", CARDS + "\nEach player starts with 5 cards."), "deal the cards under"),
        (game("Pass.", CARDS + "\nA prize deck of 9 cards numbered 1 to 12."), "make 12 cards"),
    ],
    ids=lambda each: each[:25],
)
def test_what_would_mislead_is_refused(text, reason):
    assert reason in problems(text)[0].text


def test_a_piece_that_cannot_be_read_is_one_error():
    assert len(problems(game("Gain 2 gems.\nPay 1 gem.", CARDS + "\nEach player owns 3 gems."))) == 1


def test_a_house_rule_that_lacks_a_when_is_offered_one():
    problem = problems(with_rule("pig", "Once per game, you may score 5."))[0]
    assert problem.suggestions[0] == "At the start of your turn, once per game, you may score 5."


def test_plurals_joined_by_and_or_or_are_about_the_hand():
    text = game(
        "If you have no hearts or clubs, gain 1 point.\nDiscard all hearts and clubs.\nYou may pass.", hand=2
    )
    turns = list(first_turns(text.replace("If you", "You may pass. If you"), 8))
    assert all(sorted(gone) == sorted(card for card in hand if card[-1] in "♥♣") for hand, gone, _ in turns)
    assert {("score" in log, bool(gone)) for _, gone, log in turns} == {(True, False), (False, True)}


@pytest.mark.parametrize(
    ("counted", "count"),
    [
        ("each heart", lambda hand: suits(hand)["♥"]),
        ("each club you have", lambda hand: suits(hand)["♣"]),
        ("every 2 cards in your hand", lambda hand: 2),
        ("every 2 wood you have", lambda hand: 1),
    ],
)
def test_for_each_counts_what_the_player_has(counted, count):
    end = record(game(f"Score 1 point for {counted}.")).end
    assert end["score"] == [2 * count(hand) for hand in end["hand"]]


@pytest.mark.parametrize(
    ("turn", "size", "discarded"),
    [
        ("Draw 3 and keep 1.", 7, 12),
        ("Look at the top 3 cards of the deck. Keep the highest 2.", 9, 6),
        ("Discard 2 and draw that many.", 5, 12),
        ("Discard a card at random.", 3, 6),
    ],
)
def test_counts_of_cards_need_no_noun(turn, size, discarded):
    played = record(game(turn))
    assert [*map(len, played.end["hand"])] == [size] * 3
    assert sum(len(re.findall("[♣♦♥♠]", line)) for line in played.lines if "discards" in line) == discarded


def test_a_move_of_one_or_two_spaces_is_a_choice():
    pieces = "A track of 20 spaces.\nEach player has a score and a pawn at the start."
    moves = moves_of(game("Move 1 or 3 spaces.", pieces), 4)
    assert {(m.label, m.lines[0][-8:]) for m in moves[::6]} == {
        ("Move 1", "space 2."),
        ("Move 3", "space 4."),
    }


def cards_in(lines, verb):
    return [card for line in lines if verb in line for card in re.findall(r"\w+[♣♦♥♠]", line)]


def test_shared_dice_are_rolled_drafted_and_returned():
    turn = (
        "Roll all the dice.\nEach player takes a die from the table, in turn.\n"
        "Each player scores the total of their dice.\nReturn all dice to the table."
    )
    played = record(game(turn, DICE))
    assert [len(re.findall("[1-6]", line[2:])) for line in played.lines if " rolls " in line] == [5] * 6
    taken = re.findall(r"P(\d) takes (\d)", played.log)
    assert len(taken) == 18
    assert played.end["score"] == [
        sum(int(die) for who, die in taken if int(who) == seat) for seat in range(3)
    ]


def test_no_dice_are_not_all_the_same():
    turn = "Roll the dice.\nEach player whose dice are the same scores 5.\nYou may pass."
    assert record(game(turn, DICE)).end["score"] == [0] * 3


@pytest.mark.parametrize("event", ['choose "Hold"', "hold"])
def test_a_rule_about_an_option_runs_before_that_option(event):
    moves = moves_of(
        with_rule("pig", f"When you {event}, the other player loses 1 point and you double your pot."), 2
    )
    assert always(
        m.after["score"][m.seat] == m.before["score"][m.seat] + 2 * m.before["pot"][m.seat]
        and m.after["score"][1 - m.seat] == m.before["score"][1 - m.seat] - 1
        for m in moves
        if m.label == "Hold" and m.after["score"][m.seat] < 100
    )


@pytest.mark.parametrize(
    "turn",
    [
        "Look at the next player's hand and take a card.",
        "Steal a card.\nYou may pass.",
        "Choose another player and steal a card.",
        "Choose another player and take a card.",
        "The next player reveals their hand and you take a card.",
    ],
)
def test_a_card_is_taken_from_a_player_and_not_the_deck(turn):
    played = record(game(turn))
    assert len(re.findall(r"takes \S+ from P\d's hand", played.log)) == 6
    assert sum(map(len, played.end["hand"])) == 15


def test_stolen_counters_come_from_a_player():
    played = record(game("Steal 1 wood."))
    assert sum(played.end["wood"]) == 9
    assert always(m.after["wood"][m.seat] == m.before["wood"][m.seat] + 1 for m in played.moves)


@pytest.mark.parametrize(
    ("turn", "size", "discarded"),
    [
        ("Look at the top 3 cards of the deck, keep one and discard the rest.", 7, 12),
        ("Draw 3 cards. Keep 2. Put the rest on the bottom of the deck.", 9, 0),
        ("Draw 2 cards and keep 1.\nDraw 2 cards, keep one and discard the rest.", 9, 12),
        ("Draw 3 cards, give one to the next player and discard the rest.", 7, 12),
        ("Discard half your cards.", 2, 9),
        ("Discard half your hand, rounded up.", 1, 12),
    ],
)
def test_the_rest_and_half_of_some_cards(turn, size, discarded):
    played = record(game(turn))
    assert [*map(len, played.end["hand"])] == [size] * 3
    assert len(cards_in(played.lines, "discards")) == discarded
    assert len({*cards_in(played.lines, "draws")}) == len(cards_in(played.lines, "draws"))


def test_the_rest_of_the_dice_are_rolled_again():
    played = record(game("Roll the dice, keep 2 of them and reroll the rest.", DICE))
    assert [len(re.findall("[1-6]", line[2:])) for line in played.lines if " rolls " in line] == [5, 3] * 6


def test_or_offers_the_actions_that_can_be_done():
    moves = moves_of(game("Pay 2 wood or draw a card."), 6)
    assert moves[0].offered == ["Pay 2 wood", "Draw a card"]
    assert always(m.label == "Draw a card" for m in moves if m.before["wood"][m.seat] < 2)


def test_a_number_or_higher_is_a_roll_or_a_card():
    played = record(game("Roll 1 die.\nOn a 4 or higher, score 1.\nYou may pass.", DICE))
    assert sum(played.end["score"]) == len(re.findall("rolls [456]", played.log)) > 0
    gone = cards_in(record(game("You may discard a 10 or higher.", hand=12)).lines, "discards")
    assert always(card[:-1] in ("10", "J", "Q", "K") for card in gone)


def test_for_each_of_counts_those_things():
    end = record(
        game("Score 1 for each of your hearts.\nScore 10 for each of your bricks.\nYou may pass.")
    ).end
    assert end["score"] == [40 + 2 * suits(hand)["♥"] for hand in end["hand"]]


def test_following_suit_is_playing_the_led_suit():
    text = text_of("hearts").replace("play a card of the led suit if", "follow suit if")
    assert text != text_of("hearts")
    assert record(text).lines == record(text_of("hearts")).lines
    assert "which suit was led" in str(problems(with_rule("crazy-eights", "You must follow suit."))[0])


def test_diagonally_forward_is_one_step_toward_the_far_row():
    pieces = (
        "A grid drawn as:\n  . B .\n  . . .\n  . A .\n  . . C\n  A is seat 1's disc.\n  B is seat 2's disc.\n"
        "  C is seat 3's disc.\nEach player has a score and a piece called their disc."
    )
    moves = record(game("Move your disc diagonally forward to an empty space.", pieces)).moves
    assert sorted(moves[0].offered) == ["Move to row 2, column 1", "Move to row 2, column 3"]


def test_your_first_turn_is_each_players_own():
    rule = "You cannot put a mark in the center on your first turn."
    games = records(with_rule("tic-tac-toe", rule), 4)
    assert always([len(m.offered) for m in each.moves[:3]] == [8, 7, 7] for each in games)


def test_being_last_is_being_in_last_place():
    short, full = (
        record(
            with_rule(
                "ladders",
                f"At the start of your turn, if you are {place}, move forward 2 spaces.\n  At any "
                "time, you may pass.",
            )
        )
        for place in ("last", "in last place")
    )
    assert short.lines == full.lines


def test_a_rule_goes_on_with_they():
    end = record(game("Draw a card.", rules="When you draw a card, choose another player. They score 1.")).end
    assert sum(end["score"]) == 6


@pytest.mark.parametrize(
    "turn", ["Reveal your hand and take a card.", "The next player reveals their hand and takes a card."]
)
def test_whoever_shows_their_own_cards_takes_from_the_deck(turn):
    assert record(game(turn)).log.count("from the deck") == 6


@pytest.mark.parametrize("source", ["the next player", "the next player's hand"])
def test_a_card_drawn_from_a_player_is_any_of_theirs(source):
    places = set()
    for each in records(game(f"You may pass.\nDraw a card from {source}."), 30):
        places.add(each.moves[0].before["hand"][1].index(cards_in(each.lines, "draws")[0]))
    assert places == {0, 1, 2, 3, 4}


def test_the_roll_is_what_the_dice_count_as():
    turn = "Roll the dice.\nAdd the roll to your score."
    text = game(turn, DICE, "Each die counts as 10.")
    assert record(text).end["score"] == [100, 100, 100]
