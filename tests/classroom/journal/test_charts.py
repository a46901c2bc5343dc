import pytest
from scipy import stats

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.people_answers import welch_difference
from playtest_lab.classroom.sheets.results import GameResult


def test_lengths_of_two_versions_differ_by_welchs_interval(store, room, first, seen):
    old, new = [20, 24, 19, 30, 27], [11, 14, 12, 13]
    second = journal.add_patch(store, room.ana, first.id, {"hand_size": 7}, "x").version
    for version, lengths in ((first, old), (second, new)):
        journal.add_results(store, room.ana, version.id, [GameResult(each) for each in lengths])
    low, high = stats.ttest_ind(old, new, equal_var=False).confidence_interval()
    found = welch_difference(new, old)
    assert (found.low, found.high) == pytest.approx((low, high))
    expected = "Games went from 24.0 rounds in v1 (5 games) to 12.5 in v2 (4 games)."
    assert seen().results_exhibit.headline == expected


def test_ties_share_a_win_and_a_seat_counts_only_games_that_had_it(store, room, first, seen):
    games = [
        GameResult(players=2, winners=(1,)),
        GameResult(players=3, winners=(1, 3)),
        GameResult(players=3, finished=False),
        GameResult(length=5),
    ]
    journal.add_results(store, room.ana, first.id, games)
    length, winners = seen().results_exhibit.charts
    assert (length.kind, length.x) == ("dots", [5])
    counts = dict(zip(winners.x, winners.series[0].values, strict=True))
    assert counts == {"Seat 1": 1, "Seat 2": 0, "Seat 3": 0, "Tie": 1, "Unfinished": 1}
    assert seen().results_exhibit.grids[0].rows[0][-2:] == ["1 of 4", "1 of 4"]
    journal.add_results(store, room.ana, first.id, games * 4)
    charts = {chart.id: chart.series[0] for chart in seen().results_exhibit.charts}
    assert charts["seats"].values == [1.5 / 3, 0, 0.5 / 2]
    assert charts["endings"].values == [0.25, 0.25]
    assert charts["endings"].high[0] == pytest.approx(stats.binomtest(5, 20).proportion_ci().high)


def test_survey_means_are_by_version_with_intervals_cut_to_the_scale(store, room, first, seen):
    for ratings in ({"fun": 5, "pace": 2}, {"fun": 4}):
        journal.answer_paper_survey(store, room.ana, first.id, ratings)
    exhibit = seen().survey_exhibit
    dots = {each.name: each.values for each in exhibit.charts[0].series}
    assert dots == {"Fun": [0, 0, 0, 1, 1], "Pace": [0, 1, 0, 0, 0]}
    assert (
        exhibit.headline
        == "Players rate v1 highest for fun (4.5 of 5) and lowest for pace (2.0), in 2 answers."
    )
    for _ in range(18):
        journal.answer_paper_survey(store, room.ana, first.id, {"fun": 5})
    fun = next(each for each in seen().survey_exhibit.charts[0].series if each.name == "Fun")
    assert (fun.values, fun.high) == ([4.95], [5]) and 4.8 < fun.low[0] < 4.9


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (GameResult(players=2, winners=(3,)), "Game 2 was won by seat 3"),
        (GameResult(winners=(1,), finished=False), "Game 2 has a winner"),
        (GameResult(length=-1), "Game 2 cannot be saved"),
        (GameResult(score=float("nan")), "Game 2 cannot be saved"),
    ],
)
def test_one_impossible_game_saves_none(store, room, first, seen, game, cause):
    with pytest.raises(LabError, match=cause):
        journal.add_results(store, room.ana, first.id, [GameResult(3), game])
    assert seen().results == []
