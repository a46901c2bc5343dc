import io
from typing import get_args
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from playtest_engine.exhibits import Chart, Series
from playtest_lab.reports.charts import chart_png, chart_svg, draw
from tests.reports.samples import CHARTS


def words(chart):
    return [each.text for each in ElementTree.fromstring(chart_svg(chart)).iterfind(".//{*}text")]


def test_the_samples_cover_every_kind():
    assert set(CHARTS) == set(get_args(Chart.model_fields["kind"].annotation))


def test_a_histogram_centres_whole_numbers_and_keeps_wider_bins_at_their_start():
    chart = CHARTS["histogram"]
    values, edges, _ = draw(chart).axes[0].patches[1].get_data()
    assert (list(values), edges[0], edges[-1]) == (chart.series[1].values, 4.5, 10.5)
    wide = chart.model_copy(update={"x": [0, 5, 10, 15, 20, 25], "bin_width": 5})
    assert list(draw(wide).axes[0].patches[0].get_data().edges) == [0, 5, 10, 15, 20, 25, 30]


def test_bars_have_their_heights_whiskers_and_reference():
    axes = draw(CHARTS["bars"]).axes[0]
    assert [bar.get_height() for bar in axes.containers[0]] == [0.4, 0.33, 0.27]
    assert list(axes.collections[0].get_segments()[0][:, 1]) == [0.37, 0.43]
    assert {"40.0%", "Fair share", "Seat 3", "–"} <= set(words(CHARTS["bars"]))


def test_bars_with_long_names_lie_on_their_side():
    names = [f"Rounds in which somebody was stuck with {n} cards left in hand, or fewer" for n in range(3)]
    axes = draw(CHARTS["bars"].model_copy(update={"x": names})).axes[0]
    assert [bar.get_width() for bar in axes.containers[0]] == [0.4, 0.33, 0.27]


def test_a_line_has_its_band():
    axes = draw(CHARTS["line"]).axes[0]
    assert axes.lines[0].get_xydata().tolist() == [[3, 4], [5, 6], [7, 9], [9, 13]]
    assert axes.collections[0].get_paths()[0].vertices[:, 1].max() == 15


def test_each_game_is_a_dot_in_its_versions_row():
    rows = [line for line in draw(CHARTS["dots"]).axes[0].lines if line.get_marker() == "o"]
    assert [[round(x) for x in row.get_xdata()] for row in rows] == [[6, 9, 9], [5, 5, 5, 6]]
    assert {"v1 first", "v2 seven cards", "Rounds"} <= set(words(CHARTS["dots"]))


def test_a_heat_map_labels_its_cells_and_leaves_missing_ones_blank():
    cells = {text.get_position(): text.get_text() for text in draw(CHARTS["heatmap"]).axes[0].texts}
    assert (len(cells), cells[2.5, 0.5], cells[0.5, 1.5]) == (5, "12.5", "5")


@pytest.mark.parametrize("name", [r"$\frac{1$ or $2", "_quiet", "<b>&amp;", "第二版"])
def test_a_versions_name_stays_text(name):
    chart = CHARTS["line"]
    assert name in words(chart.model_copy(update={"series": [*chart.series, Series(name=name, values=[1])]}))


def test_a_picture_is_as_wide_as_the_text():
    assert Image.open(io.BytesIO(chart_png(CHARTS["bars"], ppi=100))).width == 630


numbers = st.lists(st.none() | st.floats(-1e12, 1e12), max_size=4)
labels = st.text(st.characters(categories=("L", "P", "S", "Zs")), max_size=200)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.builds(
        Chart,
        x=st.lists(labels, min_size=1, max_size=4) | st.lists(st.floats(-1e6, 1e6), max_size=4),
        series=st.lists(
            st.builds(Series, name=labels, values=numbers, low=numbers, high=numbers), min_size=1, max_size=3
        ),
        percent=st.booleans(),
    )
)
def test_ragged_or_empty_data_still_draws(chart):
    assert words(chart)
