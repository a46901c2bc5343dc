"""A student's own words find the sentence that they mean, and no sentence that means something else."""

import re
import tomllib

import pytest

from playtest_engine.language.matcher import cookbook, in_words, offers, rulebook_from_words
from tests.engine.language.own_words.cases import FOLDER, cases, lines_of
from tests.engine.language.real_games import HOUSE_RULES, game_of, moves_of, text_of, without_house_rule
from tests.engine.language.test_house_rules import CHECKS

FORTY = dict(zip(HOUSE_RULES, lines_of("forty"), strict=True))
DESCRIBED = tomllib.loads((FOLDER / "described.toml").read_text(encoding="utf-8"))
SETS = sorted(each.stem for each in FOLDER.glob("*.txt") if each.stem != "forty")
TO_READ = {
    "Avalanche card": r"has 1 avalanche card\.\nAt any time, you may pay 1 avalanche card and",
    "Hog": r"1 to 10 and roll that many dice\.\nWhen you roll a 1 on any die, set your pot to 0 and end",
}
"""Where the words leave open what the example's check takes for granted: what the offer must say."""


@pytest.mark.parametrize("name", [name for name in SETS if name.startswith("forty_")])
def test_at_least_thirty_of_the_forty_are_found_in_each_voice(name):
    assert [each.game for each in cases(name)] == list(FORTY)
    assert sum(not each.is_known_miss for each in cases(name)) >= 30


@pytest.mark.parametrize("name", FORTY)
def test_one_of_the_first_three_offers_plays_as_the_house_rule_does(name):
    """By the check that the hand-written sentences pass, and that the game fails without them."""
    found = offers(without_house_rule(name), FORTY[name], limit=3)
    if name in TO_READ:
        assert any(re.search(TO_READ[name], each.sentence) for each in found)
    else:
        assert any(CHECKS[name](each.applied_text) for each in found)


@pytest.mark.parametrize("name", SETS)
def test_wordings_that_were_understood_still_are(name):
    assert [each.words for each in cases(name) if not each.is_known_miss and not each.is_met()] == []


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("crazy-eights", "if you play a king while wearing a hat draw 2"),
        ("crazy-eights", "if it is raining you draw 2 cards"),
        ("crazy-eights", "playing a 6 does not skip anybody"),
        ("five-in-hand", "if you play a queen the next person dont draw"),
        ("pig", "if you roll same number two times you lose your turn"),
    ],
)
def test_a_rule_that_is_only_half_understood_is_kept_in_words(game, words):
    assert [each.sentence for each in offers(text_of(game), words) if not each.blanks] == []
    assert game_of(in_words(text_of(game), words).applied_text).text.endswith(f"In words: {words}\n")


@pytest.mark.parametrize(
    ("game", "words", "wrong"),
    [
        ("crazy-eights", "When someone plays a king the previous player picks up 3 cards", "up to 3"),
        ("crazy-eights", "if you play a king all except the next player draw 1", ", the next player draws"),
        ("pig", "if you roll a 2 you lose 1 point for each player", "lose 1 point."),
        ("pig", "if you roll a 4 subtract the roll from your score", "roll the die"),
        ("pig", "if you roll a 4 get double points", "roll the die"),
        ("ladders", "if you roll a 5 the player ahead of you goes back 2", "your pawn"),
    ],
)
def test_no_offer_means_something_else(game, words, wrong):
    assert [each.sentence for each in offers(text_of(game), words) if wrong in each.sentence] == []


def test_an_exception_to_a_roll_spares_only_that_number():
    (offer,) = offers(text_of("pig"), "if you roll anything but a 6 lose 1 point")
    log = " ".join(move.log for move in moves_of(offer.applied_text, 1))
    assert set(re.findall(r"rolls (\d)\. P\d's score", log)) == set("12345")
    assert "rolls 6" in log


def test_an_offer_names_the_words_that_it_has_no_use_for():
    (offer,) = offers(text_of("crazy-eights"), "if u play a king angrily the next guy picks up 2 cards")
    assert offer.unused == ("angrily",)


def test_hands_that_go_round_the_table_go_all_at_once():
    (offer,) = offers(
        text_of("crazy-eights"), "after every turn everybody change their hand with left person"
    )
    for move in moves_of(offer.applied_text, 1)[:5]:
        assert all(move.after["hand"])


def test_a_sentence_that_is_typed_exactly_is_the_first_offer():
    sentence = "When a player plays a Queen, the next player draws 2 cards."
    assert [each.sentence for each in offers(text_of("crazy-eights"), sentence)] == [sentence]


@pytest.mark.parametrize("name", DESCRIBED)
def test_a_described_game_plays_and_loses_no_sentence(name):
    said = DESCRIBED[name]
    text = rulebook_from_words(name, "\n".join(said["sentences"]))
    assert all(each.removeprefix("Goal: ").lower() in text.lower() for each in said["sentences"])
    assert re.findall("In words: (.*)", text) == said.get("in_words", [])
    cap = f"The game is stopped after 60 {'turns' if 'On your turn' in text else 'rounds'}.\n"
    assert re.search(said["log"], " ".join(move.log for move in moves_of(text + cap, 1)))


def test_a_rule_from_the_cookbook_goes_in_whole_when_it_is_handed_over_as_words():
    text = text_of("ladders")
    recipes = [each.offer for found in cookbook(text).values() for each in found]
    assert any("\n" in each.sentence for each in recipes)
    for recipe in recipes:
        assert offers(text, recipe.sentence, limit=1)[0].applied_text == recipe.applied_text


@pytest.mark.parametrize(
    "said", ["roll 2, 3 or 4", "roll 1, 2, 3 or 5", "get 1, 2, 3, 4 or 6", "roll 2, 3 and 4"]
)
def test_a_list_of_numbers_keeps_each_one(said):
    text = rulebook_from_words("Eggs", "Each player has 3 eggs. On your turn, roll the die.")
    first = offers(text, f"if you {said} take 1 egg")[0]
    assert first.sentence == f"When you roll a {' or '.join(re.findall('[1-6]', said))}, gain 1 egg."
    assert 'House rule "Bonus rule":' in first.applied_text


def test_a_range_of_rolls_has_its_middle_and_is_not_offered_as_typed():
    (offer,) = offers(text_of("blank"), "If you roll 2-4, gain 10 points.")
    assert offer.sentence == "When you roll a 2 or 3 or 4, gain 10 points."


@pytest.mark.parametrize("outcome", ["2 eggs are lost", "2 eggs break"])
def test_another_outcome_of_the_same_roll_does_not_change_the_old_rule(outcome):
    said = "Each player has 3 eggs. On your turn, roll the die. If you roll 6 steal 1 egg from other player."
    text = rulebook_from_words("Eggs", said)
    assert "a 6, steal 1 egg" in text
    assert {each.place for each in offers(text, f"If you roll a 6, {outcome}")} == {"house rule"}


def test_a_1_still_ends_a_turn_of_pig_with_two_dice():
    (offer,) = offers(text_of("pig"), "we use 2 dice")
    log = " ".join(move.log for move in moves_of(offer.applied_text, 2))
    after = re.findall(r"rolls (?:1 and \d|\d and 1)\. P\d's pot: (\d+)", log)
    assert set(after) == {"0"}
