from enum import IntEnum

import pytest

from playtest_engine.errors import LabError
from playtest_engine.options import Options, changes, option, read_pairs, read_values
from playtest_engine.printed_rules import fill_rulebook, rulebook_changes


class Deal(IntEnum):
    FACE_DOWN = 0
    FACE_UP = 1


class Rules(Options):
    cards = option(7, 1, 26, says="Deal {cards} cards each.")
    deal = option(Deal.FACE_DOWN, says={Deal.FACE_DOWN: "", Deal.FACE_UP: "Hands lie face up."})
    jokers = option(False)


def read(**given):
    return read_values(Rules.declared(), given, "The game", "option")


def test_text_from_a_form_is_read_as_the_declared_type():
    assert read(cards=" 5 ", deal="Face-Up", jokers="true") == {
        "cards": 5,
        "deal": "face_up",
        "jokers": "yes",
    }


@pytest.mark.parametrize("given", [0, 27, 2.5, "many", True, None, "nan"])
def test_a_number_outside_its_range_is_refused_with_the_range(given):
    with pytest.raises(LabError, match="cards must be a whole number from 1 to 26"):
        read(cards=given)


def test_a_misspelt_option_gets_a_suggestion():
    with pytest.raises(LabError, match="did you mean cards"):
        read(card=3)


def test_a_pair_needs_its_equals_sign():
    with pytest.raises(LabError, match="NAME=VALUE"):
        read_pairs(["cards"])


def test_the_rulebook_and_its_changes_follow_the_options():
    before = {"cards": 7, "deal": "face_down", "jokers": "no"}
    after = before | {"cards": 5, "deal": "face_up"}
    old, new = (fill_rulebook("1. {cards}\n2. {deal}", Rules.of(each), each) for each in (before, after))
    assert old == "1. Deal 7 cards each."
    assert changes(before, after) == {"cards": (7, 5), "deal": ("face_down", "face_up")}
    assert [change.after for change in rulebook_changes(old, new)] == [
        "Deal 5 cards each.",
        "Hands lie face up.",
    ]
