"""A lab through the form and back, and labs that bring their own rulebook."""

from dataclasses import replace
from pathlib import Path

import pytest

from playtest_engine.errors import LabError
from playtest_engine.language.files import template_ref
from playtest_lab.classroom import journal, teaching
from playtest_lab.classroom.journal.templates import TEMPLATES, start_from_template
from playtest_lab.classroom.teaching import form_fields, lab_rulebooks
from playtest_lab.classroom.teaching.facts import GamesPlayed, GroupFacts
from playtest_lab.classroom.teaching.lab import TASKS, Criterion, Header
from playtest_lab.classroom.teaching.lab_form import FieldFault, file_of, form_of
from playtest_lab.reports.hand_ins import hand_in_report
from tests.labs import LAB, done, set_lab

RELEASED = Path(__file__).parents[2] / "releases" / "1.0.0" / "lab.md"
FILES = {key: each.source for key, each in teaching.shipped_labs().items()}
FILES |= {"released": RELEASED.read_text(encoding="utf-8"), "small": LAB, "new": teaching.first_lab()}
AWKWARD = [
    "no",
    "1:30",
    "a: b",
    "# hash #",
    "*x* & !y",
    "- [z]",
    "'q' \"q\" \\",
    "---",
    "```",
    "café 纸牌 🎲",
]


def small():
    return form_of(teaching.read_lab(LAB))


def on_rulebook(rulebook):
    form = small()
    form.about |= {"game": rulebook.name, "rulebook": rulebook.text, "preset": ""}
    form.steps[5] |= {"targets": "1 to 500 turns", "bots": ["random"], "fixed": ["max_turns"], "games": "20"}
    return form


def pig():
    return on_rulebook(lab_rulebooks.from_template("pig"))


@pytest.mark.parametrize("name", FILES)
def test_nothing_is_dropped(name):
    lab = teaching.read_lab(FILES[name])
    assert teaching.read_lab(file_of(form_of(lab))) == lab


def test_every_setting_of_a_file_has_a_field():
    def names(fields):
        return {each.name for each in fields}

    assert names(form_fields.ABOUT) >= set(Header.model_fields) - {"format", "rubric"}
    assert names(form_fields.CRITERION) == set(Criterion.model_fields) - {"id"}
    for kind, model in TASKS.items():
        assert names(form_fields.STEPS[kind]) - {"title", "text"} == set(model.model_fields) - {"id", "do"}


@pytest.mark.parametrize("text", AWKWARD)
def test_what_is_typed_comes_back(text):
    form = small()
    form.about |= {"title": text, "aims": f"{text}\n{text}", "notes": f"## Ask\n{text}"}
    form.rubric[0] |= {"name": text, "earns": text, "points": "2.25"}
    form.steps[-1] |= {"title": text, "reflection": text}
    assert form_of(teaching.read_lab(file_of(form))) == form


@pytest.mark.parametrize(
    ("part", "at", "name", "value", "message"),
    [
        ("about", 0, "title", " ", "Title: This is empty"),
        ("about", 0, "minutes", "many", "Minutes for the whole lab: This must be a whole number"),
        ("about", 0, "aims", "", "Students will learn to: This is empty"),
        ("about", 0, "options", {"hand_size": "99"}, "Options to set: hand_size must be"),
        ("about", 0, "introduction", "## Part one", "Introduction: A heading here starts with ###"),
        ("about", 0, "notes", "```step\n```", "Instructor's notes: "),
        ("steps", 1, "text", "```\nnever closed", "Step 2, Instructions: Close the block"),
        ("steps", 1, "text", "<!-- never closed", "Step 2, Instructions: Close the block"),
        ("steps", 1, "text", "# Teacher notes\nSecret", "Step 2, Instructions: Students read this"),
        ("steps", 1, "text", "bell \x07", "Step 2, Instructions: It holds a control"),
        ("steps", 8, "title", "Instructor's notes", "Step 9, Step title: Students read"),
        ("steps", 1, "title", "", "Step 2, Step title: This is empty"),
        ("steps", 2, "count", "0", "Step 3, Bugs to log: This must be"),
        ("steps", 5, "targets", "8 to 12 turns", "Step 6, Targets: .* in rounds, not in turns"),
        ("steps", 5, "targets", "4 to 7 rounds\nmore fun", "Step 6, Targets: .*more fun"),
        ("steps", 5, "targets", "", "Step 6, Targets: This is empty"),
        ("steps", 5, "bots", ["nobody"], "Step 6, Bots that play the check: "),
        ("rubric", 1, "points", "2,5", "Criterion 2, Points: This must be a number"),
    ],
)
def test_a_refusal_names_its_field(part, at, name, value, message):
    form = small()
    (form.about if part == "about" else getattr(form, part)[at])[name] = value
    with pytest.raises(FieldFault, match=f"^{message}") as fault:
        file_of(form)
    assert fault.value.place == (part, at, name)


