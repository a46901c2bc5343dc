"""In a lab on the groups' own games: which game that is."""

import streamlit as st

from playtest_engine.catalog import all_games
from playtest_lab.classroom import journal, teaching
from playtest_lab.classroom.teaching.facts import suits
from playtest_lab.classroom.teaching.lab import PAPER
from playtest_lab.web.context import actor, store
from playtest_lab.web.navigation import link


def choose_game(standing: teaching.Standing) -> None:
    me, info, current = actor(), standing.assignment, standing.progress.journal_id
    on_paper = info.lab.header.game == PAPER
    journals = [each for each in journal.list_journals(store(), me) if suits(info.lab, each.game_id)]
    begun = {each.game_id for each in journals}
    games = (
        {} if on_paper else {key: game.about.title for key, game in all_games().items() if key not in begun}
    )
    titles = {each.id: each.title for each in journals} | games
    with st.container(border=True):
        chosen = current
        if titles:
            at = list(titles).index(current) if current in titles else None
            chosen = st.selectbox(
                "Your group's game", list(titles), at, titles.__getitem__, key=f"game-{current}"
            )
        if on_paper and info.lab.header.format == 1:
            # Handouts that were assigned in that format tell students to press this.
            link("paper", "Add another paper game" if journals else "**Add your paper game**", new=1)
        elif on_paper:
            link("make", "Make another game" if journals else "**Make your game**")
        elif current is None:
            link("make", "Make a game with no code")
            st.caption(
                "A game in Python appears in this list once your instructor has put its file on the server."
            )
    if chosen and chosen != current:
        journal_id = journal.version_for(store(), me, chosen).journal_id if chosen in games else chosen
        teaching.choose_journal(store(), me, info.id, journal_id)
        st.rerun()
