"""A journal whose rules are sentences works everywhere, and nothing plays it without them."""

import json

import pytest

import playtest_lab as lab
from playtest_engine.catalog import find_game
from playtest_engine.errors import LabError
from playtest_engine.experiments import Variant, make_request
from playtest_engine.experiments.request_file import request_bytes
from playtest_engine.language.files import template_ref
from playtest_lab import reports
from playtest_lab.classroom import archives, experiments, journal, tables, teaching
from playtest_lab.classroom.journal.class_comparison import changes_from, class_request, comparable_games
from playtest_lab.classroom.journal.draft_starts import line_of_sentence
from playtest_lab.classroom.journal.loop import is_being_written
from playtest_lab.classroom.journal.previews import preview_change
from playtest_lab.classroom.journal.templates import BLANK, TEMPLATES, start_from_template
from playtest_lab.classroom.tables.new_tables import play_out, usual_bots
from playtest_lab.reports.model import DataTable, Diff, Rerun

RULE = "When a player plays a Queen, the next player draws 2 cards."
LAB = """---
title: Longer games
game: seven-up
preset: initial
minutes: 10
aims: Invent a rule
rubric: [{id: all, name: All, points: 1}]
---
## Invent
```step
id: invent
do: patch
sentences: yes
```
## Play
```step
id: play
do: play
```
## Longer
```step
id: longer
do: meet targets
targets: 2 to 200 rounds
games: 40
fixed: max_rounds
%s
```
"""


@pytest.fixture(scope="module", autouse=True)
def _end_workers():
    yield
    experiments.shut_down()


def add_rule(store, actor, base, rule=RULE):
    text = f'{journal.rulebook_text(base)}\nHouse rule "Ours":\n  {rule}\n'
    return journal.add_patch(store, actor, base.id, {}, "Longer games.", text=text)


@pytest.fixture
def patch(store, room, first):
    return add_rule(store, room.ana, first)


def assign(store, room, source):
    key = teaching.add_lab(store, room.instructor, source)
    return teaching.assign(store, room.instructor, room.class_id, key)


def done(store, room, assigned):
    return {
        each.step.id for each in teaching.my_standing(store, room.ana, assigned).progress.steps if each.done
    }


def test_a_fork_is_still_its_game_and_is_what_play_opens(store, room, first, patch):
    assert journal.version_for(store, room.ben, "seven-up").id == patch.version.id
    smaller = journal.version_for(store, room.ben, "seven-up", options={"hand_size": 4})
    assert (smaller.game, smaller.settings["hand_size"]) == (patch.version.game, 4)
    table = play_out(store, [room.ana, room.ben], patch.version.id, seed=3)
    assert tables.table_replay(store, room.ana, table).game == patch.version.game
    assert usual_bots(tables.playable(patch.version), 3)[1:] == ["high", "random"]


def test_a_comparison_across_a_fork_plays_both_as_rulebooks_and_reruns_from_the_report(
    store, room, first, patch, seen
):
    started = experiments.compare_patch(store, room.ana, patch, bot="planner")
    experiments.get(store, room.ana, started).run.wait()
    result = experiments.get(store, room.ana, started)
    assert result.request.refs == [template_ref("seven-up"), patch.version.game]
    assert [each.settings["hand_size"] for each in result.request.variants] == [12, 12]
    assert result.summary["difference"]["length"]["low"] > 0
    assert "no bot planner" in " ".join(result.exhibit.notes)
    assert seen().patches[0].tested and seen().patches[0].title == RULE.rstrip(".")
    assert experiments.simulated_replay(store, room.ana, started, 1, 0).game == patch.version.game
    again = experiments.submit_file(store, room.ana, first.journal_id, request_bytes(result.request))
    assert experiments.get(store, room.ana, again).version_ids == [first.id, patch.version.id]

    report = reports.group_report(store, room.ana, first.journal_id)
    (diff,) = (block for block in report.blocks() if isinstance(block, Diff))
    assert [words for line in diff.lines for _, words in line] == ['House rule "Ours"', RULE]
    (rerun,) = (block for block in report.blocks() if isinstance(block, Rerun))
    assert eval(rerun.python, {"lab": lab}).summary()["difference"] == result.summary["difference"]


