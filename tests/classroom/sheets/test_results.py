from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtest_engine.errors import LabError
from playtest_lab.classroom.sheets.results import GameResult, read_results
from tests.classroom.sheets.samples import SEEDED, damaged, workbook

CLEAN = """\
Date,Players,Rounds,Minutes,Winner,Finished,Score,Notes
2026-09-14,4,12,18.5,2,yes,1250.5,"Zoë hoarded, again"
2026-09-03,3,7,9.125,1+3,no,-4,
"""
GAMES = [
    GameResult(12, 18.5, 4, (2,), True, 1250.5, "Zoë hoarded, again", date(2026, 9, 14)),
    GameResult(7, 9.125, 3, (1, 3), False, -4, "", date(2026, 9, 3)),
]
EUROPEAN = """\
Unser Spiel;;;

Datum;Spieler;Runden;Dauer;Gewinner;Beendet;Punkte;Notizen
14/09/2026;4;12;18,5;2;ja;1.250,5;Zoë hoarded, again
;;;;;;;
03/09/2026;3;7;9,125;1,3;nein;-4;
Summe;;19;;;;;
"""


def test_files_as_people_save_them_read_like_a_clean_one():
    assert read_results(CLEAN).games == GAMES
    results = read_results(EUROPEAN.encode("cp1252"))
    assert results.games == GAMES
    assert [(row.row, row.reason) for row in results.skipped] == [(1, "above the header"), (7, "a total")]


def test_a_workbooks_numbers_are_never_in_doubt():
    rows = [["Date", "Time", "Score", "Finished"], [date(2026, 1, 2), timedelta(minutes=90), 1.125, False]]
    game = GameResult(minutes=90, score=1.125, finished=False, played_on=date(2026, 1, 2))
    assert read_results(workbook(rows)).games == [game]


def test_minutes_and_seconds_that_a_spreadsheet_took_for_hours_are_not_hours():
    def typed(span, shown):
        def prepare(book):
            book.active["A2"].number_format = shown

        return workbook([["Minutes"], [span]], prepare)

    assert read_results(typed(timedelta(hours=12, minutes=30), "h:mm")).games[0].minutes == 12.5
    with pytest.raises(LabError, match=r"25:30:00.*hours or minutes"):
        read_results(typed(timedelta(hours=25, minutes=30), "[h]:mm:ss"))


@pytest.mark.parametrize(
    ("title", "cell", "field", "value"),
    [
        ("Minutes", "1:30", "minutes", 1.5),
        ("Duration (h:mm)", "1:30", "minutes", 90),
        ("Duration (seconds)", "90", "minutes", 1.5),
        ("Length (minutes)", "20", "minutes", 20),
        ("Time", "1h 5 min", "minutes", 65),
        ("Time (mm:ss)", "25:30:00", "minutes", 25.5),
        ("Time", "1:30:00", "minutes", 90),
        ("# of players", "4", "players", 4),
        ("Time", "45s", "minutes", 0.75),
        ("Score", "−1 200", "score", -1200),
        ("Score", "n/a", "score", None),
        ("Winner", "Seat 3 and P1", "winners", (1, 3)),
        ("Winner", "2.0", "winners", (2,)),
        ("Winner", "nobody", "winners", ()),
        ("Winner", "abandoned", "finished", False),
        ("Date", "Sep 3, 2026", "played_on", date(2026, 9, 3)),
        ("Date", "3.9.26", "played_on", date(2026, 9, 3)),
        ("Date", "9/14/2026 10:15:00", "played_on", date(2026, 9, 14)),
    ],
)
def test_cells_as_people_type_them(title, cell, field, value):
    assert getattr(read_results(f"Rounds\t{title}\n5\t{cell}").games[0], field) == value


def test_a_winner_may_be_one_of_the_listed_players():
    assert read_results("Players;Winner\nAna, Bo, Cy;bo").games == [GameResult(players=3, winners=(2,))]


def test_an_empty_finished_cell_means_no_only_among_ticks():
    assert [game.finished for game in read_results("Rounds,Finished\n1,x\n2,").games] == [True, False]
    results = read_results("Rounds,Finished\n1,yes\n2,")
    assert results.games[1].finished and "count as finished" in results.warnings[0]


def test_doubts_are_settled_by_the_caller():
    text = "Score;Date\n1,250;01/02/2026"
    assert read_results(text, decimal=",", day_first=True).games[0].score == 1.25
    game = read_results(text, decimal=".", day_first=False).games[0]
    assert (game.score, game.played_on) == (1250, date(2026, 1, 2))


def test_columns_can_be_chosen_and_unused_ones_are_named():
    results = read_results("Laps,Mood\n4,good", {"length": 0}, header_row=1)
    assert (results.games, results.warnings) == ([GameResult(4)], ["These columns are not saved: Mood."])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Rounds;Score\n3;1\nmany;2", "Line 3, column “Rounds”: “many” is not a number"),
        ("Rounds;Score\n3;1,250", "decimal mark or a thousands mark"),
        ("Rounds;Date\n3;01/02/2026", "day or the month first"),
        ("Rounds;Date\n3;2026-02-30", "not a day"),
        ("Rounds;Time\n3;1:30", "hours or minutes"),
        ("Rounds\n-3", "less than zero"),
        ("Rounds\n3\ninf", "not a number"),
        ("Players,Winner\n3,4", "from 1 to 3"),
        ("Players,Winner\n3,tie", "1.3 for a tie"),
        ("Rounds,Minutes\n3,4,5", "more cells than the header"),
        ("Rounds\n", "no games"),
        ("Rounds\n" + "1\n" * 2001, "2,000 games"),
        ("a,b\n1,2", "No column"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_row_and_the_cause(text, cause):
    with pytest.raises(LabError, match=cause):
        read_results(text)


@SEEDED
@given(st.lists(st.integers(-(10**7), 10**7), min_size=1, max_size=5), st.booleans())
def test_numbers_read_back_in_either_convention(hundredths, comma):
    text = "\n".join(["Game;Score", *(f"1;{n / 100:,.2f}" for n in hundredths)])
    text = text.translate(str.maketrans(",.", ".,")) if comma else text
    assert [game.score for game in read_results(text).games] == [n / 100 for n in hundredths]


ONE_CELL = st.builds(
    "Rounds\t{}\n1\t{}".format,
    st.sampled_from(["Date", "Players", "Time", "Winner", "Finished", "Score"]),
    st.text() | st.text("0129.,:/-+ ehms²٣") | st.from_regex(r"\d{1,30} may \d{1,30}", fullmatch=True),
)


@SEEDED
@given(st.binary() | ONE_CELL | damaged([CLEAN.encode(), EUROPEAN.encode()]))
def test_anything_gives_sound_games_or_one_sentence(data):
    try:
        games = read_results(data).games
    except LabError as error:
        assert "\n" not in str(error)
    else:
        assert all((game.length or 0) >= 0 and (game.minutes or 0) >= 0 for game in games)
        assert all(1 <= seat <= (game.players or 100) for game in games for seat in game.winners)