def test_work_and_marks_follow_steps_that_are_moved_and_reworded(store, room):
    assigned = set_lab(store, room)
    teaching.mark_read(store, room.ana, assigned, "rules")
    teaching.answer(store, room.ana, assigned, "why", "Too long.")
    marks = {"bugs": (5, ""), "patches": (3, "")}
    teaching.save_grade(store, room.instructor, assigned, room.ana.group_id, marks, "", {}, 0)
    form = small()
    form.steps[:8] = [{"id": "new", "do": "answer", "title": "Why?"}, *reversed(form.steps[:8])]
    form.steps[1]["title"] = "How so?"
    form.rubric.reverse()
    teaching.save_lab(store, room.instructor, assigned, file_of(form), 1)
    steps = teaching.my_standing(store, room.ana, assigned).progress.steps
    assert [each.step.title for each in steps if each.done] == ["How so?", "Read"]
    grade = next(
        each.grade for each in teaching.grade_sheet(store, room.instructor, assigned).groups if each.grade
    )
    assert {each.name: each.points for each in grade.marks} == {"Bugs": 5, "Patches": 3}


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_rulebook_travels_in_the_file(name):
    form, rulebook = form_of(teaching.read_lab(teaching.first_lab())), lab_rulebooks.from_template(name)
    form.about |= {"game": rulebook.name, "rulebook": rulebook.text + "Note: ```\n", "notes": "Secret"}
    lab = teaching.read_lab(file_of(form).replace("\n", "\r\n").encode("utf-16"))
    assert form_of(lab) == form and lab.for_students().game.ref.source == form.about["rulebook"]


def test_spaces_at_the_ends_of_lines_make_no_other_rulebook():
    text = file_of(pig())
    assert teaching.read_lab(text.replace("\n", " \n")).game_ref == teaching.read_lab(text).game_ref


def test_a_fault_in_a_rulebook_has_its_line_in_the_file_and_in_the_form():
    form = pig()
    text = file_of(form).replace("Game: Pig\n", "Game: Pig\nFlip the table over.\n")
    line = text.splitlines().index("Flip the table over.") + 1
    with pytest.raises(LabError, match=f"^Line {line}: In line 2 of the rulebook"):
        teaching.read_lab(text)
    form.about["rulebook"] += "Flip the table over.\n"
    with pytest.raises(FieldFault, match=r"^Rulebook: In line"):
        file_of(form)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("game: pig-rules", "game: paper", "a short name"),
        ("\n```\n\n## Instructor", "\n```\nLost words\n## Instructor", "Nobody would see"),
        ("\n```\n\n## Instructor", "\n\n## Instructor", "close any code block"),
        ("## The game's rulebook", "## Staff notes\n\n## The game's rulebook", "goes before"),
        ("## Instructor's notes", "## More\n```step\nid: more\ndo: read\n```", "after the last step"),
    ],
)
def test_a_misplaced_rulebook_is_refused(old, new, cause):
    with pytest.raises(LabError, match=cause):
        teaching.read_lab(file_of(pig()).replace(old, new))


def test_a_group_patches_meets_targets_and_hands_in_on_the_instructors_game(store, room):
    made = start_from_template(store, room.instructor, "pig", "Hog")
    assigned, ana = set_lab(store, room, file_of(on_rulebook(lab_rulebooks.from_version(made)))), room.ana
    first = teaching.version_for_step(store, ana, assigned, "play")
    assert first.title == "Hog" and first.journal_id != made.journal_id
    assert teaching.version_for_step(store, room.ben, assigned, "patch").id == first.id
    with pytest.raises(LabError, match="needs a patch"):
        journal.save_rules(store, ana, first.id, first.game.source + "Note: Ours.\n")
    journal.add_patch(store, ana, first.id, {"target": 30}, "Shorter games.")
    patched = teaching.version_for_step(store, ana, assigned, "brief")
    assert patched.settings["target"] == 30
    assert teaching.check_targets(store, ana, assigned, "brief", patched.id).is_over(within=600)
    hand_in_report(store, ana, assigned)
    assert done(store, ana, assigned) == {"brief", "hand-in"}


def test_only_the_labs_own_sentences_count_as_its_starting_rules():
    lab = teaching.read_lab(file_of(pig()))
    played = GamesPlayed(lab.settings(), patched=False, has_sentences=True)
    for game, counts in ((played, True), (replace(played, patched=True), False)):
        assert teaching.Marker(lab).progress(GroupFacts(played=[game])).steps[1].done == counts


def test_a_corrected_rulebook_reaches_groups_in_the_same_journal(store, room):
    form = pig()
    assigned = set_lab(store, room, file_of(form))
    first = teaching.version_for_step(store, room.ana, assigned, "play")
    form.about["rulebook"] += "Note: Roll on the table.\n"
    teaching.save_lab(store, room.instructor, assigned, file_of(form), 1)
    second = teaching.version_for_step(store, room.ana, assigned, "patch")
    assert second.journal_id == first.journal_id and "Roll on the table" in second.game.source
    with pytest.raises(LabError, match="not the lab's"):
        teaching.check_targets(store, room.ana, assigned, "brief", first.id)


def test_an_uploaded_rulebook_is_named_by_its_title():
    text = template_ref("pig").source
    names = [
        lab_rulebooks.from_file(each.encode(), "a.rules").name
        for each in (text, text + "Note: Again.\n", text.replace("Pig", "猪"), text.replace("Pig", "狗"))
    ]
    assert names[0] == names[1] and len(set(names)) == 3


def test_a_file_with_a_target_in_the_wrong_unit_is_imported_but_not_assigned(store, room):
    lab_id = teaching.add_lab(store, room.instructor, LAB.replace("4 to 7 rounds", "4 to 7 turns"))
    with pytest.raises(LabError, match="counts its length in rounds, not in turns"):
        teaching.assign(store, room.instructor, room.class_id, lab_id)


def test_an_assigned_target_in_the_wrong_unit_gives_no_verdict(store, room):
    assigned = set_lab(store, room)
    teaching.save_lab(store, room.instructor, assigned, LAB.replace("4 to 7 rounds", "4 to 7 turns"), 1)
    version = teaching.version_for_step(store, room.ana, assigned, "brief")
    with pytest.raises(LabError, match=r"in rounds, not in turns\. Tell your instructor"):
        teaching.check_targets(store, room.ana, assigned, "brief", version.id)
