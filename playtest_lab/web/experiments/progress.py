"""Waiting for a run without holding up the page."""

import streamlit as st

from playtest_engine.errors import LabError
from playtest_engine.experiments import Result
from playtest_engine.wording import counted
from playtest_lab.classroom.experiments import Run
from playtest_lab.web.exhibits import show_exhibit
from playtest_lab.web.render_throttle import release_render_slot
from playtest_lab.web.text import plain

PATIENCE_SECONDS = 0.25
"""A run that ends this soon is shown at once, with no progress bar."""
POLL_SECONDS = 1.0
REDRAW_SECONDS = 4.0
"""Charts cost the server far more than a progress bar, and it also serves the live tables."""


def ends_soon(run: Run) -> bool:
    if not run.is_over():
        release_render_slot()
    return run.is_over(within=PATIENCE_SECONDS)


def wait_for(run: Run) -> Result | None:
    """The result, or None while a progress bar shows. The page reruns when the run ends."""
    if not ends_soon(run):
        show_progress(run)
        return None
    if run.result is None:
        raise LabError(run.problem)
    return run.result


def show_progress(run: Run, early: bool = False) -> None:
    _bar(run)
    if early:
        _early_results(run)


@st.fragment(run_every=POLL_SECONDS)
def _bar(run: Run) -> None:
    if run.is_over():
        st.rerun()
    now = run.progress
    played = f" {counted(now.games, 'game')} so far." if now.games else ""
    st.progress(now.share, text=plain(f"{now.doing}…{played}"))


@st.fragment(run_every=REDRAW_SECONDS)
def _early_results(run: Run) -> None:
    if exhibit := run.progress.early():
        st.caption("Early results, which may still change.")
        show_exhibit(exhibit.model_copy(update={"grids": [], "notes": [], "method": ""}), "early")
