"""The parts of the home page."""

from functools import cache
from pathlib import Path

import streamlit as st

from playtest_engine.game import Game
from playtest_lab.classroom import journal, membership, tables
from playtest_lab.classroom.access import Actor
from playtest_lab.web.assets import picture, use_stylesheet
from playtest_lab.web.context import store
from playtest_lab.web.journal import next_step_line
from playtest_lab.web.navigation import go, link
from playtest_lab.web.text import plain

ART = Path(__file__).parent / "art"
SHOWN = 3
LOOP = {
    "Play": "a rough prototype",
    "Log a bug": "at the move where it showed",
    "Patch": "a rule, and predict the effect",
    "Test": "on thousands of bot games",
    "Report": "what you learned",
}


def show_banner() -> None:
    use_stylesheet(ART / "home.css")
    steps = "".join(f"<li><b>{step}</b> <span>{rest}</span></li>" for step, rest in LOOP.items())
    st.html(
        '<header class="lab-banner"><h1>Every game starts out broken.</h1>'
        "<p>Playtest Lab is where you find out why, and fix it.</p>"
        f'<ol aria-label="The playtesting loop">{steps}</ol></header>'
    )


def show_greeting(me: Actor) -> None:
    """A student is here for their assignment, so it comes before anything else."""
    use_stylesheet(ART / "home.css")
    place = membership.whereabouts(store(), me)
    st.title(f"Hello, {plain(me.name)}", anchor=False)
    st.caption(plain(" · ".join(filter(None, [place.class_name, place.group_name]))))
    st.write("Play, log a bug where it showed, patch the rule, let bots test the patch, and report.")
    _make_button()
    if place.group_name is None and place.may_choose_group:
        link("group", "Find your group")


def show_ways_in(me: Actor) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        _make_button()
        if me.role == "guest":
            link("join", "Have a class code? **Join your class**")
            link("instructor", "Teaching? **Set up a class**")
        elif me.is_staff:
            link("classes", "**Your classes**" if me.staff_of else "**Create your first class**")
            if me.staff_of:
                link("dashboard", "**Watch the room**")


def _make_button() -> None:
    if st.button("Make a game", key="make-a-game", icon=":material/design_services:"):
        go("make")


def show_unfinished(me: Actor) -> None:
    games = [table for table in tables.my_tables(store(), me, finished=0) if table.is_live]
    journals = journal.list_journals(store(), me)
    if not games and not journals:
        return
    st.subheader("Continue", anchor=False)
    with st.container(horizontal=True, key="home-unfinished"):
        if games:
            with st.container(border=True):
                st.caption("Games in progress")
                for table in games[:SHOWN]:
                    link("play", f"**{plain(table.title)}** {plain(table.version)}", table=table.id)
                if len(games) > SHOWN:
                    link("tables", f"{len(games) - SHOWN} more")
        if journals:
            with st.container(border=True):
                st.caption("Journals")
                for each in journals[:SHOWN]:
                    link("journal", f"**{plain(each.title)}**", journal=each.id)
                    if each is journals[0]:
                        with st.container(key="home-next"):
                            next_step_line(each.id)


def show_games(games: dict[str, Game]) -> None:
    examples = journal.example_games()
    with st.container(horizontal=True, key="home-games"):
        for game in games.values():
            with st.container(border=True, gap="xsmall"):
                _show_game(game, game.about.id in examples)


def _show_game(game: Game, has_example: bool) -> None:
    about = game.about
    st.image(_cover(game.folder), width="stretch")
    st.markdown(f"#### {plain(about.title)}", anchors=False)
    st.caption(plain(about.kind))
    st.markdown(plain(about.goal))
    st.space("stretch")
    if st.button(f"Play {plain(about.title)}", key=f"play_{about.id}", type="primary", width="stretch"):
        go("play", game=about.id)
    with st.container(horizontal=True, gap=None):
        link("patch", "Change a rule", game=about.id)
        if has_example:
            link("journal", "Worked example", example=about.id)


@cache
def _cover(folder: Path | None) -> str:
    return picture((folder if folder and (folder / "cover.svg").exists() else ART) / "cover.svg")


def show_credits(games: dict[str, Game]) -> None:
    credited = [game.about for game in games.values() if game.about.credit]
    st.markdown("\n\n".join(f"**{plain(about.title)}.** {plain(about.credit)}" for about in credited))
