"""Versions have short names, and patches read as sentences, whichever release stored them."""

import pytest

from playtest_engine.catalog import built_in_games, find_game, rulebook_of
from playtest_engine.errors import LabError
from playtest_engine.language.house_rules import with_house_rules
from playtest_engine.option_words import changes_in_words, idle_options, rule_in_words, rule_name
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.sentences import rulebook_text
from playtest_lab.classroom.journal.version_names import MAX_NAME, shown_name
from playtest_lab.classroom.schema.journal import Entry, Version

LONG_RULE = "If you cannot play a card of the right kind, you must draw two cards from the deck."


def first(store, room):
    return journal.version_for(store, room.ana, "seven-up", "initial")


@pytest.mark.parametrize("game", built_in_games().values(), ids=lambda game: game.about.id)
def test_each_value_of_a_built_in_option_has_its_own_sentence_and_short_name(game):
    for name, option in game.options.items():
        values = option.choices or (int(option.low), int(option.high))
        sentences = {rule_in_words(game, game.settings() | {name: value}, name) for value in values}
        names = {rule_name(game, name, value) for value in values}
        assert len(sentences) == len(names) == len(values)
        assert all(each[0] == each[0].upper() and len(each.split()) >= 3 for each in sentences)
        assert all(len(each) <= 25 and "_" not in each for each in names)


def test_a_rulebook_keeps_the_built_in_words_while_it_keeps_the_sentences():
    game = with_house_rules(
        rulebook_of(find_game("seven-up")), ["At the end of each round, each player draws a card."]
    )
    before = game.settings()
    after = before | {"stuck": "pass", **dict.fromkeys(game.about.house_rules, "no")}
    passing, house_rule = changes_in_words(game, before, after)
    assert passing == "A player who cannot play passes"
    assert house_rule.startswith("The house rule “At the end of each round") and house_rule.endswith("is off")


@pytest.mark.parametrize("form", [find_game, lambda name: rulebook_of(find_game(name))])
def test_an_option_is_idle_only_while_it_would_change_nothing(form):
    game = form("seven-up")
    assert idle_options(game, game.settings()) == {"order"}
    assert idle_options(game, game.settings("initial")) == set()


@pytest.mark.parametrize(
    ("change", "name", "title"),
    [
        ({"options": {"stuck": "draw"}}, "Draw when stuck", "A player who cannot play draws a card"),
        ({"options": {"hand_size": 5}, "title": "Tiny hands"}, "Tiny hands", "Tiny hands"),
        ({"options": {"hand_size": 5}, "title": LONG_RULE}, "Hands of 5", LONG_RULE),
        ({"options": {}, "words": LONG_RULE}, "New rule on drawing", LONG_RULE.rstrip(".")),
        ({"options": {}, "words": "Sevens are wild."}, "Sevens are wild", "Sevens are wild"),
        (
            {"options": {"hand_size": 5, "stuck": "draw", "ace": "high", "decks": 2}},
            "Hands of 5 and 3 more",
            "Hands of 5 and 3 more",
        ),
    ],
)
def test_a_patch_gives_its_version_a_short_name(store, room, change, name, title):
    made = journal.add_patch(store, room.ana, first(store, room).id, prediction="Better", **change)
    shown = journal.snapshot(store, room.ana, made.version.journal_id)
    assert [each.name for each in shown.versions] == ["v1 First prototype", f"v2 {name}"]
    assert shown.patches[0].title == title


def test_a_named_house_rule_names_its_version(store, room):
    start = first(store, room)
    rule = "When a player plays a Queen, the next player draws 2 cards."
    text = f'{rulebook_text(start)}\nHouse rule "angry queens":\n  {rule}\n'
    made = journal.add_patch(store, room.ana, start.id, {}, "Longer", text=text)
    assert made.version.name == "v2 Angry queens"
    assert journal.snapshot(store, room.ana, start.journal_id).patches[0].title == rule.rstrip(".")


def test_names_that_release_one_stored_read_well(store, room):
    start = first(store, room)
    made = journal.add_patch(store, room.ana, start.id, {"stuck": "draw"}, "Better")
    with store.writing() as db:
        db.get_one(Version, start.id).label = "initial"
        db.get_one(Version, made.version.id).label = "Stuck: pass → draw"
        entry = db.get_one(Entry, made.entry_id)
        entry.fields = entry.fields | {"title": "Stuck: pass → draw"}
    shown = journal.snapshot(store, room.ana, start.journal_id)
    assert [each.label for each in shown.versions] == ["First prototype", "Draw when stuck"]
    assert shown.patches[0].title == "A player who cannot play draws a card"
    assert shown_name("Whoever has the fewest cards after ten rounds wins, unless…", None, False) == (
        "New rule on winning"
    )


@pytest.mark.parametrize("typed", ["latest", "Wait for it…", "Hands: 9 → 5, as Ben wanted"])
def test_a_name_that_a_student_typed_stays(store, room, typed):
    made = journal.add_patch(store, room.ana, first(store, room).id, {"hand_size": 5}, "Better").version
    journal.rename_version(store, room.ana, made.id, typed)
    assert journal.get_version(store, room.ana, made.id).label == typed
    with pytest.raises(LabError, match=str(MAX_NAME)):
        journal.rename_version(store, room.ana, made.id, LONG_RULE)


def test_a_patch_that_changes_one_number_says_its_sentence_once(store, room):
    text = "Game: Up\nPieces:\n  Each player has a score.\nOn your turn:\n  Gain 1 point.\n"
    start = journal.start_game(store, room.ana, f"{text}When your score is at least 20, you win.\n")
    longer = f"{text}When your score is at least 35, you win.\n"
    journal.add_patch(store, room.ana, start.id, {}, "Longer", text=longer)
    [patch] = journal.snapshot(store, room.ana, start.journal_id).patches
    assert patch.title == "When your score is at least 35 (was 20), you win"