def test_an_experiment_cannot_name_a_version_and_leave_out_its_sentences(store, room, patch):
    options_only = make_request(kind="simulate", game="seven-up", variants=[Variant("v2", {"hand_size": 12})])
    with pytest.raises(LabError, match="would leave them out"):
        experiments.submit(store, room.ana, patch.version.journal_id, options_only, [patch.version.id])


def test_a_preview_names_what_a_fork_changes(store, room, first):
    def notes(base, more):
        return preview_change(room.ana, base, {"text": journal.rulebook_text(base) + more}).fork_notes

    colors = journal.version_for(store, room.ana, "color-collector")
    assert "no max_trade" in " ".join(notes(colors, "At the start of your turn, reveal your goal."))
    assert "planner" in notes(first, RULE)[0]
    assert notes(colors, "") == ()


def test_the_class_plays_branches_and_compares_a_fork(store, room, first, patch):
    theirs = journal.version_for(store, room.cy, "seven-up", options={"hand_size": 5})
    journal.publish(store, room.cy, theirs.id)
    journal.publish(store, room.ana, patch.version.id)
    published, game = journal.gallery(store, room.cy), find_game("seven-up")
    assert list(comparable_games(published)) == ["seven-up"]
    request = class_request(game, published, "initial", "high", [])
    assert request.refs == [template_ref("seven-up"), patch.version.game, template_ref("seven-up")]
    assert RULE.rstrip(".") in changes_from(game, game.settings("initial"), patch.version)
    branch = journal.branch_from(store, room.cy, patch.version.id)
    assert (branch.journal_id, branch.game) == (theirs.journal_id, patch.version.game)


def test_targets_count_sentences_only_where_the_lab_says_so(store, room):
    strict = assign(store, room, LAB % "bots: planner")
    free = assign(store, room, LAB % "bots: high\nsentences: yes")
    first = journal.version_for(store, room.ana, "seven-up", "initial")
    journal.add_patch(store, room.ana, first.id, {"hand_size": 5}, "Shorter.")
    assert done(store, room, free) == set()
    forked = add_rule(store, room.ana, first).version
    play_out(store, [room.ana], forked.id, seed=3)
    with pytest.raises(LabError, match="options only"):
        teaching.check_targets(store, room.ana, strict, "longer", forked.id)
    run = teaching.check_targets(store, room.ana, free, "longer", forked.id)
    run.wait()
    assert run.study.request.refs == [forked.game]
    assert done(store, room, free) == {"invent", "longer"}
    text = journal.rulebook_text(forked).replace("after 200 rounds", "after 6 rounds")
    cut = journal.add_patch(store, room.ana, forked.id, {}, "Shorter.", text=text).version
    with pytest.raises(LabError, match="max rounds at 200"):
        teaching.check_targets(store, room.ana, free, "longer", cut.id)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (LAB % "sentences: yes", "name the bots"),
        (LAB % "bots: planner\nsentences: yes", "no bot 'planner'"),
        (LAB.split("## Play")[0].replace("seven-up\npreset: initial", "shad"), "no rulebook in sentences"),
    ],
    ids=["no bot", "a bot that it lacks", "no rulebook"],
)
def test_a_lab_that_allows_sentences_needs_a_rulebook_and_its_bots(source, words):
    with pytest.raises(LabError, match=words):
        teaching.read_lab(source)


