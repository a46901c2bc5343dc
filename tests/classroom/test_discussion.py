import time

import pytest
from sqlalchemy import event

from playtest_engine.experiments import run_request
from playtest_lab.classroom import archives, discussion, experiments, journal, tables
from playtest_lab.classroom.discussion.masks import Mask
from playtest_lab.classroom.experiments import runs
from playtest_lab.web.discussion.scale import Label, piles, scale_for
from tests.labs import set_lab


def work_of(store, room, **more):
    return discussion.class_work(store, room.instructor, room.class_id, **more)


def test_it_covers_unpublished_work_and_own_games_of_this_class_only(store, room):
    first = journal.version_for(store, room.cy, "seven-up", "initial")
    table_id = tables.play_out(store, [room.cy], first.id, 1)
    moment = {"kind": "moment", "table_id": table_id, "move": 4}
    bug = journal.log_bug(store, room.cy, first.id, "Too long", kind="pacing", evidence=[moment])
    journal.add_patch(store, room.cy, first.id, {"hand_size": 7}, "Shorter", [bug])
    journal.start_paper_prototype(store, room.ana, "River Town", "Lay a tile.")
    journal.version_for(store, room.outsider, "shad")

    shipped, own = work_of(store, room).topics
    assert [(each.name, each.title) for each in own.works] == [("Group B", "Their own game")]
    [found] = shipped.works[0].found.bugs
    assert (found.rules, found.replay) == (
        ("Deal 12 cards to each player",),
        discussion.Showing(first.id, table_id, move=4),
    )
    named = work_of(store, room, names=True).topics[1].works[0]
    assert (named.name, named.title) == ("Foxes", "River Town")


def test_a_copied_example_and_an_imported_twin_add_no_bugs(store, room):
    first = journal.version_for(store, room.ana, "seven-up")
    journal.log_bug(store, room.ana, first.id, "Ours")
    archives.import_archive(store, room.ana, archives.export_archive(store, room.ana, first.journal_id))
    journal.copy_example(store, room.cy, "seven-up")
    [topic] = work_of(store, room).topics
    assert [bug.happened for each in topic.works for bug in each.found.bugs] == ["Ours"]


def test_only_a_journal_that_changed_is_read_again(store, room):
    ours, theirs = (journal.version_for(store, each, "seven-up") for each in (room.ana, room.cy))
    work_of(store, room)
    journal.log_bug(store, room.cy, theirs.id, "New")
    asked = []
    event.listen(store.engine, "before_cursor_execute", lambda *call: asked.append(repr(call[3])))
    [topic] = work_of(store, room).topics
    assert [len(each.found.bugs) for each in topic.works] == [0, 1]
    assert theirs.journal_id in "".join(asked) and ours.journal_id not in "".join(asked)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("ana's turn, then LOPEZ", "[name]'s turn, then [name]"),
        ("Ana Lopez ate a banana", "[name] ate a banana"),
        ("Will King will play a king", "[name] will play a king"),
        ("the red foxes won in 3 turns", "the [name] won in 3 turns"),
        ("然后王小明赢了", "然后[name]赢了"),
    ],
)
def test_names_are_hidden_inside_typed_text(typed, shown):
    assert Mask(["Ana Lopez", "Will King", "王小明"], ["Red Foxes", "3"])(typed) == shown


def test_versions_stand_where_the_labs_check_puts_them_and_equal_rules_are_played_once(
    store, room, monkeypatch
):
    set_lab(store, room)
    for actor, sizes in ((room.ana, [13, 7]), (room.cy, [13])):
        version = journal.version_for(store, actor, "seven-up", "initial")
        for size in sizes:
            version = journal.add_patch(store, actor, version.id, {"hand_size": size}, "Why not").version
    started, join = [], runs.join
    monkeypatch.setattr(
        runs, "join", lambda study, owner: started.append(study.request) or join(study, owner)
    )
    [topic] = work_of(store, room).topics
    try:
        while (found := discussion.standings(room.instructor, topic)).waiting:
            time.sleep(0.1)
    finally:
        experiments.shut_down()
    standing = [(each.work.letter, each.is_current, each.measured.meets_all) for each in found.measured]
    assert standing == [("A", True, True), ("B", True, False), ("A", False, False)]
    assert len(started) == 2
    [reading] = found.measured[0].measured.readings.values()
    assert reading.value == run_request(started[0]).summary()["length"]["mean"]


def test_a_scale_is_even_and_one_wild_version_does_not_stretch_it():
    scale = scale_for([*range(4, 14), 200], [5.5, 8])
    assert scale.holds(4) and scale.holds(13) and not scale.holds(200)
    assert scale.place(8) - scale.place(5.5) == pytest.approx(2.5 * (scale.place(5) - scale.place(4)))
    assert scale_for([0, 0.19], [0.05]).place(0) == 0
    assert all(scale_for([alone], []).place(alone) < 1 for alone in (0, 7, -3))


def test_flags_cover_no_other_and_stay_on_their_side_of_a_target():
    below, inside = (0, 0.5), (0.5, 1)
    given = [(0.45, below), (0.499, below), (0.499, below), (0.501, inside)]
    far, near, met = piles([Label("", place, 0.06, stretch) for place, stretch in given])
    assert (near.place, len(near.labels)) == (0.499, 2) and near.row != far.row
    assert near.start + near.width == pytest.approx(0.5) and met.start == 0.5
