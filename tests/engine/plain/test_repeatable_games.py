"""One seed gives the same games in every process, or the check names the cause."""

from pathlib import Path

import pytest

import playtest_lab as lab
from playtest_engine.conformance import check_game
from playtest_engine.errors import LabError
from playtest_engine.plain import described
from playtest_engine.plain.loader import run_file
from playtest_lab.cli import run

MISTAKES = Path(__file__).with_name("mistakes")
GEMS = 'list({"ruby", "opal", "jade", "onyx", "pearl"})'
CLASS, DIE, HANDS = "\n\nclass ", "random.randint(1, 6)", "[[]] * self.players"


@pytest.fixture
def checked(tmp_path):
    def check(name, *pairs):
        source = (MISTAKES / f"{name}.py").read_text(encoding="utf-8")
        for old, new in pairs:
            assert old in source
            source = source.replace(old, new, 1)
        (path := tmp_path / "mine.py").write_text(source, encoding="utf-8")
        return check_game(run_file(path), examples=1, cap=4)

    return check


def test_a_set_that_orders_the_game_is_named(checked):
    with pytest.raises(LabError, match=r"the set on line 12\..*sorted"):
        checked("deck_from_set")
    with pytest.raises(LabError, match="the set on line 3"):
        checked("deck_from_set", (GEMS, "GEMS"), (CLASS, f"\nGEMS = {GEMS}\nclass "))


def test_a_sorted_set_passes(checked):
    assert not checked("deck_from_set", ("list(", "sorted(")).notes


def test_commands_play_the_same_games_even_with_a_set(capsys):
    printed = set()
    for _ in range(3):
        run(["simulate", str(MISTAKES / "deck_from_set.py"), "--games", "60", "--bots", "random", "--json"])
        printed.add(capsys.readouterr().out)
    assert len(printed) == 1 and "seat" in printed.pop()


@pytest.mark.parametrize(
    "pairs",
    [
        [],
        [("import random", "from random import randint as d"), (DIE, "d(1, 6)")],
        [("import random", "import numpy as np"), (DIE, "int(np.random.randint(1, 7))")],
        [(DIE, "die_roll()"), (CLASS, f"\ndef die_roll(): return {DIE}\nclass ")],
        [(DIE, "random.Random().randint(1, 6)")],
    ],
)
def test_luck_from_the_random_module_is_named(checked, pairs):
    with pytest.raises(LabError, match=r"(?s)(?=.*random module)(?=.*self\.roll)"):
        checked("random_module", *pairs)


def test_a_generator_seeded_by_the_game_passes(checked):
    assert checked("random_module", (DIE, "random.Random(self.roll(10**6)).randint(1, 6)")).games


def test_a_simulation_says_when_its_seed_fixes_nothing():
    result = lab.simulate(MISTAKES / "random_module.py", games=30, bots="random", progress=False)
    assert "the random module on line 21" in result.summary()["not_repeatable"]
    assert "The seed does not fix this game" in repr(result)


@pytest.mark.parametrize("hands", [HANDS, "dict.fromkeys(self.seats, [])", "[[] for _ in 'a'] * 3"])
def test_seats_that_share_one_list_fail(checked, hands):
    with pytest.raises(LabError, match=r"share one list in self\.hands.*self\.per_seat\(\[\]\)"):
        checked("shared_hand", (HANDS, hands))


def test_sharing_that_does_no_harm_is_only_noted(checked):
    notes = checked(
        "shared_hand", (".append(self.deck.pop())", " = [*self.hands[seat], self.deck.pop()]")
    ).notes
    assert "share one list" in notes[0]
    assert not checked("shared_hand", (HANDS, "self.per_seat([])")).notes


def test_a_notebook_gives_up_on_a_file_that_never_loads(tmp_path, monkeypatch):
    (path := tmp_path / "stuck.py").write_text("while True: pass")
    monkeypatch.setattr(described, "SECONDS_TO_LOAD", 1)
    with pytest.raises(LabError, match=r"stuck\.py did not answer"):
        lab.simulate(path)
