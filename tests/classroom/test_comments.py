"""Comments on a group's work, and answers to requests for help."""

import io
import zipfile

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import archives, comments, journal, membership, teaching
from playtest_lab.classroom.comments import NewComments, Topic
from playtest_lab.classroom.data_admin import erasure, export
from playtest_lab.classroom.people import actor_by_id
from playtest_lab.reports import group_report
from tests.classroom.scenes import do_work
from tests.labs import set_lab


@pytest.fixture
def work(store, room):
    return do_work(store, room.ana, "Too long")


def say(store, who, work, text, topic=None, **more):
    topic = topic or Topic("entry", work.bug_id)
    return comments.add_comment(store, who, work.journal_id, topic, text, **more)


def read_all(store, who, work):
    found = comments.conversations(store, who, work.journal_id)
    comments.mark_comments_read(store, who, work.journal_id, [c.id for said in found.values() for c in said])


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        return b"".join(packed.read(name) for name in packed.namelist())


def test_each_person_sees_what_is_new_to_them(store, room, work):
    say(store, room.assistant, work, "How long did it take?")
    one = [NewComments(work.journal_id, 1)]
    news = {
        role: comments.new_comments(store, getattr(room, role)) for role in ("ana", "ben", "cy", "assistant")
    }
    assert news == {"ana": one, "ben": one, "cy": [], "assistant": []}
    read_all(store, room.ana, work)
    say(store, room.ana, work, "Twenty minutes.")
    assert comments.new_comments(store, room.ana) == []
    assert comments.new_comments(store, room.ben) == [NewComments(work.journal_id, 2)]
    assert comments.new_comments(store, room.assistant) == one
    assert comments.new_comments(store, room.instructor) == []
    (said,) = comments.conversations(store, room.assistant, work.journal_id).values()
    assert [(c.author, c.from_staff, c.is_new) for c in said] == [
        (room.assistant.name, True, False),
        ("Ana", False, True),
    ]


def test_someone_who_leaves_the_group_hears_no_more(store, room, work):
    say(store, room.ben, work, "Mine")
    membership.leave_group(store, room.ben)
    say(store, room.ana, work, "Ours")
    assert comments.new_comments(store, actor_by_id(store, room.ben.person_id)) == []


def test_rules_and_sections_take_comments_and_nothing_else_does(store, room, work):
    rule = comments.rules_of(journal.get_version(store, room.ana, work.version_id).rulebook)[0]
    topics = [Topic("rule", rule), Topic("section", "introduction")]
    for topic in topics:
        say(store, room.instructor, work, "Why?", topic)
    assert set(comments.conversations(store, room.ana, work.journal_id)) == set(topics)
    others = do_work(store, room.cy, "Theirs")
    for topic in (Topic("rule", "No such rule."), Topic("section", "index"), Topic("entry", others.bug_id)):
        with pytest.raises(LabError, match=f"no such {topic.kind}"):
            say(store, room.instructor, work, "Why?", topic)


def test_a_comment_sent_twice_is_stored_once_and_a_long_one_is_refused(store, room, work):
    assert say(store, room.ana, work, "Hello", key="a") == say(store, room.ana, work, "Hello", key="a")
    with pytest.raises(LabError, match="2,001 characters"):
        say(store, room.ana, work, "x" * 2001)
    assert comments.count_comments(store, room.ana, work.journal_id) == 1


def test_comments_are_exported_with_the_student_and_stay_out_of_reports_and_archives(store, room, work):
    say(store, room.instructor, work, "Zebra", Topic("section", "introduction"))
    say(store, room.ana, work, "Quagga")
    ours = unzipped(export.export_student(store, room.instructor, room.ben.person_id))
    assert b"Zebra" in ours
    assert b"Quagga" in ours
    elsewhere = [
        unzipped(export.export_student(store, room.instructor, room.cy.person_id)),
        unzipped(archives.export_archive(store, room.ana, work.journal_id)),
        group_report(store, room.ana, work.journal_id).model_dump_json().encode(),
    ]
    assert not [each for each in elsewhere if b"Zebra" in each or b"Quagga" in each]


def test_erasure_takes_the_name_from_shared_comments_and_all_from_a_lone_journal(store, room, work):
    say(store, room.ana, work, "Shared")
    membership.leave_group(store, room.ana)
    alone = actor_by_id(store, room.ana.person_id)
    say(store, room.instructor, do_work(store, alone, "Alone"), "Quagga")
    erasure.erase_student(store, room.instructor, room.ana.person_id, "Ana")
    (said,) = comments.conversations(store, room.ben, work.journal_id).values()
    assert [(c.author, c.text) for c in said] == [("", "Shared")]
    assert b"Quagga" not in unzipped(export.export_class(store, room.instructor, room.class_id))


def test_an_answer_closes_the_call_and_reaches_only_its_group(store, room):
    lab = set_lab(store, room)
    teaching.ask_for_help(store, room.ana, lab, "What is a seed?")
    (call,) = teaching.get_dashboard(store, room.assistant, lab).calls
    for _ in range(2):
        teaching.answer_help(store, room.assistant, lab, call.id, "It fixes the shuffles.")
    teaching.answer_help(store, room.instructor, lab, call.id, "See step 2.")
    assert teaching.get_dashboard(store, room.assistant, lab).calls == []
    assert [(each.question, each.text) for each in teaching.help_replies(store, room.ben, lab)] == [
        ("What is a seed?", "See step 2."),
        ("What is a seed?", "It fixes the shuffles."),
    ]
    assert teaching.help_replies(store, room.cy, lab) == []
    assert teaching.my_standing(store, room.ben, lab).has_new_reply
    teaching.mark_replies_read(store, room.ana, lab)
    assert not teaching.my_standing(store, room.ben, lab).has_new_reply
