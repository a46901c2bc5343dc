"""Ready-made turns: each must make a game that ends, whatever the pieces are called."""

import pytest

from playtest_engine.language.editing.samples import sample
from playtest_engine.language.files import template_names, template_ref
from tests.engine.language.test_editing_choices import applied, ask, offered

BLANK, PIG = template_ref("blank").source, template_ref("pig").source
CARD_TURNS = ["Push your luck", "Play for points", "Empty your hand"]


def with_cards(text, bad="Eel", **more):
    rows = [("Coin", 20, "1", "gold"), (bad, 8, "", "red"), ("Pearl", 12, "3", "red")]
    cards = [
        {"name": name, "count": count, "properties": [["value", value], ["kind", kind]]} | more
        for name, count, value, kind in rows
    ]
    return ask("add_cards", text, cards=cards)["text"]


def with_piece(text, kind, **values):
    return ask("add_piece", text, kind=kind, values=values)["text"]


def turns(text):
    return {each["name"]: applied(text, each) for each in ask("whole_turns", text)["choices"]}


@pytest.mark.parametrize(
    ("make", "unused", "names"),
    [
        (lambda: with_cards(BLANK), "cards", CARD_TURNS),
        (lambda: with_cards(PIG, 'Big "Shark" <b>#1'), "cards", CARD_TURNS),
        (lambda: with_cards("Game: Bare\n", properties=[]), "cards", ["Push your luck", "Empty your hand"]),
        (lambda: with_piece(BLANK, "standard deck"), "cards", CARD_TURNS),
        (lambda: with_piece(BLANK, "track", size=24), "track", ["Race"]),
        (lambda: with_piece(BLANK, "grid", rows=6, columns=6), "grid", ["Make a line"]),
    ],
)
def test_each_turn_makes_a_game_that_bots_play_without_gaps(make, unused, names):
    text = make()
    assert ask("page", text)["unused"] == unused
    made = turns(text)
    assert list(made) == names
    for new in made.values():
        played = sample(new, "random", 0.02)
        assert played.status == "played" and not played.gaps, new
        assert not ask("page", new)["unused"]


def test_the_worst_card_is_the_bad_one_and_only_the_old_turns_things_go():
    text = with_cards(PIG) + "\nNote: Keep me.\n"
    choice = ask("whole_turns", text)["choices"][0]
    new = applied(text, choice)
    assert "If it is an Eel:" in new and choice["blanks"] == ["Eel"]
    assert choice["drops"] == ['Bot "Hold at 20":', "A die."]
    assert "When your score is at least the target, you win." in new and "Note: Keep me." in new
    assert "A die." in turns(text + "When you roll a 6, gain 1 point.\n")["Push your luck"]


def test_a_turn_with_its_own_ending_takes_the_place_of_the_blank_games():
    new = turns(with_piece(BLANK, "track", size=24))["Race"]
    assert "Goal: Be the first to reach the end." in new and "score" not in new


def test_a_painted_kind_of_space_is_offered_for_a_rule():
    text = turns(with_piece(BLANK, "track", size=24))["Race"]
    text = text.replace("spaces.\n", 'spaces.\n  Space 5 is an "ice" space.\n')
    assert 'When your pawn lands on an "ice" space:\n  Do nothing.' in offered(text, text.count("\n"), 0)


def test_no_template_is_told_that_its_pieces_are_unused():
    assert not [name for name in template_names() if ask("page", template_ref(name).source)["unused"]]
