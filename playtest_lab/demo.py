"""The sample class of `serve --demo`. Its people and their words are made up; its games are really played."""

import secrets
from dataclasses import dataclass
from datetime import time, timedelta

from sqlalchemy import select, update

from playtest_engine.experiments.forecasts import Forecast
from playtest_lab.classroom import journal, membership, people, tables, teaching
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.predictions import Prediction
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.journal import Journal
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.schema.teaching import Answer, Visit
from playtest_lab.classroom.sheets.students import Student
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching import clock
from playtest_lab.demo_game import compare, make_own_game
from playtest_lab.reports.hand_ins import hand_in_report

LAB = "1-first-prototype-to-latest"
NEXT_LAB = "5-make-your-own-game"
STAGES = ("joined", "read", "played", "logged", "patched", "tested", "handed in")
GROUPS = {
    "Badgers": ("handed in", "Ada", "Bo", "Cleo"),
    "Cranes": ("handed in", "Dev", "Eli", "Fen"),
    "Foxes": ("tested", "Gus", "Hana", "Ivo"),
    "Herons": ("patched", "Jo", "Kai", "Lena"),
    "Otters": ("logged", "Mo", "Nia"),
    "Voles": ("played", "Omar", "Pia", "Quin"),
    "Wrens": ("joined", "Rui", "Sol"),
}
BUGS = [
    ("Sorting twelve cards took longer than playing them.", "To see my options at a glance.", "pacing"),
    ("The order changed every round, and we kept asking whose turn it was.", "To know.", "unclear rule"),
    ("The lowest card loses nothing, so I threw mine without thinking.", "A risk in playing low.", "balance"),
]


@dataclass(frozen=True)
class _Patch:
    title: str
    bug: int
    """Its place in `BUGS`."""
    options: dict[str, object]
    reason: str
    forecast: Forecast
    sentence: str = ""


def _shorter(rounds: int) -> Forecast:
    return Forecast(metric="length", direction="down", size=rounds, unit="round")


_A_ROUND_LONGER = Forecast(metric="length", direction="up", size=1, unit="round")
_FEWER_TIES = Forecast(metric="ties", direction="down", size=2)
_SEVEN = _Patch("Deal seven cards", 0, {"hand_size": 7}, "There are fewer cards to get rid of.", _shorter(3))
_AT_ONCE = _Patch(
    "Everyone plays at once",
    1,
    {"reveal": "together"},
    "Nobody waits for a turn.",
    Forecast(metric="waiting", direction="down", size=2),
)
PATCHES = {
    "Badgers": [
        _SEVEN,
        _AT_ONCE,
        _Patch(
            "Low card draws, high card breaks ties",
            2,
            {"loser_draws": 1, "tie": "highest_card"},
            "The high card settles a shared win.",
            _FEWER_TIES,
        ),
    ],
    "Cranes": [
        _Patch("The winner drops three", 0, {"winner_drops": 3}, "Big hands shrink faster.", _shorter(3)),
        _Patch("The high card breaks ties", 2, {"tie": "highest_card"}, "Low cards lose a tie.", _FEWER_TIES),
    ],
    "Foxes": [
        _Patch("Deal five cards", 0, {"hand_size": 5}, "A small hand is quick to read.", _shorter(5)),
        _AT_ONCE,
    ],
    "Herons": [
        _Patch("Deal eight cards", 0, {"hand_size": 8}, "Four fewer cards to play.", _shorter(3)),
        _Patch(
            "Twos bite back",
            2,
            {},
            "A low card now slows someone else down.",
            _A_ROUND_LONGER,
            "When a player plays a 2, the next player draws 2 cards.",
        ),
    ],
}
INVENTED = {
    "Badgers": _Patch(
        "Queens are greedy",
        2,
        {},
        "A Queen makes someone else wait for their win.",
        _A_ROUND_LONGER,
        "When a player plays a Queen, the next player draws 2 cards.",
    ),
    "Cranes": _Patch(
        "Kings cost a card",
        2,
        {},
        "The best card now has a price.",
        _A_ROUND_LONGER,
        "When a player plays a King, they draw 1 card.",
    ),
}
"""Those who finish the lab try these after checking its targets, and take them back."""
NOTES = {
    "Badgers": "Shorter, and with one winner.",
    "Cranes": "We kept the big hand, and made winning a round worth more.",
    "Foxes": "A very short game. Is there still enough to decide?",
    "Herons": "We invented a rule for the twos. Is it fun, or only mean?",
}
ROADS = {
    "Badgers": "We and the designers both cut the hand to seven. They kept shared wins and we did not. "
    "Theirs suits a family table; ours suits players who want a winner, and makes a high card worth saving.",
    "Cranes": "The designers made the hand smaller. We kept twelve cards and let the winner of a round drop "
    "more. Their game is quicker to start, and in ours each round matters more.",
}
REFLECTIONS = {
    "Badgers": [
        "I expected playing at once to shorten the game. It changed the waiting, not the rounds.",
        "I wrote most of the predictions. I had not seen that a smaller hand makes shared wins more common.",
    ],
    "Cranes": [
        "Our first patch made the game shorter, but sorting twelve cards is still slow.",
        "I thought that ties were rare until we counted them.",
    ],
}


