from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal, outlines
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.outlines import Outline, merge_prose


@pytest.fixture
def journal_id(store, room):
    return journal.version_for(store, room.ana, "seven-up").journal_id


@pytest.fixture
def save(store, journal_id):
    return lambda actor, text, base="": outlines.save_passage(store, actor, journal_id, "goal", text, base)


def test_a_group_shares_its_choices_and_its_prose(store, room, journal_id, save):
    outlines.set_shown(store, room.ana, journal_id, "rules", False)
    outlines.set_shown(store, room.ben, journal_id, "notes", False)
    outlines.set_shown(store, room.ben, journal_id, "rules", True)
    outlines.set_paper(store, room.ana, journal_id, "letter")
    save(room.ana, "First.")
    save(room.ben, "Second.", "First.")
    expected = Outline(hidden=["notes"], prose={"goal": "Second."}, paper="letter")
    assert outlines.get_outline(store, room.instructor, journal_id) == expected


@pytest.mark.parametrize("who", ["cy", "outsider", "guest", "instructor", "other_instructor"])
def test_only_members_change_an_outline(store, room, journal_id, save, who):
    actor = getattr(room, who)
    for change in (
        lambda: save(actor, "Mine now."),
        lambda: outlines.set_shown(store, actor, journal_id, "rules", False),
        lambda: outlines.set_paper(store, actor, journal_id, "letter"),
    ):
        with pytest.raises(Refused):
            change()
    assert outlines.get_outline(store, room.ana, journal_id) == Outline()


def test_another_group_reads_nothing(store, room, journal_id):
    with pytest.raises(Refused):
        outlines.get_outline(store, room.cy, journal_id)
    with pytest.raises(Refused):
        outlines.passage_history(store, room.cy, journal_id, "goal")


def test_bad_input_changes_nothing(store, room, journal_id, save):
    with pytest.raises(LabError, match="limit is 20,000"):
        save(room.ana, "x" * 20_001)
    with pytest.raises(LabError, match="no section"):
        outlines.set_shown(store, room.ana, journal_id, "preface", False)
    with pytest.raises(LabError, match="no paper size"):
        outlines.set_paper(store, room.ana, journal_id, "a3")
    assert outlines.get_outline(store, room.ana, journal_id) == Outline()


def test_saves_at_the_same_moment_all_survive(store, room, journal_id, save):
    lines = [f"Line {n}." for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(save, [room.ana, room.ben] * 4, lines))
    assert sorted(outlines.get_outline(store, room.ana, journal_id).prose["goal"].split("\n\n")) == lines


def test_two_people_typing_in_turns_leave_no_half_sentences(room, save):
    save(room.ana, "We want")
    save(room.ben, "It is")
    save(room.ana, "We wanted speed.", "We want")
    both = save(room.ben, "It is quick.", "It is")
    assert both == "We wanted speed.\n\nIt is quick."
    assert save(room.ben, "It is quick.", "It is") == both


def test_history_keeps_each_sitting_and_whatever_was_deleted(store, room, journal_id, save):
    long = "A sentence that took a long time to get right."
    for actor, text, base in [
        (room.ana, "A sentnce", ""),
        (room.ana, long, "A sentnce"),
        (room.ana, "Oops", long),
        (room.ben, "Oops!", "Oops"),
    ]:
        save(actor, text, base)
    history = outlines.passage_history(store, room.ana, journal_id, "goal")
    assert [(each.author, each.text) for each in history] == [
        ("Ben", "Oops!"),
        ("Ana", "Oops"),
        ("Ana", long),
    ]


@pytest.mark.parametrize(
    ("theirs", "mine", "merged"),
    [
        ("A b c", "a b C", "A b C"),
        ("a X c", "a Y c", "a X Y c"),
        ("a c", "a B c", "a B c"),
        ("a c", "a b c d", "a c d"),
    ],
)
def test_merging_paragraphs(theirs, mine, merged):
    assert (
        merge_prose(*(text.replace(" ", "\n") for text in ("a b c", theirs, mine))).split() == merged.split()
    )


texts = st.lists(st.sampled_from("abcdefg"), max_size=6).map("\n".join)


@settings(derandomize=True, max_examples=300)
@given(texts, texts, texts)
def test_a_merge_loses_no_new_paragraph_and_invents_none(base, theirs, mine):
    written, merged = {*theirs.split(), *mine.split()}, set(merge_prose(base, theirs, mine).split())
    assert written - set(base.split()) <= merged <= written


def test_an_outline_moves_to_another_journal(store, room):
    theirs = journal.version_for(store, room.cy, "seven-up").journal_id
    outline = outlines.ArchivedOutline(
        hidden=["gone", "old", "rules"], prose={"goal": "Win.", "gone": "x"}, paper="letter"
    )
    with store.writing() as db:
        outlines.import_outline(db, theirs, outline, {"old": "new"})
    assert outlines.get_outline(store, room.cy, theirs) == Outline(
        hidden=["new", "rules"], prose={"goal": "Win."}, paper="letter"
    )
