from concurrent.futures import ThreadPoolExecutor

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import archives, journal
from playtest_lab.classroom.journal.loop import left_in_force
from playtest_lab.classroom.journal.search import find_entries
from playtest_lab.classroom.sheets.results import GameResult
from playtest_lab.reports.sections import tallies
from tests.journal_scenes import full_journal, store_experiment


def test_a_group_that_starts_together_gets_one_journal_and_one_version(store, room):
    with ThreadPoolExecutor(4) as pool:
        made = list(
            pool.map(lambda who: journal.version_for(store, who, "seven-up"), [room.ana, room.ben] * 2)
        )
    assert len({each.id for each in made}) == 1
    assert made[0].name == "v1 Standard rules"
    assert journal.version_for(store, room.cy, "seven-up").journal_id != made[0].journal_id


def test_the_next_step_follows_the_loop(store, room, first, seen):
    def stage():
        return journal.next_step(seen()).stage

    ana = room.ana
    assert stage() == "play"
    journal.add_results(store, ana, first.id, [GameResult(20)])
    assert stage() == "bug"
    bug = journal.log_bug(store, ana, first.id, "Too long")
    assert (stage(), seen().bugs[0].status) == ("patch", "open")
    patch = journal.add_patch(store, ana, first.id, {"hand_size": 7}, "Shorter", [bug])
    assert (stage(), seen().bugs[0].status) == ("test", "patched")
    assert seen().patches[0].title == "Deal 7 cards to each player (was 12)"
    store_experiment(store, ana, first, patch.version)
    assert stage() == "verdict"
    journal.edit_entry(store, ana, patch.entry_id, {"verdict": "keep"})
    assert (stage(), seen().bugs[0].status) == ("patch", "open")  # Nobody has said that it is fixed.
    journal.edit_entry(store, ana, patch.entry_id, {"fixed_bug_ids": [bug]})
    assert (stage(), seen().bugs[0].status, seen().loose_ends) == ("play", "fixed", [])
    journal.add_results(store, ana, patch.version.id, [GameResult(12)])
    assert stage() == "report"


def test_reverting_returns_to_the_parent_and_reopens_the_bug(store, room, first, seen):
    bug = journal.log_bug(store, room.ana, first.id, "Too long")
    patch = journal.add_patch(store, room.ana, first.id, {"hand_size": 2}, "Shorter", [bug])
    journal.edit_entry(store, room.ben, patch.entry_id, {"verdict": "revert"})
    assert seen().current_version_id == first.id
    assert [end.text for end in seen().loose_ends] == ["Bug 1 needs another patch: Too long"]
    journal.edit_entry(store, room.ben, patch.entry_id, {"verdict": "keep"})
    assert seen().current_version_id == patch.version.id


def test_a_reverted_patch_that_others_build_on_is_still_in_force(store, room, first, seen):
    patch = journal.add_patch(store, room.ana, first.id, {"hand_size": 2}, "Shorter")
    later = journal.add_patch(store, room.ana, patch.version.id, {"decks": 2}, "The same").version
    journal.edit_entry(store, room.ben, patch.entry_id, {"verdict": "revert"})
    assert left_in_force(seen(), seen().patches[0]) == {"hand_size": 12}
    journal.add_patch(store, room.ana, later.id, {"hand_size": 12}, "As before")
    assert left_in_force(seen(), seen().patches[0]) is None


def test_a_patch_made_by_mistake_can_be_left_behind(store, room, first, seen):
    journal.delete_entry(
        store, room.ana, journal.add_patch(store, room.ana, first.id, {"decks": 2}, "x").entry_id
    )
    assert [end.kind for end in seen().loose_ends] == ["change-without-patch"]
    journal.make_current(store, room.ana, first.id)
    assert seen().loose_ends == []


def test_a_rule_changed_with_no_patch_is_a_loose_end_until_explained(store, room, first, seen):
    journal.version_for(store, room.ana, "seven-up", "latest")
    assert seen().loose_ends == []
    changed = journal.version_for(store, room.ana, "seven-up", options={"hand_size": 5})
    assert [end.text for end in seen().loose_ends] == [
        "The rules changed in v3 with no patch written: Deal 5 cards to each player (was 7)"
    ]
    journal.add_results(store, room.ana, changed.id, [GameResult(8)])
    journal.explain_version(store, room.ana, changed.id, "It is shorter")
    assert [end.kind for end in seen().loose_ends] == ["patch-without-verdict"]
    assert seen().patches[0].prediction_edited
    with pytest.raises(LabError, match="already has its patch"):
        journal.explain_version(store, room.ben, changed.id, "Again")


def test_a_prediction_reworded_after_the_test_is_marked(store, room, first, seen):
    patch = journal.add_patch(store, room.ana, first.id, {"hand_size": 7}, "Longer")
    journal.edit_entry(store, room.ana, patch.entry_id, {"prediction": "A bit longer"})
    store_experiment(store, room.ana, first, patch.version)
    journal.edit_entry(store, room.ana, patch.entry_id, {"reason": "Wrong"})
    assert not seen().patches[0].prediction_edited
    journal.edit_entry(store, room.ana, patch.entry_id, {"prediction": "Shorter"})
    assert seen().patches[0].prediction_edited


