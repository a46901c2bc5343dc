"""Each is a small change to a working example, as a beginner would make it."""

from copy import deepcopy
from pathlib import Path

import pytest

from playtest_engine.conformance import check_game
from playtest_engine.conformance.watchdog import NeverReturned, watchdog
from playtest_engine.errors import LabError
from playtest_engine.game import PUBLIC
from playtest_engine.plain.loader import run_source

SOURCE = (Path(__file__).parents[3] / "examples" / "mule_pass.py").read_text(encoding="utf-8")
SETUP, SETTING, WIN = "self.dice = []", "show_moves = True", "self.win(seat)"


def changed(*pairs):
    source = SOURCE
    for old, new in pairs:
        assert old in source
        source = source.replace(old, new)
    return run_source(Path("mine.py"), source.encode())


def checked(*pairs):
    return check_game(changed(*pairs), examples=1, cap=4)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("sorted(self.dice)", "sorted(self.dize)", r"line \d+, in actions\(\).* Did you mean dice\?"),
        ("def start_turn", "def start_trun", r"Nothing uses start_trun. Did you mean start_turn\?"),
        (SETTING, "show_move = True", r"Did you mean show_moves\?"),
        ("{slide}", "{slid}", r"\{slid\}, which is no option. Did you mean slide\?"),
        (SETUP, "self.turn = 0", r"in setup\(\).*call self.next_turn_for"),
        (SETUP, "self.roll = self.roll()", r"in setup\(\): self.roll already has a meaning"),
        (SETUP, "self.rivals_at = []", "self.rivals_at already has a meaning"),
        (SETUP, "self.mules = self.per_seat(self.mules)", "self.mules is an option"),
        (SETTING, "turn = 0", "cannot define turn"),
        ("return moves", "moves", r"actions\(\).*Is a return missing\?\n"),
        ("return sum(", "sum(", r"standing\(\).*Is a return missing"),
        ("return moves", "return []", "Nobody ever has a move"),
        ("def play(self, ", "def play(", r"def play\(self, seat, action\)"),
        ("def setup", "def __init__", "not in __init__"),
        ("(lab.Prototype)", "", r"class MyGame\(lab.Prototype\)"),
        (SETUP, "self.dice = self.choice([])", "nothing to choose from"),
        (SETUP, "self.dice = []; self.mules_at[1] = 'camp'", "a space on a track is a whole number"),
        ("self.new_track(self.trail,", "self.new_track(201,", "from 1 to 200"),
        (WIN, "self.win(sat)", r"(?s)NameError.*\n  …\n"),
    ],
)
def test_the_message_names_the_mistake(old, new, words):
    with pytest.raises(LabError, match=words):
        checked((old, new))


@pytest.mark.parametrize(
    ("new", "note"),
    [("pass", "None of 8 games"), (f"self.dices = []; {WIN}", "Did you mean self.dice?")],
)
def test_what_may_be_meant_gets_a_note(new, note):
    assert note in repr(checked((WIN, new)))


def test_a_loop_that_search_meets_first_is_still_stopped():
    game = changed(("start, end = move", "while True: move += ()"), ("self.roll(), self.roll()", "1, 2"))
    with pytest.raises(NeverReturned, match=r"play\(\) never returned"), watchdog(game):
        game.start(game.settings(), 1).bot_move(0, game.bot("search"))


def test_everyday_words_are_free_for_a_games_own_state():
    words = ["count", "score", "length", "name", "round", "winner", "credit"]
    assert checked((SETUP, "; ".join([SETUP, *(f"self.{word} = 0" for word in words)]))).notes == ()


def test_a_list_on_the_class_belongs_to_one_game():
    game = changed((SETTING, "history = []"), (SETUP, "self.history.append(1)"))
    assert [game.start(game.settings(), 1).game.history for _ in range(2)] == [[1], [1]]


def test_print_shows_only_for_the_game_that_fails(capsys):
    checked((SETUP, f"{SETUP}; print('here')"))
    assert capsys.readouterr().err == ""
    with pytest.raises(LabError):
        checked((SETUP, f"{SETUP}; print('here')"), ("start, end = move", "1 / 0"))
    assert capsys.readouterr().err == "here\n"


def test_scores_may_be_a_dict_and_a_pawn_may_leave_the_track():
    game = changed((SETUP, f"{SETUP}; self.mules_at[1][0] = None; self.highest_wins({{0: 5, 1: 9, 2: 2}})"))
    match = game.start(game.settings(), 1)
    assert match.outcome().winners == (1,)
    assert match.view(PUBLIC)["mules_at"]["pawns"][1] == [0, 0]


def test_a_copy_shares_nothing_and_keeps_two_names_for_one_list():
    game = changed((SETUP, f"{SETUP}; self.mine = {{'mules': self.mules_at[0]}}"))
    real = game.start(game.settings(), 1).game
    twin = deepcopy(real)
    twin.mine["mules"][0] = 7
    assert (twin.mules_at[0], real.mules_at[0], twin.mules_at.last) == ([7, 0, 0], [0, 0, 0], 12)
    assert [twin.roll() for _ in range(9)] == [real.roll() for _ in range(9)]