def test_a_notebook_takes_a_version_whole(store, room, first, patch, tmp_path):
    worded = journal.add_patch(store, room.ana, first.id, {"hand_size": 5}, "Loud.", words="Shout.").version
    (path := tmp_path / "foxes.zip").write_bytes(archives.export_archive(store, room.ana, worded.journal_id))
    ours = lab.open_journal(path)
    with pytest.raises(LabError, match=r"\.rules\(2\)"):
        ours.options(2)
    with pytest.raises(LabError):
        lab.simulate("seven-up", options=ours.versions["options"][2])
    assert ours.options(1) == first.settings

    few = {"games": 20, "progress": False}
    results = [
        lab.simulate(ours.rules(2), **few),
        lab.diagnose(ours.rules(2), bots="random", **few),
        lab.sweep(ours.rules(2), {"winner_drops": [0, 1]}, **few),
        lab.suggest(ours.rules(2), "2 to 200 rounds", vary=["winner_drops"], **few),
        lab.tournament(ours.rules(2), bots=["high", "low"], **few),
        lab.compare(ours.rules(2), {"hand_size": 5}, **few),
    ]
    for result in results:
        variant = result.study.request.variants[0]
        assert (variant.game, variant.settings) == (patch.version.game, patch.version.settings)
    across = lab.compare(ours.rules(1), ours.rules(2), **few).study.request
    assert across.refs == [template_ref("seven-up"), patch.version.game]
    assert across == lab.compare(ours.rules(1), other=ours.rules(2), **few).study.request
    assert [each.settings["hand_size"] for each in across.variants] == [12, 12]
    with pytest.raises(LabError, match="no bot planner"):
        lab.compare(ours.rules(1), ours.rules(2), bots="planner")
    assert "Shout" in lab.simulate(ours.rules(3), **few).summary()["played_without"]
    assert lab.play(ours.rules(2)).table.game.ref == patch.version.game


def test_a_bugs_sentence_is_found_after_patches_have_moved_it(store, room, first):
    lines = journal.rulebook_text(first).splitlines()
    twice = [n for n, line in enumerate(lines, 1) if line.strip() == "Move the extras to the discard pile."]
    assert line_of_sentence(store, room.ana, first.id, "Move the extras to the discard pile", 999) == twice[1]
    assert line_of_sentence(store, room.ana, first.id, "Eat a card", 3) is None


@pytest.mark.parametrize("name", [BLANK, *TEMPLATES])
def test_every_template_starts_a_game_of_the_groups_own(store, room, name):
    made = start_from_template(store, room.ana, name)
    assert made.title == tables.playable(made).about.title and made.has_bots
    assert name == BLANK or made.title == f"My {TEMPLATES[name].title}"


def test_an_own_game_goes_from_drafts_to_a_report_of_its_gaps(store, room):
    assigned = teaching.assign(store, room.instructor, room.class_id, "5-make-your-own-game")
    paper = journal.start_paper_prototype(store, room.ana, "Heap", "Draw until you have 30 cards.")
    pieces = "Pieces:\n  A standard deck.\n  A discard pile.\n  Each player has a hand.\n"
    free = journal.save_rules(store, room.ana, paper.id, journal.rulebook_text(paper) + pieces)
    turn = "On your turn:\n  Draw 2 cards.\n  Discard a card.\nWhen you have at least 20 cards, you win.\n"
    turn += "The game is stopped after 60 turns.\n"
    draft = journal.save_rules(store, room.ana, free.id, journal.rulebook_text(free) + turn)
    assert [each.has_bots for each in (paper, free, draft)] == [False, False, True]
    for seed in (1, 2):
        play_out(store, [room.ana], draft.id, seed)
    shown = journal.snapshot(store, room.ana, paper.journal_id)
    assert is_being_written(shown) and not shown.loose_ends
    assert done(store, room, assigned) == {"play-first"}

    mended = add_rule(store, room.ana, draft, "When the deck runs out, shuffle the discard pile into it.")
    play_out(store, [room.ana], mended.version.id, 3)
    assert done(store, room, assigned) == {"play-first", "patch", "play-patched"}
    copy = archives.import_archive(store, room.cy, archives.export_archive(store, room.ana, paper.journal_id))
    report = reports.group_report(store, room.cy, copy)
    (gaps,) = (each for each in report.blocks() if isinstance(each, DataTable) and "Now" in each.header)
    assert [row[1:] for row in gaps.rows] == [
        [sentence, "v3: 500 of 500 games", "Closed in v4"] for sentence in ("Draw 2 cards", "Discard a card")
    ]
    for format in reports.FORMATS:
        assert reports.render(report, format).data
    assert "Closed in v4" in json.dumps(json.loads(reports.render(report, "ipynb").data))