def test_a_patch_in_words_joins_the_rulebook_and_bots_cannot_retest_it(store, room, first, seen):
    patch = journal.add_patch(store, room.ana, first.id, {}, "Louder", words="Shout when you\nhave one card.")
    store_experiment(store, room.ana, first, patch.version)
    assert patch.version.rulebook.endswith("\n- Shout when you have one card.")
    assert (seen().patches[0].simulated, seen().patches[0].tested) == (False, False)
    later = journal.add_patch(store, room.ana, patch.version.id, {"hand_size": 5}, "Shorter")
    assert later.version.house_rules == ["Shout when you have one card."]
    last = journal.add_patch(
        store, room.ana, later.version.id, {}, "Quiet", dropped=later.version.house_rules
    )
    assert "Shout" not in last.version.rulebook


@pytest.mark.parametrize(
    ("options", "prediction", "bugs", "cause"),
    [
        ({"players": 5}, "x", [], "60 cards"),
        ({"hand_size": 12}, "x", [], "changes nothing"),
        ({"hand_sise": 5}, "x", [], "did you mean hand_size"),
        ({"hand_size": 5}, " ", [], "Write what you predict"),
        ({"hand_size": 5}, "x" * 4001, [], "limit is 4,000"),
        ({"hand_size": 5}, "x", ["nothing"], "its own journal"),
    ],
)
def test_a_refused_patch_leaves_no_version(store, room, first, seen, options, prediction, bugs, cause):
    with pytest.raises(LabError, match=cause):
        journal.add_patch(store, room.ana, first.id, options, prediction, bugs)
    assert (len(seen().versions), seen().patches) == (1, [])


def test_a_resend_is_stored_once(store, room, first, seen):
    for _ in range(2):
        journal.log_bug(store, room.ana, first.id, "Once", key="k")
        journal.add_patch(store, room.ana, first.id, {"hand_size": 5}, "Once", key="p")
    journal.log_bug(store, room.ben, first.id, "Ben's own", key="k")
    assert [(bug.number, bug.author) for bug in seen().bugs] == [(1, "Ana"), (2, "Ben")]
    assert len(seen().versions) == 2


def test_a_paper_prototype_is_patched_by_its_text(store, room):
    first = journal.start_paper_prototype(store, room.ana, "Moths", "# Turn\r\n1. Draw two cards.")
    patch = journal.add_patch(store, room.ben, first.id, {}, "Slower", rulebook="# Turn\n1. Draw one card.")
    journal.save_rules(
        store, room.ben, patch.version.id, "# Turn\nIn words: 1. Draw one card.\nIn words: 2. Pass."
    )
    shown = journal.snapshot(store, room.ana, first.journal_id)
    assert (shown.patches[0].title, shown.patches[0].simulated) == ("Draw one card", False)
    assert [end.kind for end in shown.loose_ends] == ["patch-not-retested", "change-without-patch"]


def test_a_snapshot_names_people_evidence_and_contributions(store, room):
    scene = full_journal(store, room)
    shown = journal.snapshot(store, room.instructor, scene.id)
    assert [each.text for each in shown.bugs[0].evidence] == ["Move 2 of playtest 1", "Photo"]
    assert shown.playtests[0].players == ["Ana", "Ben"]
    assert [(each.author, each.from_group) for each in shown.notes] == [("Cy", "Owls")]
    assert shown.reviews_written[0].subject == "Twelve cards are too many v1, by Owls"
    assert [
        each.model_dump(exclude={"person_id"}, exclude_defaults=True) for each in shown.contributions
    ] == [
        {"name": "Ana", "bugs": 1, "playtests": 3, "surveys": 1, "reviews": 1},
        {"name": "Ben", "patches": 1, "playtests": 1, "experiments": 1, "edits": 1},
    ]
    light = journal.snapshot(store, room.ana, scene.id, light=True)
    assert (light.photos[0].data, light.experiments[0].exhibit.headline) == (b"", "Sample headline.")


def test_search_ignores_case_and_accents_and_combines_with_filters(store, room, first, seen):
    bug = journal.log_bug(store, room.ana, first.id, "The Café card is too strong", kind="balance")
    journal.log_bug(store, room.ben, first.id, "出牌顺序不清楚")
    patch = journal.add_patch(store, room.ben, first.id, {"hand_size": 5}, "No more cafe", [bug])

    def found(*given, **more):
        return [(type(each).__name__, each.number) for each in find_entries(seen(), *given, **more)]

    assert found("CAFE") == [("Patch", 1), ("Bug", 1)]
    assert found("ana balance") == [("Bug", 1)]
    assert found("顺序") == found(only="Open bugs") == [("Bug", 2)]
    assert found(version_id=patch.version.id) == [("Patch", 1)]


def test_which_bugs_are_fixed_survives_an_archive(store, room, first, seen):
    bugs = [journal.log_bug(store, room.ana, first.id, text) for text in ("Too long", "Dull")]
    patch = journal.add_patch(store, room.ana, first.id, {"hand_size": 7}, "Shorter", bugs)
    journal.edit_entry(store, room.ana, patch.entry_id, {"verdict": "keep", "fixed_bug_ids": bugs[:1]})
    copy = archives.import_archive(store, room.cy, archives.export_archive(store, room.ana, first.journal_id))
    for shown in (seen(), journal.snapshot(store, room.cy, copy)):
        assert [bug.status for bug in shown.bugs] == ["fixed", "open"]


def test_the_cover_and_the_contributions_count_playtests_alike(store, room, first, seen):
    journal.add_results(store, room.ana, first.id, [GameResult(20)] * 8)
    journal.add_results(store, room.ben, first.id, [GameResult(9)] * 3)
    assert ("11", "playtests") in tallies(seen())
    assert sorted(each.playtests for each in seen().contributions) == [3, 8]
