"""One experiment: its progress or its result, and what can be done with it."""

import re
from functools import partial
from html import escape

import streamlit as st

from playtest_engine.exhibits import Exhibit
from playtest_engine.experiments import Request, sweep
from playtest_engine.experiments.estimates import MIN_GAMES
from playtest_engine.experiments.frames import summary_table
from playtest_engine.game import Json
from playtest_lab.classroom import experiments, journal
from playtest_lab.classroom.experiments import ExperimentInfo
from playtest_lab.classroom.experiments.runs import MAX_GAMES
from playtest_lab.classroom.journal import JournalSnapshot
from playtest_lab.classroom.journal.outcomes import asked_metrics, compared_patch
from playtest_lab.classroom.sheets.writer import csv_bytes
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.exhibits import show_exhibit
from playtest_lab.web.experiments import replay_links, result_actions
from playtest_lab.web.experiments.forms import TOOLS
from playtest_lab.web.experiments.progress import ends_soon, show_progress
from playtest_lab.web.journal.snapshot_cache import latest_snapshot
from playtest_lab.web.navigation import go, link
from playtest_lab.web.text import plain

INSIDE = "How the lead moves, what winners do, and how long a player waits."
USEFUL_GAMES = 1_000
TITLE_STYLE = "font-size: 1.1rem; font-weight: 600; line-height: 1.3; margin: 0; padding: 0"


def show_experiment(experiment_id: str) -> None:
    experiment = experiments.get(store(), actor(), experiment_id)
    if experiment.run and ends_soon(experiment.run):
        experiment = experiments.get(store(), actor(), experiment_id)
    home, request = journal.get_journal(store(), actor(), experiment.journal_id), experiment.request
    names = ", ".join(variant.label for variant in request.variants)
    title = experiment.exhibit.title if experiment.exhibit else f"{TOOLS[request.kind].name}: {names}"
    # Small, so that a phone shows the answer and its picture without scrolling.
    st.html(f'<h1 style="{TITLE_STYLE}">{escape(title)}</h1>')
    if experiment.status == "running":
        _running(experiment)
    elif experiment.exhibit:
        _finished(experiment, experiment.exhibit, home.writable)
    elif experiment.status == "failed":
        st.error(plain(experiment.problem), icon=":material/error:")
    else:
        st.info("This run was cancelled.")
    with st.container(horizontal=True):
        version = next(reversed(experiment.version_ids), None)
        link("experiments", "New experiment", journal=home.id, version=version, tool=request.kind)
        link("journal", plain(f"Journal: {home.title}"), journal=home.id)
    if experiment.status == "running":
        return
    if outdated := experiment.exhibit and experiment.outdated:
        st.caption("The game or its bots have changed since this run. Only games watched before still open.")
    elif outdated := experiment.by_earlier_method:
        st.caption("An earlier release made this result. Run it again for today's ranges and checks.")
    if home.writable:
        with st.container(horizontal=True):
            worth_repeating = experiment.imported or outdated or not experiment.exhibit
            again = worth_repeating and st.button("Run it again", type="primary")
            with st.popover("Remove", icon=":material/delete:", type="tertiary"):
                st.caption("It can be restored from More in the journal.")
                removing = st.button("Remove this experiment from the journal")
        with refusals():
            if again:
                _run_again(experiment, request.games)
            if removing:
                experiments.remove(store(), actor(), experiment.id)
                go("experiments", journal=home.id)


def _running(experiment: ExperimentInfo) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Cancel", icon=":material/stop:"):
            experiments.cancel(store(), actor(), experiment.id)
            st.rerun()
        st.caption("You can leave this page. The run goes on, and its result waits under Experiments.")
    if experiment.run and not experiment.run.is_over():
        show_progress(experiment.run, early=True)
    else:
        _look_again()


@st.fragment(run_every=2)
def _look_again() -> None:
    """The run is over but its result is not stored yet, as when the disk is full."""
    st.caption("Saving the result…")
    if st.session_state.pop("experiment-looked", False):
        st.rerun()
    st.session_state["experiment-looked"] = True


