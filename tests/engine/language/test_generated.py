"""Whatever the table of forms can say, and whatever a slip makes of a text, is played or refused by line.

PLAYTEST_LAB_FUZZ=20 runs twenty times as many.
"""

import os
import random
from pathlib import Path

import numpy as np
import pytest

from playtest_engine import language
from playtest_engine.language.game import rulebook_game
from playtest_engine.language.machine.compiled import PLAIN
from playtest_engine.language.problems import RulebookError
from playtest_engine.language.text.reader import print_sentences, read
from playtest_engine.match_loop import measured
from playtest_engine.rows import FIRST_COUNTER
from tests.engine.language.generated import DEFINITIONS, damaged, sentence
from tests.engine.language.sandbox import sandbox

SEEDS = range(4 * int(os.environ.get("PLAYTEST_LAB_FUZZ", "1")))
TEMPLATES = sorted((Path(language.__file__).parent / "templates").glob("*.rules"))


def shapes(text):
    return [(each.label, each.node.shape() if each.node else each.text) for each in read(text).sentences]


def played_or_refused(text):
    """Whether it played."""
    try:
        game = rulebook_game(text)
    except RulebookError as error:
        assert error.problems
        assert all(1 <= each.line <= text.count("\n") + 1 and each.text for each in error.problems)
        return False
    assert shapes(print_sentences(game.parsed.sections)) == shapes(text)
    settings = {name: option.default for name, option in game.options.items()}
    settings[f"max_{game.about.unit}s"] = 6
    bots = game.lineup(settings)
    compiled, _ = game.play_out(settings, bots, 1, 0, 2, False)
    if not compiled[:, FIRST_COUNTER + game.counter_names.index("gap_endless")].any():
        np.testing.assert_array_equal(game.play_out(settings, bots, 1, 0, 2, False, PLAIN)[0], compiled)
        match = game.start(settings, 1)
        np.testing.assert_array_equal(np.float32(measured(match, bots)), compiled[0, :FIRST_COUNTER])
        assert match.view(0) is not None and all(event.text for event in match.take_events())
        game.play_out(settings, game.lineup(settings, ["search:budget=3"]), 1, 0, 1, False)
    assert game.rulebook(settings)
    return True


@pytest.mark.parametrize("seed", SEEDS)
def test_made_up_sentences_print_back_and_play_alike_or_are_refused(seed):
    luck, played = random.Random(seed), 0
    for _ in range(40):
        place = luck.choice(["turn", "turn", "at once", "rule"])
        made = sentence("rule" if place == "rule" else "sentence", luck)
        turn = {"turn": made, "at once": f"Everyone at once:\n  {made}"}.get(place, "")
        text = sandbox(turn=turn, rules=DEFINITIONS + made * (place == "rule"))
        try:
            played += played_or_refused(text)
        except Exception as error:
            error.add_note(f"{place}: {made}")
            raise
    assert played >= 4


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_template_is_played_or_refused(seed):
    luck = random.Random(seed)
    texts = [damaged(luck.choice(TEMPLATES).read_text(encoding="utf-8"), luck) for _ in range(15)]
    outcomes = [played_or_refused(text) for text in texts]
    assert outcomes.count(False) >= 5
