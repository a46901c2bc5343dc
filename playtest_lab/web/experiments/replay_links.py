"""Ways from a result into the replay of one of its games."""

from typing import Any

import streamlit as st

from playtest_engine.exhibits import Chart
from playtest_engine.experiments.histograms import bin_of
from playtest_engine.game import Json
from playtest_lab.web.exhibits import show_chart
from playtest_lab.web.navigation import link
from playtest_lab.web.text import plain


def clickable_chart(experiment_id: str, summary: Json, chart: Chart, key: str) -> None:
    if chart.kind != "histogram" or chart.id not in ("length", "score"):
        show_chart(chart, key)
        with st.container(horizontal=True, gap="xsmall"):
            for game in chart.replays:
                link(
                    "replay",
                    plain(game.label),
                    experiment=experiment_id,
                    variant=game.variant,
                    index=game.index,
                )
        return
    chosen = show_chart(chart, key, clickable=True)
    if chosen is None:
        st.caption("Tap a bar to watch one of its games.")
        return
    starts = [float(x) for x in chart.x]
    # Bars overlap, so a click offers a game from each version that has one there.
    for variant, version in enumerate(summary.get("versions", [summary])):
        games = version["distributions"][chart.id]
        if found := next((g for g in games if bin_of(g[0], starts, chart.bin_width) == chosen[1]), None):
            _link_to_replay(experiment_id, variant, version, chart.id, found)


def example_games(experiment_id: str, summary: Json) -> None:
    with st.popover("Watch a game", icon=":material/replay:"):
        for example in summary["examples"]:
            label = plain(example["label"])
            link(
                "replay", label, experiment=experiment_id, variant=example["variant"], index=example["index"]
            )
        # The histogram's bars again, for those without a pointer.
        versions = summary.get("versions", [summary])
        lengths = sorted({game[0] for version in versions for game in version["distributions"]["length"]})
        length = st.selectbox(f"Or one that lasts this many {plain(versions[0]['unit'])}s", lengths, None)
        for variant, version in enumerate(versions):
            for game in version["distributions"]["length"]:
                if game[0] == length:
                    _link_to_replay(experiment_id, variant, version, "length", game)


def _link_to_replay(experiment_id: str, variant: int, version: Json, metric: str, game: list[Any]) -> None:
    value, _, index = game
    what = f"of {value:g} {version['unit']}s" if metric == "length" else f"that scores {value:g}"
    label = plain(f"Watch a game {what} in {version['label']}")
    link("replay", label, experiment=experiment_id, variant=variant, index=index)