def _finished(experiment: ExperimentInfo, exhibit: Exhibit, writable: bool) -> None:
    summary, kind = experiment.summary, experiment.request.kind
    entries, _ = latest_snapshot(store(), actor(), experiment.journal_id)
    exhibit = journal.answered_exhibit(entries, experiment.version_ids, summary or {}, exhibit)
    if experiment.imported or not summary:
        show_exhibit(exhibit, "result")
        return
    if kind == "sweep":
        labels = {
            name: each["label"] for point in summary["points"] for name, each in point["metrics"].items()
        }
        stored = experiment.request.metric
        # The key follows the stored choice, so that a teammate's choice shows here and is not undone.
        metric = st.selectbox(
            "Chart",
            list(labels),
            list(labels).index(stored) if stored in labels else None,
            labels.__getitem__,
            help="The journal and the report show the chart that you choose here." if writable else None,
            width=360,
            key=f"metric-{experiment.id}-{stored}",
        )
        if metric and metric != stored:
            if writable:
                experiments.chart_sweep(store(), actor(), experiment.id, metric)
                st.rerun()
            exhibit = sweep.with_metric(exhibit, summary, metric)
    elif kind == "diagnose" and summary["findings"]:
        exhibit = exhibit.model_copy(update={"grids": exhibit.grids[1:]})
    show_exhibit(
        exhibit,
        "result",
        draw=partial(replay_links.clickable_chart, experiment.id, summary),
        after_answer=partial(_actions, experiment, summary, entries, writable),
    )
    for n, beside in enumerate(experiments.people_exhibits(store(), actor(), experiment)):
        st.subheader(plain(beside.title), anchor=False)
        show_exhibit(beside, f"people-{n}")


def _actions(experiment: ExperimentInfo, summary: Json, entries: JournalSnapshot, writable: bool) -> None:
    kind = experiment.request.kind
    if experiment.exhibit:
        first = experiment.exhibit.method.partition(". ")[0]
        st.caption(plain(re.split(r",? (?:with|starting from) seed", first)[0] + "."))
    with refusals():
        if kind == "diagnose":
            result_actions.findings(experiment, summary, entries, writable)
        elif kind == "suggest" and writable:
            result_actions.suggestions(experiment, entries)
    with st.container(horizontal=True, vertical_alignment="center"), refusals():
        if writable:
            result_actions.attach_to_entry(experiment, entries)
        if kind in ("simulate", "compare"):
            replay_links.example_games(experiment.id, summary)
            if writable and st.button("Look inside the games", icon=":material/insights:", help=INSIDE):
                _explore(experiment)
        st.download_button(
            "CSV",
            lambda: csv_bytes(*summary_table(kind, summary)),
            f"{experiment.request.game}-{kind}.csv",
            "text/csv",
            icon=":material/download:",
            on_click="ignore",
        )
        games, why = _games_to_settle(summary), "A difference is too close to call with this many."
        if writable and games and st.button(f"Run again with {games:,} games", help=why):
            _run_again(experiment, games)
        if writable and _lacks_luck(experiment, entries) and st.button("Measure luck too"):
            _run_again(experiment, experiment.request.games)
    result_actions.attached_to(experiment, entries)


def _lacks_luck(experiment: ExperimentInfo, entries: JournalSnapshot) -> bool:
    """The prediction turned to luck after this run, which did not play the games that luck takes."""
    patch = compared_patch(entries, experiment.version_ids)
    is_asked = patch and "luck" in asked_metrics(entries, patch, ())
    return bool(is_asked) and experiment.request.metric == "length"


def _games_to_settle(summary: Json) -> int:
    versions = summary.get("versions", [])
    more = max(
        (change["more_games"] for each in versions[1:] for change in each["changes"].values()), default=0
    )
    if not more:
        return 0
    played = versions[0]["games"]
    # A handful of games says nothing of how many it would take.
    wanted = USEFUL_GAMES if played < MIN_GAMES else int(float(f"{played + more:.2g}"))
    # Leave room under the limit for the comparison's follow-ups.
    games = min(wanted, MAX_GAMES // (len(versions) + 1))
    return games if games > played else 0


def _explore(experiment: ExperimentInfo) -> None:
    """The last version of a result, with the same bots and seed."""
    asked = experiment.request
    request = Request(
        kind="explore", game=asked.game, variants=asked.variants[-1:], bots=asked.bots, seed=asked.seed
    )
    started = experiments.submit(
        store(), actor(), experiment.journal_id, request, experiment.version_ids[-1:]
    )
    go("experiments", experiment=started)


def _run_again(experiment: ExperimentInfo, games: int | None) -> None:
    request = experiment.request.model_copy(update={"games": games})
    started = experiments.submit(store(), actor(), experiment.journal_id, request, experiment.version_ids)
    go("experiments", experiment=started)