@dataclass(frozen=True)
class _Group:
    name: str
    store: Store
    assignment_id: str
    members: list[Actor]
    stage: str

    def reached(self, stage: str) -> bool:
        return STAGES.index(self.stage) >= STAGES.index(stage)

    def member(self, turn: int) -> Actor:
        return self.members[turn % len(self.members)]


def fill_demo(store: Store) -> None:
    key = membership.new_instructor_key(store) or ""
    teacher = membership.use_instructor_key(
        store, people.Browser(), key, "Sample Instructor", secrets.token_urlsafe()
    )
    course = people.create_class(store, teacher, "Game Design (sample class)")
    teacher = people.actor_by_id(store, teacher.person_id)
    today = clock.local_time(now(), course.time_zone)
    due = today.combine(today + timedelta(days=2), time(23, 59))
    later = teaching.Terms(opens=due + timedelta(minutes=1), due=due + timedelta(days=7))
    teaching.assign(store, teacher, course.id, NEXT_LAB, later)
    assignment_id = teaching.assign(store, teacher, course.id, LAB, teaching.Terms(due=due))

    groups = {
        name: _Group(name, store, assignment_id, members, GROUPS[name][0])
        for name, members in _enrol(store, teacher, course).items()
    }
    # First, so that the lab's journal is the one that this group changed last.
    make_own_game(store, groups["Foxes"].members, groups["Badgers"].member(0))
    for seed, group in enumerate(groups.values(), 1):
        _work(group, seed)
    _grade(groups["Badgers"], teacher)
    _set_the_scene(groups)


def sample_students_here(store: Store) -> set[str]:
    """Nobody real is behind these names, so those who were made as present stay for the whole visit."""
    with store.reading() as db:
        return set(
            db.scalars(select(Person.id).where(Person.role == "student", Person.last_seen.is_not(None)))
        )


def _enrol(store: Store, teacher: Actor, course: people.ClassInfo) -> dict[str, list[Actor]]:
    names = [(f"{name} Sample", group) for group, (_, *members) in GROUPS.items() for name in members]
    roster = [
        Student(name, f"S{100 + n}", f"s{100 + n}@example.edu", group)
        for n, (name, group) in enumerate(names)
    ]
    membership.import_roster(store, teacher, course.id, roster)
    found: dict[str, list[Actor]] = {name: [] for name in GROUPS}
    for student in roster:
        membership.note_joining_screen(store, teacher, course.id)
        joined = membership.join_class(store, people.Browser(), course.code, identifier=student.id or "")
        assert isinstance(joined, membership.Joined)
        found[student.group or ""].append(joined.actor)
    return found


def _work(group: _Group, seed: int) -> None:
    store, first, lab_id = group.store, group.member(0), group.assignment_id
    if not group.reached("read"):
        return
    teaching.note_arrival(store, first, lab_id)
    teaching.mark_read(store, first, lab_id, "rules")
    start = teaching.version_for_step(store, first, lab_id, "play-first")
    table_id = _play(group, start, seed, {"clarity": 2, "fun": 2, "fairness": 3, "pace": 2})
    bugs = []
    for n, (happened, expected, kind) in enumerate(BUGS if group.reached("logged") else BUGS[:1]):
        moment = {"kind": "moment", "table_id": table_id, "move": 3 + 4 * n}
        # The demo's student view is the busiest student's, and a group in mid-lab has most to show.
        author = first if group.stage == "tested" else group.member(n)
        bugs.append(journal.log_bug(store, author, start.id, happened, expected, kind, evidence=[moment]))
    if group.reached("patched"):
        _patch(group, start, bugs, seed)


