import json

import pytest

from playtest_lab.classroom import database, journal, membership, teaching
from playtest_lab.classroom.teaching.lab_form import form_of
from playtest_lab.reports.hand_ins import hand_in_report, handed_in_report
from tests.classroom.scenes import everything
from tests.labs import LAB, done, set_lab
from tests.web.widgets import press

PAGES = ["assignments", "labs", "dashboard", "grading"]


def words(app):
    return "\n".join(str(node.proto) for node in app.main if not hasattr(node, "children"))


def field(widgets, label):
    return next(each for each in widgets if label in each.label)


def handed_in(store, room):
    assigned = set_lab(store, room)
    journal.version_for(store, room.ana, "seven-up")
    hand_in_report(store, room.ana, assigned)
    return assigned


def foxes_grade(store, room, assigned):
    sheet = teaching.grade_sheet(store, room.instructor, assigned)
    return next(each.grade for each in sheet.groups if each.name == "Foxes")


@pytest.mark.parametrize("page", PAGES)
def test_an_empty_page_draws_for_every_role(run_page, room, page):
    for actor in (room.guest, room.ana, room.assistant, room.instructor):
        assert not run_page(page, actor).error


def test_no_page_gives_a_student_the_notes(run_page, store, room):
    assigned = set_lab(store, room)
    assert "secret is seven" in words(run_page("labs", room.assistant, lab=assigned))
    for page in PAGES:
        app = run_page(page, room.ana, assignment=assigned, **{"lab": assigned, "projector": 1})
        assert "secret is seven" not in words(app)
    assert "secret is seven" not in words(run_page("assignments", room.instructor, assignment=assigned))


@pytest.mark.parametrize("lab_id", teaching.shipped_labs())
def test_a_shipped_lab_draws_for_a_student(run_page, store, room, lab_id):
    assigned = teaching.assign(store, room.instructor, room.class_id, lab_id)
    app = run_page("assignments", room.ana, assignment=assigned)
    assert not app.error and "Hand in for the group" in words(app)


def test_a_student_answers_hands_in_and_reads_their_grade(run_page, store, room):
    assigned = set_lab(store, room)
    app = press(run_page("assignments", room.ana, assignment=assigned), "Done, next step")
    field(app.text_area, "group's answer").set_value("Hers.")
    teaching.answer(store, room.ben, assigned, "why", "His.")
    press(press(app, "Save the answer"), "Hand in for the group")
    text = teaching.my_answers(store, room.ana, assigned)["why"].text
    assert "Hers." in text and "His." in text
    assert done(store, room.ben, assigned) == {"rules", "why", "hand-in"}
    assert teaching.my_receipts(store, room.ana, assigned)[0].code in words(app)

    grading = run_page("grading", room.assistant)
    for label, points in (("Bugs", 5.5), ("Patches", 3), ("Adjustment for Ana", 1)):
        field(grading.number_input, label).set_value(points)
    press(grading, "Save and next")
    assert not app.run().metric
    teaching.release_grades(store, room.instructor, assigned)
    assert app.run().metric[0].value == "9.5 of 10"


def test_an_answer_typed_but_not_saved_is_handed_in_under_its_question(run_page, store, room):
    assigned = set_lab(store, room, LAB.replace("## Hand in", "Say *why*\nit drags.\n\n## Hand in"))
    app = run_page("assignments", room.ana, assignment=assigned)
    field(app.text_area, "group's answer").set_value("Too many cards.").run()
    assert "step 8 is not saved yet" in words(app)
    assert "not saved yet" not in words(press(app, "Hand in for the group")).lower()
    [receipt] = teaching.my_receipts(store, room.ana, assigned)
    report = handed_in_report(store, room.ana, receipt.id)
    texts = [block.text for block in report.sections[0].blocks]
    assert texts == ["Why?", "Say why it drags.", "Too many cards."]
    assert report.label == f"Lab report, copy 1, receipt {receipt.code}"


def test_the_game_handed_in_is_the_one_shown_though_a_teammate_has_just_started_another(
    run_page, store, room
):
    rules = "Pieces:\n  A die.\nOn your turn:\n  Roll the die.\nWhen you roll a 6, you win.\n"
    lab = LAB[: LAB.index("## Simulate")].replace("seven-up\npreset: initial", "any")
    assigned = set_lab(store, room, lab + LAB[LAB.index("## Hand in") :])
    journal.start_game(store, room.ana, f"Game: Moths\n{rules}")
    app = run_page("assignments", room.ana, assignment=assigned)
    journal.start_game(store, room.ben, f"Game: Eggs\n{rules}")
    press(app, "Hand in for the group")
    [receipt] = teaching.my_receipts(store, room.ana, assigned)
    assert handed_in_report(store, room.ana, receipt.id).title == "Moths"
    assert sorted(field(app.selectbox, "2 games. The one to hand in").options) == ["Eggs", "Moths"]


