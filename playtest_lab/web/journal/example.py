"""A worked example: a journal that can be read and copied, whose figures are simulated when it is opened."""

import streamlit as st

from playtest_engine.experiments import Request, Result
from playtest_lab.classroom import experiments, journal
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.exhibits import show_exhibit
from playtest_lab.web.journal.entry import show_entry
from playtest_lab.web.journal.markup import meta, passage, show
from playtest_lab.web.journal.page import back_button, begin, show_parts
from playtest_lab.web.journal.view import View, page_button
from playtest_lab.web.navigation import go
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import queue_toast

OWNER = "examples"
USUAL_WAIT = 1.0


def show_example(game_id: str) -> None:
    """The story shows at once, and its figures join it when the bots have played."""
    runs = [experiments.start_shared(store(), OWNER, each) for each in journal.example_requests(game_id)]
    ready = all(run.is_over(USUAL_WAIT / len(runs)) and run.result for run in runs)
    view = View(journal.example_snapshot(game_id, _run, figures=ready), writable=False)
    begin(view)
    with st.container():
        if problem := next((run.problem for run in runs if run.problem), ""):
            st.warning(plain(problem))
        elif not ready:
            _await_figures(runs)
    if entry_id := st.query_params.get("entry"):
        back_button(view)
        show_entry(view, entry_id)
        return
    with st.container(gap=None):
        st.title(plain(view.journal.title), anchor=False)
        show(meta("Worked example", "read-only"), passage(view.journal.credit))
    _actions(view, game_id, ready)
    with st.container():
        _show_overall(view)
    show_parts(view)


def _run(request: Request) -> Result:
    return experiments.run_shared(store(), OWNER, request)


@st.fragment(run_every=1)
def _await_figures(runs: list[experiments.Run]) -> None:
    waiting = [run for run in runs if not run.is_over()]
    if not waiting:
        st.rerun()
    text = f"Bots are testing each patch, and their figures will appear here. {waiting[0].progress.doing}…"
    st.progress(1 - len(waiting) / len(runs), plain(text))


def _actions(view: View, game_id: str, ready: bool) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        copying = st.button(
            "Copy to my group", type="primary", icon=":material/content_copy:", disabled=not ready
        )
        page_button("Play this game", "play", "play", {"game": game_id}, icon=":material/playing_cards:")
        page_button("Read its report", "report", "report", view.address, icon=":material/description:")
    if copying:
        with refusals():
            journal_id = journal.copy_example(store(), actor(), game_id, _run)
            queue_toast("This copy is yours to change.")
            go("journal", journal=journal_id)


def _show_overall(view: View) -> None:
    cited = {each.experiment_id for patch in view.journal.patches for each in patch.evidence}
    for experiment in (each for each in view.journal.experiments if each.id not in cited):
        with st.container(key="next-step"):
            show(passage(experiment.exhibit.headline, "All the patches together", css="jn-lead"))
            if st.toggle("Show the charts"):
                show_exhibit(experiment.exhibit, experiment.id)
