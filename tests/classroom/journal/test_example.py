from dataclasses import replace

import pytest

from playtest_engine.catalog import find_game
from playtest_engine.errors import LabError
from playtest_engine.experiments import read_targets, run_request
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.class_comparison import class_exhibit, class_request


def briefly(request):
    return run_request(request.model_copy(update={"games": 1000, "explain": False}))


@pytest.mark.parametrize("game_id", journal.example_games())
def test_every_example_tells_a_story_whose_patches_change_the_rulebook(game_id):
    shown = journal.example_snapshot(game_id, figures=False)
    assert shown.bugs and shown.patches and shown.credit
    for patch in shown.patches:
        assert shown.version(patch.version_id).rulebook != shown.version(patch.base_id).rulebook


def test_the_designers_journal_runs_from_initial_to_latest_with_computed_figures():
    game, shown = find_game("seven-up"), journal.example_snapshot("seven-up")
    assert (shown.versions[0].settings, shown.current.settings) == (
        game.settings("initial"),
        game.settings("latest"),
    )
    assert [patch.author for patch in shown.patches].count("Playtest Lab") == 1
    assert (shown.reviews_written[0].subject, shown.loose_ends) == ("Five in Hand", [])
    measured = [shown.experiment(patch.evidence[0].experiment_id) for patch in shown.patches]
    lengths = [each.summary["difference"]["length"] for each in measured]
    # Each prediction in the example's text is borne out.
    assert abs(lengths[0]["mean"]) < 0.5
    assert lengths[1]["high"] < -2
    assert lengths[2]["low"] > 0
    assert lengths[3]["low"] > 0


def test_a_copy_of_the_example_is_the_groups_to_change(store, room, first):
    copy = journal.copy_example(store, room.ana, "seven-up", briefly)
    shown = journal.snapshot(store, room.ben, copy)
    journal.edit_entry(store, room.ben, shown.bugs[0].id, {"happened": "Ours now"})
    assert journal.snapshot(store, room.ana, copy).bugs[0].happened == "Ours now"
    assert journal.example_snapshot("seven-up", figures=False).bugs[0].happened == shown.bugs[0].happened
    assert [patch.tested and not patch.prediction_edited for patch in shown.patches] == [True] * 4
    assert journal.version_for(store, room.ana, "seven-up").id == first.id


def test_an_unknown_example_is_refused():
    with pytest.raises(LabError, match="no game"):
        journal.example_snapshot("../seven_up")


def test_the_class_comparison_gives_each_group_a_row_against_the_targets(store, room):
    for who, size in ((room.ana, 2), (room.cy, 12)):
        journal.publish(
            store, who, journal.version_for(store, who, "seven-up", options={"hand_size": size}).id
        )
    game, published = find_game("seven-up"), journal.gallery(store, room.ben)[::-1]
    published.append(replace(published[0]))
    result = briefly(class_request(game, published, None, "random", read_targets("under 6 rounds")))
    side_by_side, targets = class_exhibit(game, published, result).grids
    assert [row[:2] for row in side_by_side.rows[1:]] == [
        ["Foxes v1", "Deal 2 cards to each player (was 7)"],
        ["Owls v1", "Deal 12 cards to each player (was 7)"],
        ["Foxes v1 (3)", "Deal 2 cards to each player (was 7)"],
    ]
    assert side_by_side.rows[1][2:] == side_by_side.rows[3][2:], "equal rules meet equal seeds"
    assert [row[1][0] for row in targets.rows] == ["✗", "✓", "✗", "✓"]
