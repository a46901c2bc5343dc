import pytest

from playtest_lab.classroom import journal
from playtest_lab.classroom.sheets.results import GameResult


@pytest.mark.parametrize(
    ("source", "sheet", "new"),
    [
        ("games.csv", [5, 7], []),
        ("games.csv", [5, 7, 5, 9], [5, 9]),
        ("games.csv", [5, 9], [5, 9]),
        ("", [5, 7], [5, 7]),
    ],
    ids=["the same", "grown", "another, with a like game", "typed in"],
)
def test_a_sheet_imported_again_offers_only_its_new_games(store, room, source, sheet, new):
    version = journal.version_for(store, room.ana, "seven-up")
    journal.add_results(store, room.ana, version.id, [GameResult(5), GameResult(7)], source)
    earlier = journal.snapshot(store, room.ana, version.journal_id, light=True).results
    left = journal.not_yet_imported([GameResult(length) for length in sheet], earlier)
    assert [game.length for game in left] == new
