"""Each figure of docs/limits.md that input can reach: the figure is accepted, and one more is refused.

Limits of time and memory, and those too large to fill here, are tested with the code that they protect.
"""

import re
from functools import cached_property
from pathlib import Path

import pytest

from playtest_engine.catalog import find_game
from playtest_engine.errors import LabError
from playtest_engine.experiments import Variant, make_request
from playtest_lab.classroom import (
    comments,
    journal,
    membership,
    outlines,
    people,
    playtest_links,
    tables,
    teaching,
)
from playtest_lab.classroom.sheets.results import read_results
from playtest_lab.classroom.sheets.roster import read_roster
from playtest_lab.classroom.tables import Place, seats
from tests.labs import LAB, set_lab

PAGE = (Path(__file__).parents[1] / "docs" / "limits.md").read_text(encoding="utf-8")
SIZES, COUNTS = [], []


def stated(row, figure):
    lines = re.findall(rf"^\| {re.escape(row)}.*", PAGE, re.MULTILINE)
    return any(f"{figure:,}" in re.findall(r"\d+(?:,\d{3})*", line) for line in lines)


def limit(kind, row, figure):
    def register(attempt):
        kind.append(pytest.param(row, figure, attempt, id=attempt.__name__))
        return attempt

    return register


class Scene:
    """Each method with a limit tries something of size `n`, or adds thing number `n`."""

    def __init__(self, store, room):
        self.store, self.room = store, room
        self.ana, self.ida = (store, room.ana), (store, room.instructor)

    @cached_property
    def version(self):
        return journal.version_for(*self.ana, "seven-up")

    @cached_property
    def assignment(self):
        return set_lab(self.store, self.room)

    @cached_property
    def table(self):
        table_id = tables.open_table(*self.ana, self.version.id, [Place("person")] + [Place("open")] * 3)
        return tables.live_table(self.store, table_id)

    @cached_property
    def group_code(self):
        return membership.my_group(self.store, self.room.cy).code

    @limit(SIZES, "A typed name", 80)
    def student_name(self, n):
        membership.join_class(self.store, people.Browser(), self.room.code, "x" * n)

    @limit(SIZES, "A typed name", 80)
    def group_name(self, n):
        membership.rename_group(*self.ana, self.room.ana.group_id, "x" * n)

    @limit(SIZES, "A typed name", 80)
    def class_name(self, n):
        people.create_class(*self.ida, "x" * n)

    @limit(SIZES, "A passphrase", 200)
    def passphrase(self, n):
        key = membership.new_instructor_key(self.store)
        membership.use_instructor_key(self.store, people.Browser(), key, "Ida", "x" * n)

    @limit(COUNTS, "Students in a group", 12)
    def group_members(self, n):
        if n > 1:  # Cy is the first.
            browser = people.Browser()
            membership.join_class(self.store, browser, self.room.code, f"Student {n}")
            membership.join_group(self.store, people.recognise(self.store, browser.token), self.group_code)

    @limit(COUNTS, "Unfinished tables", 12)
    def open_tables(self, n):
        tables.open_table(*self.ana, self.version.id, [Place("person")] + [Place("open")] * 3)

    @limit(SIZES, "The timer", 600)
    def timer(self, n):
        tables.open_table(*self.ana, self.version.id, [Place("person")] + [Place("open")] * 3, timer=n)

    @limit(SIZES, "A name in pass and play", 30)
    def seat_name(self, n):
        places = [Place("person"), Place("person", label="x" * n), Place("open"), Place("open")]
        tables.open_table(*self.ana, self.version.id, places)

    @limit(SIZES, "Table talk", 200)
    def talk_length(self, n):
        seats.say(self.table, self.room.ana, "x" * n, str(n))

    @limit(COUNTS, "Table talk", 500)
    def talk_lines(self, n):
        seats.say(self.table, self.room.ana, "Hello", str(n))

    @limit(COUNTS, "Journals that", 50)
    def journals(self, n):
        journal.start_paper_prototype(*self.ana, f"Game {n}", "Roll a die.")

    @limit(SIZES, "A text field", 4_000)
    def bug_text(self, n):
        journal.log_bug(*self.ana, self.version.id, "x" * n)

    @limit(SIZES, "A title", 120)
    def title(self, n):
        journal.start_paper_prototype(*self.ana, "x" * n, "Roll a die.")

    @limit(SIZES, "A rules text", 30_000)
    def rules_length(self, n):
        journal.start_paper_prototype(*self.ana, "Game", "x" * n)

    @limit(SIZES, "A rules text", 1_000)
    def rules_lines(self, n):
        journal.start_paper_prototype(*self.ana, "Game", "\n".join(["Roll."] * n))

    @limit(SIZES, "Games", 100_000_000)
    def games(self, n):
        variants = [Variant("v1", find_game("seven-up").settings())]
        make_request(kind="simulate", game="seven-up", variants=variants, games=n)

    @limit(SIZES, "Versions compared", 40)
    def versions_compared(self, n):
        variants = [Variant(f"v{k}", find_game("seven-up").settings()) for k in range(n)]
        make_request(kind="compare", game="seven-up", variants=variants)

    @limit(SIZES, "A section's prose", 20_000)
    def prose(self, n):
        outlines.save_passage(*self.ana, self.version.journal_id, "goal", "x" * n, "")

    @limit(SIZES, "A lab file", 200)
    def lab_kilobytes(self, n):
        teaching.read_lab(LAB.ljust(n * 1000, "\n"))

    @limit(SIZES, "A lab file", 30)
    def lab_steps(self, n):
        steps = "".join(f"## Step {k}\n\n```step\nid: s{k}\ndo: read\n```\n\n" for k in range(n))
        teaching.read_lab(LAB.partition("## Read")[0] + steps)

    @limit(SIZES, "A lab file", 20)
    def lab_criteria(self, n):
        more = "".join(f"  - {{id: c{k}, name: C{k}, points: 1}}\n" for k in range(n - 2))
        teaching.read_lab(LAB.replace("rubric:\n", f"rubric:\n{more}"))

    @limit(COUNTS, "An instructor's own labs", 200)
    def own_labs(self, n):
        teaching.add_lab(*self.ida, LAB.replace("A small lab", f"Lab {n}"))

    @limit(COUNTS, "Assignments in a class", 100)
    def assignments(self, n):
        teaching.assign(*self.ida, self.room.class_id, teaching.add_lab(*self.ida, LAB))

    @limit(COUNTS, "Hand-ins", 20)
    def hand_ins(self, n):
        teaching.version_for_step(*self.ana, self.assignment, "play")
        teaching.hand_in(*self.ana, self.assignment, lambda _: f"Report {n}".encode())

    @limit(SIZES, "An answer", 8_000)
    def answer(self, n):
        teaching.answer(*self.ana, self.assignment, "why", "x" * n)

    @limit(SIZES, "A grading comment", 4_000)
    def grading_comment(self, n):
        teaching.save_grade(*self.ida, self.assignment, self.room.ana.group_id, {}, "x" * n)

    @limit(SIZES, "A request for help", 500)
    def help_request(self, n):
        teaching.ask_for_help(*self.ana, self.assignment, "x" * n)

    @limit(SIZES, "A comment", 2_000)
    def comment(self, n):
        topic = comments.Topic("section", "introduction")
        comments.add_comment(*self.ana, self.version.journal_id, topic, "x" * n)

    @limit(COUNTS, "Comments in a journal", 1_000)
    def comments_in_a_journal(self, n):
        self.comment(1)

    @cached_property
    def secret(self):
        return playtest_links.share_by_link(*self.ana, self.version.id)

    def visitor(self, browser):
        return self.store, playtest_links.admit_visitor(self.store, self.secret, str(browser))

    @limit(COUNTS, "Links in a journal", 20)
    def links(self, n):
        playtest_links.share_by_link(*self.ana, self.version.id)
        playtest_links.revoke_link(
            *self.ana, playtest_links.list_links(*self.ana, self.version.journal_id)[0].id
        )

    @limit(COUNTS, "Playtesters on a link", 60)
    def visitors(self, n):
        self.visitor(n)

    @limit(COUNTS, "Bugs and surveys through a link", 40)
    def bugs_of_a_visitor(self, n):
        journal.log_bug(*self.visitor(1), self.version.id, "Slow.")

    @limit(COUNTS, "Games through a link", 30)
    def games_of_a_visitor(self, n):
        tables.stop_table(*self.visitor(1), tables.open_table(*self.visitor(1), self.version.id))

    @limit(SIZES, "A sheet", 1_000)
    def sheet_columns(self, n):
        titles = ["Name", *(f"c{k}" for k in range(n - 1))]
        read_roster(f"{','.join(titles)}\nAna Lee{',1' * (n - 1)}\n".encode())

    @limit(SIZES, "A roster", 5_000)
    def roster_students(self, n):
        read_roster(("Name,ID\n" + "".join(f"Ana Lee,{k + 1}\n" for k in range(n))).encode())

    @limit(SIZES, "A roster", 200)
    def roster_name(self, n):
        read_roster(f"Name\n{'x' * n}\n".encode())

    @limit(SIZES, "Results", 2_000)
    def paper_games(self, n):
        read_results(("Players,Winner\n" + "4,1\n" * n).encode())


@pytest.mark.parametrize(("row", "figure", "attempt"), SIZES)
def test_the_stated_size_is_the_largest_accepted(store, room, row, figure, attempt):
    assert stated(row, figure)
    scene = Scene(store, room)
    attempt(scene, figure)
    with pytest.raises(LabError, match=f"{figure:,}"):
        attempt(scene, figure + 1)


@pytest.mark.parametrize(("row", "figure", "add"), COUNTS)
def test_the_stated_count_is_the_most_accepted(store, room, row, figure, add):
    assert stated(row, figure)
    scene = Scene(store, room)
    for number in range(1, figure + 1):
        add(scene, number)
    with pytest.raises(LabError, match=f"{figure:,}"):
        add(scene, figure + 1)
