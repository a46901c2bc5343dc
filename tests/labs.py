"""A small lab with every kind of step, for the tests of teaching."""

from playtest_lab.classroom import journal, membership, people, teaching

LAB = """\
---
format: 1
title: A small lab
game: seven-up
preset: initial
minutes: 30
aims:
  - Find a flaw
rubric:
  - id: bugs
    name: Bugs
    points: 6
  - id: patches
    name: Patches
    points: 4
---

Welcome.

## Read

```step
id: rules
do: read
```

## Play

```step
id: play
do: play
```

Play it *once*.

## Bugs

```step
id: bugs
do: log bugs
count: 2
kinds: [pacing, balance]
```

## Patch

```step
id: patch
do: patch
decided: yes
```

## Simulate

```step
id: bots
do: simulate
tool: simulate
```

## Targets

```step
id: brief
do: meet targets
targets:
  - 4 to 7 rounds
bots: planner
games: 200
fixed: max_rounds
```

## Review

```step
id: review
do: review
publish: yes
```

## Why?

```step
id: why
do: answer
```

## Hand in

```step
id: hand-in
do: hand in
reflection: What surprised you?
```

## Instructor's notes

The secret is seven cards.
"""


def set_lab(store, room, text=LAB, **terms):
    lab_id = teaching.add_lab(store, room.instructor, text)
    return teaching.assign(store, room.instructor, room.class_id, lab_id, teaching.Terms(**terms))


def done(store, actor, assignment_id):
    steps = teaching.my_standing(store, actor, assignment_id).progress.steps
    return {state.step.id for state in steps if state.done}


def hand_in(store, actor, assignment_id, report=b"the report"):
    journal.version_for(store, actor, "seven-up")
    return teaching.hand_in(store, actor, assignment_id, lambda work: report)


def moved(store, room, actor, group_id):
    membership.move_students(store, room.instructor, [actor.person_id], group_id)
    return people.actor_by_id(store, actor.person_id)
