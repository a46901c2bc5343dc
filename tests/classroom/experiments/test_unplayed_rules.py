"""No result passes for a test of rules that the bots did not play."""

import pytest

import playtest_lab as lab
from playtest_engine.errors import LabError
from playtest_engine.experiments import Variant, make_request, read_targets, run_request
from playtest_engine.experiments.frames import summary_table
from playtest_engine.experiments.qualifiers import MARK
from playtest_lab.classroom import archives, experiments, journal, teaching
from playtest_lab.classroom.journal.class_comparison import class_exhibit, class_request
from tests.labs import set_lab

RULE = "Seat 1 skips their first draw"
SAID = f"Bots played without this rule in words: “{RULE}”."


@pytest.fixture(scope="module", autouse=True)
def _workers():
    yield
    experiments.shut_down()


@pytest.fixture
def first(store, room):
    return journal.version_for(store, room.ana, "five-in-hand")


@pytest.fixture
def worded(store, room, first):
    return journal.add_patch(store, room.ana, first.id, {}, "Fairer.", words=RULE).version


@pytest.fixture
def run(store, room):
    def run(kind, *versions, **fields):
        # As a careless caller would, this leaves the rules in words out of the request.
        variants = [Variant(f"v{each.number}", each.settings) for each in versions]
        request = make_request(kind=kind, game="five-in-hand", variants=variants, **{"games": 200} | fields)
        return experiments.run_now(store, room.ana, versions[0].journal_id, request, [v.id for v in versions])

    return run


def test_sides_that_play_alike_are_refused(store, room, run, first, worded):
    with pytest.raises(LabError, match="differ only in rules written in words"):
        run("compare", first, worded)
    with pytest.raises(LabError, match="have the same rules"):
        lab.compare("five-in-hand", {"goal": 5})
    assert experiments.list_experiments(store, room.ana, first.journal_id) == []


def test_one_side_of_several_that_plays_like_the_base_gets_no_verdict(store, room, run, first, worded):
    third = journal.add_patch(store, room.ana, first.id, {"goal": 3}, "Shorter.").version
    exhibit = run("compare", first, worded, third).exhibit
    assert f"v2{MARK}: Bots played the same rules on both sides" in exhibit.headline
    assert "too small" not in str([grid for grid in exhibit.grids if "v2" in grid.title])


def test_a_change_that_the_bots_never_meet_is_not_called_small():
    exhibit = lab.compare("five-in-hand", {"empty_deck": "most_cards"}, bots="hoarder", games=100).exhibit()
    assert exhibit.headline.startswith("All 100 games went the same way")
    assert "too small to matter" not in str(exhibit.grids)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("simulate", {}),
        ("diagnose", {"bots": ["hoarder"]}),
        ("sweep", {"vary": {"goal": [3, 4]}}),
        ("suggest", {"targets": read_targets("1 to 900 turns")}),
        ("skill", {"games": 2}),
        ("tournament", {"bots": ["hoarder", "watchful"]}),
    ],
)
def test_every_kind_of_result_says_what_it_was_played_without(store, room, run, worded, kind, fields):
    done = run(kind, worded, **fields)
    header, rows = summary_table(kind, done.summary)
    assert rows and {row[header.index("played_without")] for row in rows} == {SAID}
    assert run_request(done.request).exhibit().headline == done.exhibit.headline
    copy = archives.import_archive(
        store, room.cy, archives.export_archive(store, room.ana, worded.journal_id)
    )
    for actor, journal_id in ((room.ana, worded.journal_id), (room.cy, copy)):
        headline = journal.snapshot(store, actor, journal_id).experiments[0].exhibit.headline
        assert headline.startswith(SAID) and headline.count(SAID) == 1


def test_a_bug_made_from_a_finding_says_so_too(store, room, run, worded):
    experiments.log_finding(store, room.ana, run("diagnose", worded, bots=["hoarder"]).id, 0)
    assert SAID in journal.snapshot(store, room.ana, worded.journal_id).bugs[0].happened


def test_the_class_comparison_says_so_too(store, room, worded):
    shorter = journal.add_patch(store, room.ana, worded.id, {"goal": 3}, "Shorter.").version
    for version in (worded, shorter):
        journal.publish(store, room.ana, version.id)
    game, chosen = journal.available_game(worded.game), journal.gallery(store, room.cy)
    result = run_request(class_request(game, chosen, None, "hoarder", []))
    assert len(chosen) == 2 and class_exhibit(game, chosen, result).headline.startswith(SAID)


def test_a_check_of_a_labs_targets_says_so_too(store, room):
    assigned = set_lab(store, room)
    start = journal.version_for(store, room.ana, "seven-up", "initial")
    version = journal.add_patch(store, room.ana, start.id, {}, "Fairer.", words=RULE).version
    teaching.check_targets(store, room.ana, assigned, "brief", version.id).wait()
    assert teaching.my_attempts(store, room.ana, assigned)[0].version == version.name + MARK


def test_the_chart_chosen_for_a_sweep_is_the_one_in_the_journal(store, room, run, worded):
    done = run("sweep", worded, vary={"goal": [3, 4]})
    experiments.chart_sweep(store, room.ben, done.id, "win_share_seat_1")
    exhibit = journal.snapshot(store, room.ana, worded.journal_id).experiments[0].exhibit
    assert exhibit.charts[0].title.startswith("Seat 1 wins") and "win_share_seat_1" in exhibit.command
    assert exhibit.headline.startswith(f"{SAID} Seat 1 wins")
    assert run("sweep", worded, vary={"goal": [3, 4]}).exhibit == done.exhibit
    for actor, metric in ((room.cy, "ties"), (room.ana, "fun")):
        with pytest.raises(LabError):
            experiments.chart_sweep(store, actor, done.id, metric)


def test_a_near_miss_can_be_adopted_for_a_bug(store, room, run, first):
    bug = journal.log_bug(store, room.ana, first.id, "Too long")
    done = run("suggest", first, targets=read_targets("1 to 2 turns"), vary={"goal": [3]})
    assert done.summary["suggestions"] == []
    patch = experiments.adopt_suggestion(store, room.ana, done.id, 0, "Shorter.", [bug])
    assert patch.version.settings["goal"] == 3
    assert journal.snapshot(store, room.ana, first.journal_id).patches[0].bug_ids == [bug]
