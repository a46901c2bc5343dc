"""Choosing a tool and starting it, and the journal's earlier experiments."""

import streamlit as st

from playtest_engine.catalog import all_games
from playtest_engine.experiments.request_file import MAX_FILE_BYTES
from playtest_engine.forks import forked_from
from playtest_engine.game import NO_BOTS
from playtest_lab.classroom import experiments, journal
from playtest_lab.classroom.journal import JournalInfo
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.experiments.forms import TOOLS, Form, games_and_seed
from playtest_lab.web.navigation import go, link
from playtest_lab.web.teaching.defaults import bot_for_tool
from playtest_lab.web.text import plain

ALIASES = {"measure": "simulate"}
RECENT = 8
STATES = {"running": "Still running.", "cancelled": "Cancelled.", "failed": "It failed."}


def choose_a_game() -> None:
    st.markdown("Choose a game for the bots to play. Its results go into your journal for that game.")
    with st.container(horizontal=True), refusals():
        for game_id, game in all_games().items():
            if st.button(plain(game.about.title), key=f"experiment-on-{game_id}"):
                go("experiments", journal=journal.version_for(store(), actor(), game_id).journal_id)


def new_experiment(chosen: JournalInfo) -> None:
    me, params = actor(), st.query_params
    versions = [each for each in journal.list_versions(store(), me, chosen.id) if each.has_bots]
    if not versions:
        st.info(NO_BOTS)
        link("patch", "Change the rules", journal=chosen.id)
        return
    by_id = {version.id: version for version in versions}
    focus = by_id.get(params.get("version", "")) or by_id.get(chosen.current_version_id, versions[-1])
    game = journal.available_game(focus.game)
    if game is None:
        st.info(
            "This game's file is no longer on the server, or does not load, so bots cannot play it. "
            "Your journal and its results are safe. Ask your instructor to put a working file back."
        )
        return
    wanted = ALIASES.get(params.get("tool", ""), params.get("tool", ""))
    start = wanted if wanted in TOOLS else "compare" if focus.parent_id in by_id else "diagnose"
    kind = st.pills(
        "Tool",
        list(TOOLS),
        default=start,
        format_func=lambda kind: TOOLS[kind].name,
        required=True,
        wrap=True,
        label_visibility="collapsed",
        key=f"tool-{chosen.id}",
    )
    params["tool"] = kind
    bot = params.get("bot") or bot_for_tool(game.about.id, kind)
    is_known = bot in game.bots or bot in (forked_from(focus.game) or game).bots
    tool, form = TOOLS[kind], Form(game, versions, focus, bot if is_known else None)
    with st.container(border=True), refusals():
        st.markdown(f"**{tool.question}**")
        tool.form(form)
        if not form.played:
            return
        if any(version.worded_rules for version in form.played):
            st.warning("Bots cannot follow rules in words, so they will play without them.")
        games_and_seed(form)
        patch = params.get("patch") if focus in form.played else None
        if st.button(tool.button, type="primary", icon=":material/play_arrow:", key="run-experiment"):
            ids = [version.id for version in form.played]
            started = experiments.submit(store(), me, chosen.id, form.request(kind), ids)
            if patch:
                journal.attach(store(), me, patch, {"kind": "experiment", "experiment_id": started})
            go("experiments", experiment=started)
        if patch:
            st.caption("The result will be attached to your patch as its evidence.")


def from_a_notebook(chosen: JournalInfo) -> None:
    with st.expander("Bring an experiment from a notebook"), refusals():
        st.markdown("Save it there with `result.save('name.json')`. The lab plays its games again here.")
        file = st.file_uploader(f"Experiment file, up to {MAX_FILE_BYTES // 10**6} MB", max_upload_size=1)
        if file and st.button("Run it here"):
            go(
                "experiments",
                experiment=experiments.submit_file(store(), actor(), chosen.id, file.getvalue()),
            )


def earlier_experiments(chosen: JournalInfo) -> None:
    lines = experiments.list_experiments(store(), actor(), chosen.id)
    if not lines:
        if not chosen.writable:
            st.info("This group has run no experiment yet.")
        return
    st.subheader("Earlier experiments", anchor=False)
    everything = len(lines) > RECENT and st.toggle(f"Show all {len(lines)}")
    for line in lines if everything else lines[:RECENT]:
        base, *others = line.versions
        played = f"{', '.join(others)} against {base}" if others else base
        with st.container(gap=None):
            link("experiments", plain(f"{TOOLS[line.kind].name}: {played}"[:120]), experiment=line.id)
            st.caption(plain(STATES.get(line.status) or line.headline[:300]))
