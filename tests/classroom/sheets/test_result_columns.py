"""A column is taken when its title and its values agree, and a row when it is a game."""

from datetime import date

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom.sheets.results import GameResult as Game
from playtest_lab.classroom.sheets.results import read_results, results_layout
from tests.classroom.sheets.samples import sample

DAY = date(2026, 9, 14)


@pytest.mark.parametrize(
    ("name", "games", "left_out"),
    [
        ("length_in_minutes", [Game(9, 20, winners=(1,)), Game(12, 25, winners=(2,))], []),
        ("summary_rows", [Game(12, 20), Game(10, 18)], [4, 5, 6, 7]),
        ("unused_checkbox_rows", [Game(12, winners=(1,)), Game(9, winners=(2,))], [4, 5, 6]),
        ("time_of_day", [Game(12, winners=(1,), played_on=DAY), Game(9, winners=(2,), played_on=DAY)], []),
        (
            "play_log_export",
            [Game(None, 45, 2, (1,), played_on=DAY), Game(None, 30, 2, (2,), played_on=date(2026, 9, 15))],
            [],
        ),
        ("form_questions", [Game(12, 20, 3, (2,), played_on=date(2026, 9, 10))], []),
        ("winner_names", [Game(12, None, 2, (1,)), Game(9, None, 2, (2,)), Game(20, None, 2, (1, 2))], []),
    ],
)
def test_sample_files(name, games, left_out):
    results = read_results(sample(f"results_{name}"))
    assert (results.games, [row.row for row in results.skipped]) == (games, left_out)


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Length (hours),Length (rounds)\n1.5,8", [Game(8, 90)]),
        ("Length\n20 min\n1h", [Game(minutes=20), Game(minutes=60)]),
        ("Length\n20 turns", [Game(20)]),
        ("Length,Minutes\n9,20", [Game(9, 20)]),
        ("Time (turns)\n9", [Game(9)]),
        ("How many turns did the game take?,How long did it last? (minutes)\n9,20", [Game(9, 20)]),
        (
            "How many people played?,Which seat won?,Did you finish the game?\n3,second,No",
            [Game(None, None, 3, (2,), False)],
        ),
        ("Start time,Time,Rounds\n14:30,0:20:30,9", [Game(9, 20.5)]),
        ("Winner\n1\nDraw", [Game(winners=(1,)), Game(winners=(1, 2))]),
        (
            "P1,P2,P3,Winner\nAna,Bo,,bo\nAna,Bo,Cy,Ana & Cy",
            [Game(None, None, 2, (2,)), Game(None, None, 3, (1, 3))],
        ),
        ("First player,Second player,Winner\nमीना,मोना,मोना", [Game(None, None, 2, (2,))]),
        (
            "Player 1,Player 2,Winner,Turns\nMax,Min,Max,9\nMax,Min,Min,9",
            [Game(9, None, 2, (1,)), Game(9, None, 2, (2,))],
        ),
        ("Game,Rounds,Minutes\n1,5,9\n2,5,9\n3,10,18", [Game(5, 9), Game(5, 9), Game(10, 18)]),
        ("Rounds,Finished\n9,yes\n4,no\n0,FALSE", [Game(9), Game(4, finished=False)]),
        ("Rounds,Finished,Note\n9,TRUE,\n,FALSE,\n,FALSE,bell", [Game(9), Game(finished=False, note="bell")]),
        ("Game,Players,Rounds,Finished\n1,2,9,TRUE\n2,2,,FALSE", [Game(9, players=2)]),
    ],
)
def test_other_sheets_of_those_kinds(text, games):
    assert read_results(text).games == games


@pytest.mark.parametrize(
    "text",
    [
        "Game,Rounds\n1,12\n2,9\nKeskiarvo,10.5\nSuurin,12",
        "Game,Rounds\nMax,12\n1,12\n2,9",
        "Game,Rounds\nA,12\nB,9\nMin,9\nMax,12\nSD,2.12",
        "Rounds,Score,\n12,1,\n9,3,\n12,3,Max\n10.5,2,Mean",
        "Rounds,Minutes\n12,20\n9,18\n21,38",
        "Rounds,Winner\n12,1\n9,2\n10.5,",
        "Date,Rounds\n2026-09-14,12\n2026-09-14,9\nLongest game,12\nShortest,9\nMedian,10.5",
        "Recorded by,Rounds\nAna,12\nMax,9",
        "Game,Rounds\n1,12\nRematch,9",
    ],
)
def test_rows_of_statistics_are_no_games_and_max_may_still_play(text):
    assert [game.length for game in read_results(text).games] == [12, 9]


@pytest.mark.parametrize(
    ("title", "cells"),
    [
        ("Length", ["45", "30"]),
        ("Time", ["14:30", "15:10"]),
        ("Time", ["2:30 PM", "3:10 PM"]),
        ("Time", ["2:30:12", "3:10:47"]),
        ("Time", ["1430", "1510"]),
        ("Duration", ["14:30:12", "15:10:47"]),
        ("Turns", ["20 min", "25 min"]),
        ("Turns skipped", ["2", "0"]),
        ("Winner", ["Mira", "Owen"]),
        ("Completed", ["2026-09-14 10:00", "2026-09-14 11:00"]),
    ],
)
def test_where_title_and_values_do_not_agree_a_person_is_asked(title, cells):
    text = "\n".join([f"Score,{title}", *(f"7,{cell}" for cell in cells)])
    results = read_results(text)
    assert results.games == [Game(score=7)] * 2 and f"“{title}”" in results.warnings[0]
    assert [each.column for each in results_layout(text).questions] == [1]


def test_an_answer_ends_the_question():
    with pytest.raises(LabError, match="turns or minutes"):
        read_results("Length\n45")
    results = read_results("Length\n45", {"minutes": 0})
    assert (results.games, results.warnings) == ([Game(minutes=45)], [])


def test_of_rounds_and_turns_the_games_own_unit_is_taken():
    assert [results_layout("Rounds,Turns\n3,12", unit=u).columns["length"] for u in ("round", "turn")] == [
        0,
        1,
    ]
