"""Each version holds its own game."""

from copy import copy
from dataclasses import replace

import pytest

from playtest_engine import catalog
from playtest_engine.errors import LabError
from playtest_engine.game_ref import GameRef
from playtest_lab.classroom import archives, journal, tables


@pytest.fixture
def as_text(monkeypatch):
    """Refs in a stand-in language, where every text gives 7 UP 7 DOWN with that text as its goal."""
    model = catalog.find_game("seven-up")

    def load(ref):
        game = copy(model)
        game.__class__ = type("TextGame", (type(model),), {"ref": ref})
        game.about = replace(model.about, id=ref.id, version=ref.digest, goal=ref.source)
        return game

    monkeypatch.setitem(catalog.LANGUAGES, "stand-in", load)
    return lambda text: GameRef.of_source("seven-up", "stand-in", text)


def patch(store, actor, version, **change):
    return journal.add_patch(store, actor, version.id, {}, "It plays faster.", **change).version


def test_a_paper_journal_goes_on_with_a_game_and_keeps_its_history(store, room):
    paper = journal.start_paper_prototype(store, room.ana, "Odd Rolls", "1. Roll the die.")
    coded = patch(store, room.ana, paper, game=GameRef("seven-up"))
    shown = journal.snapshot(store, room.ana, paper.journal_id)
    assert [each.game for each in shown.versions] == [None, GameRef("seven-up")]
    assert shown.game_id == journal.get_journal(store, room.ana, paper.journal_id).game_id == "seven-up"
    table = tables.get_table(store, room.ana, tables.open_table(store, room.ana, coded.id))
    assert table.game == catalog.find_game("seven-up").ref
    with pytest.raises(LabError, match="paper prototype"):
        tables.open_table(store, room.ana, paper.id)
    journal.make_current(store, room.ana, paper.id)
    assert journal.get_journal(store, room.ana, paper.journal_id).game_id is None


def test_versions_play_alike_when_digests_and_settings_agree(store, room, as_text):
    first = journal.version_for(store, room.ana, "seven-up", options={"hand_size": 5})
    forked = patch(store, room.ana, first, game=as_text("Jokers are wild."))
    worded = patch(store, room.ana, forked, words="No talking.")
    edited = patch(store, room.ana, forked, game=as_text("Sevens are wild."))
    smaller = journal.add_patch(store, room.ana, forked.id, {"hand_size": 4}, "Shorter.").version
    assert forked.settings == first.settings and smaller.game == forked.game
    assert [forked.plays_like(each) for each in (first, worded, edited, smaller)] == [
        False,
        True,
        False,
        False,
    ]
    with pytest.raises(LabError, match="changes nothing"):
        patch(store, room.ana, forked, game=as_text("Jokers are wild."))
    assert journal.version_for(store, room.ana, "seven-up", options={"hand_size": 5}).id == first.id


def test_an_archive_carries_the_game_of_each_version(store, room, as_text):
    paper = journal.start_paper_prototype(store, room.ana, "Odd Rolls", "1. Roll the die.")
    patch(
        store, room.ana, patch(store, room.ana, paper, game=GameRef("seven-up")), game=as_text("七 is wild.")
    )
    copied = archives.import_archive(
        store, room.cy, archives.export_archive(store, room.ana, paper.journal_id)
    )
    games = [each.game for each in journal.list_versions(store, room.cy, copied)]
    assert games == [None, GameRef("seven-up"), as_text("七 is wild.")]
