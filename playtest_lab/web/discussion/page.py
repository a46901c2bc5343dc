"""The controls above the slides, and the live redrawing of the chosen one."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from playtest_lab.classroom import discussion
from playtest_lab.web.assets import use_stylesheet
from playtest_lab.web.context import actor, chosen_class, refusals, store
from playtest_lab.web.discussion import slides, survey_slide, target_slide
from playtest_lab.web.discussion.opened import show_opened
from playtest_lab.web.discussion.slide import Slide
from playtest_lab.web.navigation import link

REFRESH_SECONDS = 4
SLIDES: dict[str, Callable[[Slide], str]] = {
    "Groups": slides.groups,
    "Bugs": slides.bugs,
    "Patches": target_slide.patches,
    "Predictions": slides.predictions,
    "Surveys": survey_slide.surveys,
}
_HERE = Path(__file__).parent
_SCRIPT = (_HERE / "slide.js").read_text(encoding="utf-8")
_STYLE = (_HERE / "slide.css").read_text(encoding="utf-8")
_OPENED = "discussion-opened"


def show_discussion() -> None:
    if not actor().is_staff:
        st.title("Discussion", anchor=False)
    bar = st.container(horizontal=True, vertical_alignment="center", key="discussion-bar")
    with bar:
        class_id = chosen_class().id
    use_stylesheet(_HERE / "page.css")
    # Never in the address, so that a bookmark or a reload cannot put names on the wall.
    names = bool(st.session_state.get("discussion-names"))
    work = discussion.class_work(store(), actor(), class_id, names)
    topics = {each.id: each.title for each in work.topics}
    with bar:
        part = _choice("show", list(SLIDES), _parts)
        topic_id = _choice("game", list(topics), lambda _, now: _games(topics, now)) if topics else ""
        st.toggle("Show names", key="discussion-names")
        link("dashboard", "Leave the discussion", **{"class": class_id})
    if opened := st.session_state.get(_OPENED):
        top = st.container(horizontal=True, vertical_alignment="center")
        top.button("Back to the class", icon=":material/arrow_back:", on_click=_close)
        with refusals():
            show_opened(work, opened, names, top)
    else:
        _show_slide(class_id, topic_id, part, names, list(topics))


def _choice(name: str, options: list[str], widget: Callable[[list[str], str], str]) -> str:
    """Kept in the address, so that a reload stays on the same slide."""
    wanted = st.query_params.get(name, "")
    chosen = widget(options, wanted if wanted in options else options[0])
    if chosen != wanted:
        st.query_params[name] = chosen
    return chosen


def _parts(options: list[str], now: str) -> str:
    key = "discussion-part"
    st.session_state.setdefault(key, now)
    chosen = st.segmented_control(
        "Show", options, required=True, key=key, on_change=_close, label_visibility="collapsed"
    )
    return chosen or now


def _games(titles: dict[str, str], now: str) -> str:
    key = "discussion-game"
    if st.session_state.get(key) not in titles:
        st.session_state[key] = now
    return st.selectbox(
        "Game",
        sorted(titles),
        format_func=titles.__getitem__,
        key=key,
        on_change=_close,
        label_visibility="collapsed",
        width=260,
    )


def _close() -> None:
    st.session_state.pop(_OPENED, None)
    st.query_params.pop("move", None)


@st.fragment(run_every=REFRESH_SECONDS)
def _show_slide(class_id: str, topic_id: str, part: str, names: bool, known: list[str]) -> None:
    with refusals():
        work = discussion.class_work(store(), actor(), class_id, names)
        if {each.id for each in work.topics} != set(known):
            st.rerun()
        topic = next((each for each in work.topics if each.id == topic_id), None)
        if topic is None:
            st.info("No group has begun yet. Their work appears here as soon as they play or make a game.")
            return
        slide = Slide(actor(), work, topic, names)
        mount = st.components.v2.component("discussion_slide", js=_SCRIPT, css=_STYLE)
        data = {"html": SLIDES[part](slide)}
        tapped = mount(data=data, key="discussion-slide", on_open_change=lambda: None).get("open")
        if isinstance(tapped, str) and tapped in slide.offered:
            st.session_state[_OPENED] = slide.offered[tapped]
            st.rerun()
