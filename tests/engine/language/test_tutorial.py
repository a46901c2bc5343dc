"""The tutorial's game does what the page says, step by step."""

import re
from pathlib import Path

import pytest

from playtest_engine.language.game import rulebook_game
from playtest_engine.language.text.reader import read
from playtest_engine.rows import FIRST_COUNTER, Column
from tests.engine.language.sandbox import sandbox

PAGE = (Path(__file__).parents[3] / "docs" / "rulebooks.md").read_text(encoding="utf-8")
BLOCKS = [text for kind, text in re.findall(r"```(\w*)\n(.*?)```", PAGE, re.DOTALL) if not kind]


def played(steps, bots=None):
    game = rulebook_game("\n".join(BLOCKS[:steps]))
    settings = game.settings()
    rows = game.simulate(settings, game.lineup(settings, bots), 1, 0, 500, True)
    counts = dict(zip(game.counter_names, rows[:, FIRST_COUNTER:].sum(axis=0), strict=True))
    return game, rows, {gap.what for name, gap in game.gaps.items() if counts[name]}


def test_the_first_text_has_one_gap_and_the_next_line_closes_it():
    assert played(1)[2] == {"there was no card left to draw"}
    _, rows, gaps = played(2)
    assert not gaps and rows[:, Column.FINISHED].all()


def test_the_finished_game_has_its_bot_its_switch_and_its_rule_in_words():
    game, _, gaps = played(len(BLOCKS), ["careful"])
    assert not gaps
    assert game.settings()["shark_tax"] == "yes"
    assert game.worded_rules(game.settings()) == ["Hold your breath while you dive."]


@pytest.mark.parametrize(
    "sentence",
    [each for each in re.findall(r"`([^`]+\.)`", PAGE.split("## How to say it")[1]) if "trump" not in each],
)
def test_each_way_to_say_it_can_be_read(sentence):
    texts = [sandbox(**{place: sentence}) for place in ("turn", "rules", "pieces")]
    assert any(not read(text).problems for text in texts)
