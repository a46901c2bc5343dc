"""What the play and replay pages show around the board."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playtest_engine.board_files import shows_its_rules
from playtest_engine.game_ref import GameRef
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.tables import TableInfo
from playtest_lab.web.context import public_url, show_qr
from playtest_lab.web.journal import observer_form, show_rulebook, survey_form
from playtest_lab.web.navigation import link
from playtest_lab.web.text import plain

RULEBOOK_HEIGHT = 720
_COMPACT = """<style>
.st-key-worded-rules { max-height: 7rem; overflow-y: auto; }
.st-key-worded-rules [data-testid="stAlertContainer"] { padding: 0.4rem 0.75rem; }
.st-key-worded-rules p { font-size: 0.85rem; line-height: 1.3; }
@media (width <= 640px) and (height <= 760px) { .st-key-worded-rules { max-height: 4.2rem; } }
</style>"""


def show_heading(title: str, version: str, table: TableInfo | None, lead: str = "") -> None:
    branch = f" · a branch from move {table.branch_move}" if table and table.branch else ""
    st.container(key="game-heading").markdown(
        f"#### {lead}{plain(title)} :small[:gray[{plain(version)}{branch}]]", anchors=False
    )


def show_worded_rules(game: GameRef, rules: Sequence[str]) -> None:
    """Above the board, which would otherwise seem to play the whole version."""
    if rules and not shows_its_rules(game):
        st.html(_COMPACT)
        lines = "".join(f"  \n{plain(rule)}" for rule in rules)
        opening = f"Follow {'this rule' if len(rules) == 1 else 'these rules'} yourself."
        st.container(key="worded-rules").warning(f"**{opening}** The board and the bots do not.{lines}")


def beside_rulebook(game: GameRef, rulebook: str) -> DeltaGenerator:
    """Draw the rules in force, and give the place for the board."""
    if not rulebook or shows_its_rules(game):
        return st.container()
    row = st.container(horizontal=True, key="board-row")
    board = row.container()
    with row.container(height=RULEBOOK_HEIGHT, key="rulebook"):
        show_rulebook(rulebook)
    return board


def show_invitation(table: TableInfo) -> None:
    if table.code and table.open_seats:
        with st.expander("Invite with a link or QR code", expanded=table.status == "waiting"):
            show_qr(public_url("tables", code=table.code))


def show_afterwards(actor: Actor, table: TableInfo) -> None:
    """The survey for players, notes for observers, and where to go next."""
    seated = actor.person_id in table.people
    if seated and table.status == "over" and not table.branch:
        with st.container(key="afterwards"):
            survey_form(table.id)
    elif not seated and table.status in ("playing", "over"):
        observer_form(table.id)
    with st.container(horizontal=True):
        if table.authors_id == actor.group_id:
            link("journal", "Journal", journal=table.journal_id)
        if seated:
            others = "Other opponents, or classmates" if table.has_bots else "Play it with classmates"
            link("tables", others, version=table.version_id)
        if table.shared and table.is_live:
            link("play", "Projector view", table=table.id, watch=1)
