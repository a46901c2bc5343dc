import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import archives, journal, tables
from playtest_lab.classroom.journal.fields import OwnQuestion
from playtest_lab.classroom.journal.search import find_entries

CHOICE, CARD = OwnQuestion(text="I had a choice."), OwnQuestion(text="Which card?", kind="words")


@pytest.fixture
def ask(store, room, first):
    return lambda *questions: journal.set_own_questions(store, room.ana, first.journal_id, questions)


def test_a_reworded_question_leaves_old_answers_under_the_old_words(store, room, first, seen, ask):
    ask(CHOICE, CARD)
    answers = {CHOICE.text: 2, CARD.text: "3"}
    journal.answer_paper_survey(store, room.ben, first.id, {}, own_answers=answers)
    ask(OwnQuestion(text="I was bored."))
    # This phone still showed the first question.
    journal.answer_paper_survey(store, room.ben, first.id, {}, own_answers={CHOICE.text: 3})
    journal.answer_paper_survey(store, room.ben, first.id, {}, own_answers={"I was bored.": 5})
    averages, words = seen().questions_exhibit.grids
    assert averages.rows == [[CHOICE.text, "v1", "2", "2.5"], ["I was bored.", "v1", "1", "5.0"]]
    assert (words.title, words.rows) == (CARD.text, [["v1", "3"]])
    assert len(find_entries(seen(), "bored")) == 1


def test_questions_and_answers_travel_in_an_archive(store, room, first, seen, ask):
    ask(CHOICE, CARD)
    journal.answer_paper_survey(store, room.ben, first.id, {}, own_answers={CHOICE.text: 4, CARD.text: "4"})
    ask(CARD)
    data = archives.export_archive(store, room.ana, first.journal_id)
    copy = journal.snapshot(store, room.cy, archives.import_archive(store, room.cy, data))
    assert copy.questions == [CARD]
    assert copy.surveys[0].own_answers == {CHOICE.text: 4, CARD.text: "4"}


def test_only_those_who_played_at_a_table_are_told_its_questions(store, room, first, seen, ask):
    ask(CHOICE)
    table_id = tables.play_out(store, [room.ana], first.id, 1)
    assert journal.table_questions(store, room.ana, table_id) == [CHOICE]
    for other in (room.ben, room.cy, room.outsider, room.guest):
        assert journal.table_questions(store, other, table_id) == []
    journal.answer_survey(store, room.ana, table_id, {}, own_answers={CHOICE.text: 1})
    assert seen().surveys[0].own_answers == {CHOICE.text: 1}


@pytest.mark.parametrize(
    ("questions", "cause"),
    [
        ([CHOICE, CARD, OwnQuestion(text="A third")], "2 questions"),
        ([CHOICE, CHOICE], "the same"),
        ([OwnQuestion(text="x" * 121)], "120"),
    ],
)
def test_bad_questions_are_refused(ask, questions, cause):
    with pytest.raises(LabError, match=cause):
        ask(*questions)


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"Another": 3}, "never asked"),
        ({CHOICE.text: 6}, "less than or equal to 5"),
        ({CARD.text: "x" * 4001}, "4,000"),
        ({CARD.text: "  "}, "at least one"),
    ],
)
def test_bad_answers_are_refused(store, room, first, ask, answers, cause):
    ask(CHOICE, CARD)
    with pytest.raises(LabError, match=cause):
        journal.answer_paper_survey(store, room.ana, first.id, {}, own_answers=answers)
