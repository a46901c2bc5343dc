from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.fields import OwnQuestion
from tests.web.widgets import labelled, press


def test_a_reviewer_answers_the_question_that_was_on_their_screen(store, room, run_page):
    first = journal.version_for(store, room.ana, "seven-up")
    journal.publish(store, room.ana, first.id)
    ours = run_page("journal", room.ana, part="feedback")
    labelled(ours.text_input, "Question 2").set_value("Which card is best")
    press(ours, "Save questions")

    theirs = run_page("gallery", room.cy, version=first.id)
    labelled(theirs.text_area, "Which card is best").set_value("The ace")
    reworded = OwnQuestion(text="Which card is worst", kind="words")
    journal.set_own_questions(store, room.ben, first.journal_id, [reworded])
    press(theirs, "Save these answers")
    [survey] = journal.snapshot(store, room.ana, first.journal_id).surveys
    assert survey.own_answers == {"Which card is best": "The ace"}
    assert labelled(theirs.text_area, "Which card is worst").value == ""

    editing = run_page("journal", room.ana, part="feedback")
    assert "The ace" in "".join(each.proto.body for each in editing.get("html"))
