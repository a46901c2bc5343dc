"""Any version opens as a text, and an edited text makes the right kind of version."""

import pytest

from playtest_engine.catalog import load_game
from playtest_engine.errors import LabError
from playtest_engine.game_ref import GameRef
from playtest_engine.language.files import template_names, template_ref
from playtest_engine.language.game import rulebook_game
from playtest_engine.language.written_settings import apart_from_settings, text_with_settings
from playtest_engine.printed_rules import rulebook_changes
from playtest_lab.classroom import journal
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.journal.rules import is_own_game
from playtest_lab.classroom.journal.sentences import comparable

QUEENS = '\nHouse rule "Queens bite":\n  When a player plays a Queen, the next player draws 2 cards.\n'
PIG = template_ref("pig").source


def patch(store, room, base, text):
    return journal.add_patch(store, room.ana, base.id, {}, "Longer games.", text=text).version


@pytest.mark.parametrize("name", template_names())
def test_every_setting_of_every_template_can_be_written_into_its_text(name):
    game = load_game(template_ref(name))
    for option in game.options.values():
        values = option.choices[::-1] or (option.default + 1, option.default - 1)
        try:
            wanted = game.settings(options={option.name: values[0]})
        except LabError:
            continue
        written = rulebook_game(text_with_settings(game, wanted))
        assert written.settings() == wanted
        assert apart_from_settings(written) == apart_from_settings(game)


def test_a_sentence_forks_a_built_in_game_and_keeps_its_options(store, room, first):
    made = patch(store, room, first, journal.rulebook_text(first) + QUEENS)
    assert (made.game_id, made.game.language) == ("seven-up", "rulebook")
    assert made.settings == first.settings | {"queens_bite": "yes"}
    assert made.settings["hand_size"] == 12
    added = [line.after for line in rulebook_changes(*comparable(first, made))]
    assert added == [
        'House rule "Queens bite"',
        "When a player plays a Queen, the next player draws 2 cards.",
    ]


def test_a_change_of_settings_in_the_text_does_not_fork(store, room, first):
    text = journal.rulebook_text(first).replace("hand size is 12, from", "hand size is 5, from")
    made = patch(store, room, first, text.replace('"low" or "high"', '"high" or "low"'))
    assert made.game == GameRef("seven-up")
    assert made.settings == first.settings | {"hand_size": 5, "ace": "high"}


def test_house_rules_in_words_stay_words(store, room, first):
    worded = journal.add_patch(store, room.ana, first.id, {}, "Louder.", words="Queens skip.").version
    text = journal.rulebook_text(worded)
    assert patch(store, room, worded, text.replace("is 12, from", "is 5, from")).house_rules == [
        "Queens skip."
    ]
    dropped = patch(store, room, worded, text.replace("In words: Queens skip.", ""))
    assert (dropped.game, dropped.house_rules) == (GameRef("seven-up"), [])
    forked = patch(store, room, worded, text + QUEENS)
    assert load_game(forked.game).worded_rules(forked.settings) == ["Queens skip."]


def test_shad_has_no_sentences(store, room):
    shad = journal.version_for(store, room.ana, "shad")
    assert not journal.can_edit_sentences(shad)
    with pytest.raises(LabError, match="Change its options"):
        journal.rulebook_text(shad)


def test_a_paper_game_opens_as_words_and_can_gain_sentences(store, room):
    words = "# Set-up\nDeal five cards.\n\n1. Draw: take a card.\nPlayers: as many as you like"
    paper = journal.start_paper_prototype(store, room.ana, "Moths", words)
    text = journal.rulebook_text(paper)
    assert (
        rulebook_changes(patch(store, room, paper, text + "In words: Sing.").rulebook, words + "\nSing.")
        == []
    )
    playable = patch(store, room, paper, text + PIG.removeprefix("Game: Pig"))
    assert (playable.parent_id, playable.title) == (paper.id, "Moths")
    assert playable.game and is_own_game(playable.game_id)
    assert "Deal five cards." in load_game(playable.game).worded_rules(playable.settings)


def test_a_game_starts_from_a_text_and_its_title_follows_the_text(store, room):
    first = journal.start_game(store, room.ana, PIG)
    assert first.title == "Pig" and is_own_game(first.game_id)
    assert journal.save_rules(store, room.ana, first.id, PIG).id == first.id
    second = journal.save_rules(store, room.ana, first.id, PIG.replace("Game: Pig", "Game: Hog"))
    assert (second.title, second.game_id, second.number) == ("Hog", first.game_id, 2)
    with pytest.raises(Refused):
        journal.save_rules(store, room.cy, first.id, PIG + "Note: Ours now.")