def test_marks_saved_meanwhile_by_a_colleague_are_not_replaced_unseen(run_page, store, room):
    assigned = handed_in(store, room)
    mine, theirs = (run_page("grading", staff) for staff in (room.instructor, room.assistant))
    field(theirs.number_input, "Bugs").set_value(2)
    press(theirs, "Save and next")
    field(mine.run().number_input, "Bugs").set_value(6)
    assert "Someone else" in press(mine, "Save and next").error[0].value
    assert foxes_grade(store, room, assigned).marks[0].points == 2
    assert not press(mine, "Save and next").error
    assert foxes_grade(store, room, assigned).marks[0].points == 6


def test_a_copy_that_arrives_during_marking_does_not_count_as_graded(run_page, store, room):
    assigned = handed_in(store, room)
    app = run_page("grading", room.instructor)
    field(app.number_input, "Bugs").set_value(6)
    hand_in_report(store, room.ben, assigned)
    press(app, "Save and next")
    assert foxes_grade(store, room, assigned).hand_in_number == 1


@pytest.mark.parametrize("fault", [database.FULL, database.BUSY], ids=["full", "locked"])
@pytest.mark.parametrize(
    ("page", "who", "label", "button"),
    [
        ("assignments", "ana", "group's answer", "Save the answer"),
        ("grading", "instructor", "Comment", "Save and next"),
    ],
)
def test_a_storage_fault_keeps_what_was_typed(
    run_page, store, room, monkeypatch, fault, page, who, label, button
):
    def failing():
        raise database.StorageFault(fault)

    assigned = handed_in(store, room)
    app = run_page(page, getattr(room, who), assignment=assigned)
    field(app.text_area, label).set_value("Hard-won words")
    with monkeypatch.context() as patch:
        patch.setattr(store, "writing", failing)
        assert press(app, button).error[0].value.replace("\\", "") == fault
    assert "Hard-won words" not in str(everything(store))
    assert not press(app, button).error
    assert "Hard-won words" in str(everything(store))


def save_form(app, lab_id, token, form, **more):
    """What the form's script sends. `tests/browser/test_lab_form.py` types into it."""
    sent = {"form": form.model_dump(), "edit": token, "revision": 1, "request": {"token": token}, **more}
    app.session_state[f"lab-form-{lab_id}"] = {"sent": sent}
    return json.loads(app.run().get("bidi_component")[-1].proto.json)["answers"]


def test_the_form_points_at_a_fault_and_warns_of_a_colleagues_save(run_page, store, room):
    assigned = set_lab(store, room)
    own = teaching.list_labs(store, room.instructor)[0]
    app, form = run_page("labs", room.instructor, lab=own.id, edit=1), form_of(own.lab)
    form.about |= {"minutes": "many", "title": "Renamed"}
    assert save_form(app, own.id, "a", form)["fault"]["place"] == {
        "part": "about",
        "at": 0,
        "name": "minutes",
    }
    form.about["minutes"] = "40"
    teaching.save_lab(store, room.instructor, own.id, LAB.replace("Welcome", "Hello"), 1)
    assert "has changed since" in save_form(app, own.id, "b", form, copies=[assigned])["fault"]["text"]
    assert teaching.my_standing(store, room.ana, assigned).assignment.lab.title == "A small lab"
    assert save_form(app, own.id, "c", form, copies=[assigned])["fault"] is None
    assert teaching.my_standing(store, room.ana, assigned).assignment.lab.title == "Renamed"


def test_the_dashboard_escapes_names_and_the_projector_has_none(run_page, store, room):
    assigned = set_lab(store, room)
    membership.rename_group(store, room.ana, room.ana.group_id, "<img src=x>Foxes")
    teaching.ask_for_help(store, room.ana, assigned, "Ben is lost")
    journal_id = journal.version_for(store, room.ana, "seven-up").journal_id
    hand_in_report(store, room.ana, assigned)
    shown = words(run_page("dashboard", room.assistant))
    assert "&lt;img src=x&gt;Foxes" in shown and journal_id in shown and "Ben is lost" in shown
    projected = words(run_page("dashboard", room.assistant, assignment=assigned, projector=1))
    assert "1 done" in projected and not any(
        name in projected for name in ("Foxes", "Owls", "Ben is", " Ana")
    )


def test_the_roster_saves_what_it_previews_after_a_correction(run_page, store, room):
    app = press(run_page("classes", room.instructor), "Import a roster")
    app.text_area[0].set_value("Name\tID\tTable\nDi Ng\t007\tNorth\nEd Po\t008\tNorth")
    press(app, "Preview")
    field(app.selectbox, "Table").set_value("group").run()
    previewed = app.dataframe[-1].value.to_numpy().tolist()
    press(app, "Save 2 students")
    groups = membership.class_groups(store, room.instructor, room.class_id)
    saved = [[each.name, each.student_id, g.name] for g in groups for each in g.members if each.student_id]
    assert saved == previewed == [["Di Ng", "007", "North"], ["Ed Po", "008", "North"]]


def test_the_labs_page_says_why_a_game_was_left_out(run_page, room, tmp_path, monkeypatch):
    (tmp_path / "shad.py").write_text("", encoding="utf-8")
    monkeypatch.setenv("PLAYTEST_LAB_GAMES", str(tmp_path))
    app = run_page("labs", room.instructor)
    assert "name of another game" in app.error[0].value and app.code[0].value == str(tmp_path)
