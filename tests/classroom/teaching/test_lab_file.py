from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playtest_engine.errors import LabError
from playtest_lab.classroom.teaching import read_lab
from playtest_lab.classroom.teaching.lab_fields import LabFault
from playtest_lab.classroom.teaching.lab_file import MAX_BYTES
from tests.labs import LAB

ROWS = LAB.split("\n")


def test_a_lab_is_read_into_its_parts():
    lab = read_lab(LAB)
    assert (lab.title, lab.introduction, lab.out_of) == ("A small lab", "Welcome.", 10)
    assert lab.step("play").text == "Play it *once*."
    assert lab.settings()["hand_size"] == 12
    assert lab.notes == "The secret is seven cards."
    assert "secret" not in repr(lab.for_students())


@pytest.mark.parametrize(
    ("old", "new", "blamed", "cause"),
    [
        ("game: seven-up", "game: seven-upp", "game:", "did you mean seven-up"),
        ("preset: initial", "preset: first", "preset:", "has no preset 'first'"),
        ("preset: initial", "options:\n  decks: 1\n  hand_size: 99", "hand_size", "from 1 to 26"),
        ("preset: initial", "options: {players: 7, hand_size: 12}", "options:", "84 cards"),
        ("minutes: 30", "minuts: 30", "minuts", "did you mean minutes"),
        ("minutes: 30", "minutes: soon", "minutes:", "whole number"),
        ("minutes: 30", "minutes 30", "minutes 30", "cannot be read"),
        ("format: 1", "format: 3", "format:", "update it"),
        ("title: A small lab", "title: Lab 1: cards", "title:", "in quotes"),
        ("title: A small lab", "title: &a x", "title:", "in quotes"),
        ("title: A small lab", 'title: "\\ud800"', "title:", "cannot be"),
        ("  - Find a flaw", "  - Aim: find a flaw", "Aim:", "in quotes"),
        ("points: 4", "points: -4", "-4", "greater than 0"),
        ("points: 4", "points: nan", "nan", "finite"),
        ("points: 4", "pointz: 4", "pointz", "criterion of the rubric has no setting"),
        ("do: patch", "do: pach", "pach", "did you mean patch"),
        ("count: 2", "count: 2\ncount: 3", "count: 3", "set twice"),
        ("[pacing, balance]", "[pacing, fun]", "kinds:", "'not fun'"),
        ("id: why", "id:  bugs", "id:  bugs", "Two steps have the id"),
        ("4 to 7 rounds", "4 to 7 rounds\n  - quite short", "quite", "unclear"),
        ("4 to 7 rounds", "score over 3", "score", "cannot be measured"),
        ("tool: simulate", "bot: planer", "planer", "did you mean planner"),
        ("bots: planner", "bots: genius", "genius", "has no bot"),
        ("fixed: max_rounds", "fixed: max_turns", "fixed:", "did you mean max_rounds"),
        ("game: seven-up\npreset: initial", "game: paper", "do: simulate", "paper game"),
        ("## Instructor's notes", "## Answer key", "Answer key", "no ```step block"),
        ("## Instructor's notes", "**Instructor's notes:**", "**Instr", "Students would read"),
        ("## Instructor's notes", "```\n## Instructor's notes", "## Instr", "Students would read"),
        ("Welcome.", "Wel\x00come.", "Wel", "control character"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_cause(old, new, blamed, cause):
    text = LAB.replace(old, new)
    with pytest.raises(LabFault, match=cause.replace("*", r"\*")) as refusal:
        read_lab(text)
    assert blamed in text.split("\n")[refusal.value.line - 1]
    assert str(refusal.value).startswith(f"Line {refusal.value.line}: ")


@pytest.mark.parametrize(
    "heading", ["# Instructor notes", "### INSTRUCTOR’S NOTES:", "## Notes for teachers"]
)
def test_notes_stay_private_however_they_are_headed(heading):
    assert "secret" not in repr(read_lab(LAB.replace("## Instructor's notes", heading)).for_students())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r", " \n"])
def test_a_file_as_editors_save_it_reads_like_a_clean_one(encoding, ending):
    text = LAB.replace("A small lab", "Café lab")
    # Only a Mac ever ended lines so.
    encoding = "mac-roman" if (encoding, ending) == ("cp1252", "\r") else encoding
    found, clean = read_lab(text.replace("\n", ending).encode(encoding)), read_lab(text)
    assert found.header == clean.header
    assert [(step.title, step.task) for step in found.steps] == [(s.title, s.task) for s in clean.steps]


def test_a_heading_inside_a_code_block_starts_no_step():
    lab = read_lab(LAB.replace("Play it *once*.", "```python\n## a comment\n```"))
    assert "## a comment" in lab.step("play").text


@pytest.mark.parametrize(
    "data", [b"", b"x" * (MAX_BYTES + 1), b"PK\x03\x04", "---\na: " + "[" * 9000 + "\n---"]
)
def test_what_is_no_lab_is_refused(data):
    with pytest.raises(LabError):
        read_lab(data)


_SCRAPS = st.sampled_from([*ROWS, "---", "- [", "? [a]: b", "a: *b", "\t", "...", "%YAML 9", "x: !!set {}"])
_EDITS = st.tuples(st.integers(0, len(ROWS) - 1), st.booleans(), _SCRAPS | st.text(max_size=12))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(_EDITS, min_size=1, max_size=3))
def test_any_edit_gives_a_lab_or_a_line_of_the_file(edits):
    rows = list(ROWS)
    for at, value_only, scrap in edits:
        rows[at] = f"{rows[at].partition(':')[0]}: {scrap}" if value_only else scrap
    text = "\n".join(rows)
    try:
        assert read_lab(text).steps
    except LabFault as fault:
        assert 1 <= fault.line <= len(text.splitlines()) + 1


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(0, len(LAB)), st.binary(max_size=40))
def test_any_bytes_give_a_lab_or_a_refusal(at, noise):
    with suppress(LabError):
        assert read_lab(LAB.encode()[:at] + noise + LAB.encode()[at:]).steps


def test_the_example_in_the_docs_is_a_lab():
    page = (Path(__file__).parents[3] / "docs" / "writing-labs.md").read_text(encoding="utf-8")
    assert len(read_lab(page.split("````")[1].removeprefix("markdown")).steps) == 3
