import random
import re

import pytest

from playtest_engine.language.editing.merge import END, FIRST, SECOND, count_conflicts, merge
from playtest_engine.language.files import template_ref
from playtest_engine.language.game import rulebook_game

PIG = template_ref("pig").source
HOLD = """      "Hold":
        Add your pot to your score.
        Set your pot to 0.
        End your turn.
"""


def edited(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return text


@pytest.mark.parametrize(
    ("base", "mine", "theirs"),
    [
        (PIG, ("Roll the die.", "Roll the die twice."), ("shows 1", "shows 6")),
        (PIG, ("shows 1", "shows 6"), ("    Roll the die.\n", "")),
        (
            PIG,
            ("    If the die shows 1", "    Add 1 to your pot.\n    If the die shows 2"),
            ("Roll the", "Throw the"),
        ),
        (PIG, ("  A die.\n", "  A die.\n  A standard deck.\n"), ("starting at 0", "starting at 1")),
        ("Each turn:\n  Draw 1 card. Play a card.\n", ("1 card", "2 cards"), ("Play", "Discard")),
        ("Each turn:\n  Draw 1 card.\n", ("1 card", "2 cards"), ("  Draw", "    Draw")),
        ("A grid drawn as:\n  . . . x\n  . . . .\n", (". . . x", "W . . x"), (" x\n", " F\n")),
    ],
    ids=["neighbors", "removal", "added beside", "added above", "one line", "nested", "painted row"],
)
def test_changes_to_different_sentences_both_hold(base, mine, theirs):
    a, b = edited(base, mine), edited(base, theirs)
    assert merge(base, a, b) == merge(base, b, a) == edited(base, mine, theirs)


def test_both_wordings_of_one_sentence_stay_and_the_text_still_reads():
    mine, theirs = (edited(PIG, ("Set your pot to 0", f"Set your pot to {n}")) for n in (1, 2))
    both = "\n      ".join([FIRST, "Set your pot to 2.", SECOND, "Set your pot to 1.", END])
    merged = merge(PIG, mine, theirs)
    assert merged == edited(PIG, ("Set your pot to 0.", both))
    assert (count_conflicts(merged), count_conflicts(PIG)) == (1, 0)
    assert rulebook_game(merged).about.title == "Pig"


def test_typing_on_inside_a_conflict_makes_no_second_one():
    one, two, three = (edited(PIG, ("is 100", f"is {n}")) for n in (50, 60, 65))
    assert merge(two, three, merge(PIG, two, one)) == merge(PIG, three, one)


@pytest.mark.parametrize(
    "change",
    [
        ("Add your pot to your score.", "Add 5 to your score."),
        (HOLD, HOLD + "        Add 5 to your score.\n"),
    ],
)
def test_work_inside_a_block_that_the_other_removed_is_a_conflict(change):
    for texts in (
        [edited(PIG, change), edited(PIG, (HOLD, ""))],
        [edited(PIG, (HOLD, "")), edited(PIG, change)],
    ):
        merged = merge(PIG, *texts)
        assert merged.index(FIRST) < merged.index('"Hold":') < merged.index("Add 5") < merged.index(END)


def test_rules_added_at_one_place_both_stay_whole():
    a, b = (f'\nHouse rule "{name}":\n  When the die shows 3, end your turn.\n' for name in "AB")
    assert merge(PIG, PIG + a, PIG + b) == PIG + b + a
    assert merge(PIG, PIG + a, PIG + a) == PIG + a
    a, b = (f"\nSettings:\n  The {name} is 3.\n" for name in ("cost", "prize"))
    assert merge(PIG, PIG + a, PIG + b) == PIG + b + "  The cost is 3.\n"


def test_no_sentence_that_anyone_wrote_is_ever_lost():
    chance, base = random.Random(1), template_ref("go-fish").source
    for _ in range(300):
        texts = []
        for who in "ab":
            lines, start = base.split("\n"), chance.randrange(2) * 20
            for n in range(chance.randint(1, 5)):
                at = start + chance.randrange(12)
                new = [f"  Sentence {who}{n}.", f"{lines[at].rstrip('.:')} {who}{n}."]
                lines[at : at + chance.randrange(3)] = chance.sample(new, chance.randrange(3))
            texts.append("\n".join(lines))
        merged = merge(base, *texts)
        mine, theirs, old = (set(map(str.strip, text.split("\n"))) for text in (*texts, base))
        for line in (mine | theirs) - old | {line for line in mine & theirs if base.count(line) == 1}:
            assert all(part in merged for part in line.split(". ")), (line, merged)


STEPS = "Each turn:\n  Draw.\n  Roll.\n  Play.\n  Score.\n\nWhen you win:\n  Cheer.\n"
DRAW_LAST = edited(STEPS, ("  Draw.\n", ""), ("Score.\n", "Score.\n  Draw.\n"))


def choosing(merged, first):
    start, middle, end = map(re.escape, (FIRST, SECOND, END))
    return re.sub(rf"(?s) *{start}\n(.*?) *{middle}\n(.*?) *{end}\n", r"\1" if first else r"\2", merged)


def test_a_line_added_to_a_block_does_not_go_into_the_rule_added_after_it():
    line, rule = "  Bow.\n", "\nWhen you lose:\n  Cry.\n"
    for texts in ([STEPS + line, STEPS + rule], [STEPS + rule, STEPS + line]):
        assert merge(STEPS, *texts) == STEPS + line + rule


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (STEPS + "  Bow.\n", edited(STEPS, ("When", "# off: When"), ("Cheer", "# off: Cheer"))),
        (
            edited(STEPS, ("  Roll.\n  Play.", "  If you can:\n    Roll.\n    Play.")),
            edited(STEPS, ("Roll.\n", "Roll.\n  Pay.\n")),
        ),
        (DRAW_LAST, edited(STEPS, ("  Draw.\n", ""))),
        (DRAW_LAST, edited(STEPS, ("Draw.", "Draw 2."))),
        (DRAW_LAST, edited(STEPS, ("  Draw.\n", ""), ("Play.\n", "Play.\n  Draw.\n"))),
    ],
    ids=["added to what is off", "added among nested", "moved, deleted", "moved, reworded", "moved twice"],
)
def test_where_a_line_would_change_blocks_or_come_twice_each_wording_is_what_one_person_wrote(one, other):
    for mine, theirs in ([one, other], [other, one]):
        merged = merge(STEPS, mine, theirs)
        assert (choosing(merged, True), choosing(merged, False)) == (theirs, mine)


def test_a_move_and_a_change_to_another_line_both_hold():
    change = ("Play.", "Play twice.")
    assert merge(STEPS, DRAW_LAST, edited(STEPS, change)) == edited(DRAW_LAST, change)