def _play(group: _Group, version: journal.RulesVersion, seed: int, ratings: dict[str, int]) -> str:
    table_id = tables.play_out(group.store, group.members, version.id, seed)
    for n, member in enumerate(group.members):
        journal.answer_survey(
            group.store, member, table_id, {name: value + n % 2 for name, value in ratings.items()}
        )
    return table_id


def _patch(group: _Group, version: journal.RulesVersion, bugs: list[str], seed: int) -> None:
    store, finishing = group.store, group.reached("handed in")
    # On a first start the rules are still to be compiled, and the demo should not wait for that.
    with_bots = group.reached("tested") and tables.playable(version).is_ready()
    for n, each in enumerate(PATCHES[group.name]):
        author = group.member(n + 1) if finishing else group.member(0)
        patch, answered = _add(store, author, version, each, bugs), [bugs[each.bug]]
        reason = compare(store, author, version, patch, "planner") if with_bots else ""
        if finishing:
            verdict = {
                "verdict": "keep",
                "reason": f"It played better. {reason}".strip(),
                "fixed_bug_ids": answered,
            }
            journal.edit_entry(store, author, patch.entry_id, verdict)
        version = patch.version
    journal.publish(store, group.member(0), version.id, NOTES[group.name])
    if finishing:
        if with_bots:
            teaching.check_targets(store, group.member(0), group.assignment_id, "brief", version.id).wait()
        tried = _add(store, group.member(0), version, INVENTED[group.name], bugs)
        taken_back = {"verdict": "revert", "reason": "We tried it with real cards, and it felt mean."}
        journal.edit_entry(store, group.member(0), tried.entry_id, taken_back)
        _play(group, version, seed, {"clarity": 4, "fun": 3, "fairness": 4, "pace": 4})
        _hand_in(group)


def _add(
    store: Store, author: Actor, version: journal.RulesVersion, patch: _Patch, bugs: list[str]
) -> journal.NewPatch:
    rule = f'House rule "{patch.title}":\n  {patch.sentence}\n'
    text = f"{journal.rulebook_text(version)}\n{rule}" if patch.sentence else None
    prediction = Prediction(patch.reason, patch.forecast)
    return journal.add_patch(
        store, author, version.id, patch.options, prediction, [bugs[patch.bug]], patch.title, text=text
    )


def _hand_in(group: _Group) -> None:
    store, first, lab_id = group.store, group.member(0), group.assignment_id
    teaching.mark_read(store, first, lab_id, "example")
    teaching.answer(store, group.member(1), lab_id, "roads", ROADS[group.name])
    hand_in_report(store, first, lab_id)
    for member, text in zip(group.members, REFLECTIONS[group.name], strict=False):
        teaching.reflect(store, member, lab_id, text)


def _grade(group: _Group, teacher: Actor) -> None:
    marks = {
        "bugs": (6.0, "Each one can be found again in the replay."),
        "patches": (4.0, "The third patch changes two things at once."),
        "evidence": (5.0, ""),
        "reflection": (3.0, ""),
    }
    missing = {group.member(2).person_id: (-1.0, "No reflection.")}
    comment, group_id = "A clear account of a real improvement.", group.member(0).group_id
    teaching.save_grade(group.store, teacher, group.assignment_id, group_id, marks, comment, missing, 1)


def _set_the_scene(groups: dict[str, _Group]) -> None:
    """One group calls for help, one is at a table, one is stuck, and one is away."""
    herons, voles, otters = groups["Herons"], groups["Voles"], groups["Otters"]
    store, lab_id, stuck = herons.store, herons.assignment_id, otters.member(0)
    teaching.ask_for_help(store, herons.member(1), lab_id, "What does the range in brackets mean?")
    start = teaching.version_for_step(store, voles.member(0), lab_id, "play-first")
    tables.open_table(store, voles.member(0), start.id)
    earlier, away = now() - timedelta(minutes=14), groups["Wrens"].member(0).group_id
    with store.writing() as db:
        db.execute(update(Group).filter_by(id=stuck.group_id).values(created_at=earlier))
        db.execute(update(Journal).filter_by(group_id=stuck.group_id).values(changed_at=earlier))
        db.execute(update(Answer).filter_by(group_id=stuck.group_id).values(created_at=earlier))
        db.execute(update(Visit).filter_by(person_id=stuck.person_id).values(arrived_at=earlier))
        db.execute(update(Person).filter_by(role="student").values(last_seen=now()))
        db.execute(update(Person).filter_by(group_id=away).values(last_seen=None))
