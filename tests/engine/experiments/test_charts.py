"""Charts and tables show what tells something, in a shape that fits a phone."""

import pytest

from playtest_engine.exhibits import MIN_BINS, Chart, Series
from playtest_engine.plots import figure
from tests.engine.experiments.toy import run


def chart(kind, x, **more):
    return Chart(id="c", kind=kind, title="", x=x, series=[Series(name="v1", values=[0.5] * len(x))], **more)


def first_cells(exhibit):
    return {row[0] for grid in exhibit.grids for row in grid.rows}


def test_a_lone_player_has_no_ties_or_seats():
    result = run("simulate", {"players": 1, "stall": 0.2}, games=200)
    assert not first_cells(result.exhibit()) & {"Ties", "Seat 1 wins", "Comebacks"}
    assert "Unfinished games" in first_cells(result.exhibit())
    assert result.summary()["not_applicable"]["ties"] == "there is only one player"


def test_a_chart_of_nothing_but_zeros_is_left_out_and_a_script_still_gets_it():
    result = run("simulate", {"tie": 0}, games=200)
    assert "endings" not in [each.id for each in result.exhibit().charts]
    assert list(result.figure("endings").data[0].y) == [0, 0]
    assert "endings" in [each.id for each in run("simulate", {}, games=200).exhibit().charts]


def test_what_never_happened_on_either_side_asks_for_no_more_games():
    result = run("compare", {}, {"colour": "blue"}, games=50)
    assert result.summary()["patched"]["changes"]["unfinished"]["more_games"] == 0
    assert any("never seen in either" in row for grid in result.exhibit().grids for row in grid.rows)


@pytest.mark.parametrize(
    ("names", "orientation"),
    [(["Seat 1", "Seat 2", "Seat 3"], "v"), ([f"Checkerboard {n}" for n in range(8)], "h")],
)
def test_bars_lie_down_when_their_names_would_not_fit_a_phone(names, orientation):
    drawn = figure(chart("bars", names, reference=0.25))
    bars, line = drawn.data[0], drawn.layout.shapes[0]
    assert bars.orientation == orientation
    values, level = (bars.y, line.y0) if orientation == "v" else (bars.x, line.x0)
    assert (list(values), level) == ([0.5] * len(names), 0.25)


def test_one_game_does_not_fill_a_histogram():
    low, high = figure(chart("histogram", [12.0])).layout.xaxis.range
    assert low < 12 < high
    assert high - low == MIN_BINS
