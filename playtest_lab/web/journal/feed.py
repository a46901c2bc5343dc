"""The journal's entries as a list to filter and search. Only one page of it is ever drawn."""

from collections.abc import Sequence

import streamlit as st

from playtest_engine.wording import counted, shorten
from playtest_lab.classroom.journal.search import FILTERS, entry_name, find_entries
from playtest_lab.classroom.journal.snapshot import Entry
from playtest_lab.web.journal.cards import show_card, signature
from playtest_lab.web.journal.markup import show
from playtest_lab.web.journal.view import View, one_page

PAGE = 12
WORTH_FILTERING = 4


def show_feed(view: View) -> None:
    journal = view.journal
    entries = find_entries(journal)
    if not entries:
        st.caption(
            "Nothing here yet. Finished games appear by themselves; bugs and patches, as you write them."
        )
        return
    words, only, version_id = "", "Everything", None
    if len(entries) >= WORTH_FILTERING:
        words, only, version_id = _filters(view)
        if words or only != "Everything" or version_id:
            entries = find_entries(journal, words, only, version_id)
            st.caption(
                f"{counted(len(entries), 'entry', 'entries')} found." if entries else "Nothing matches."
            )
    show_entries(view, entries, f"feed-{journal.id}")


def _filters(view: View) -> tuple[str, str, str | None]:
    """They keep their values while an entry is open, so that Back returns to the same list."""
    versions = {each.id: f"In {shorten(each.name, 40)}" for each in reversed(view.journal.versions)}
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        words = st.text_input(
            "Search",
            key=f"search-{view.journal.id}",
            placeholder="Search",
            icon=":material/search:",
            label_visibility="collapsed",
            persist_state="session",
        )
        only = st.selectbox(
            "Show",
            [*FILTERS, *versions],
            format_func=lambda each: versions.get(each, each),
            key=f"only-{view.journal.id}",
            label_visibility="collapsed",
            filter_mode=None,
            persist_state="session",
        )
    return (words, "Everything", only) if only in versions else (words, only, None)


def show_entries(view: View, entries: Sequence[Entry], key: str) -> None:
    cards = st.container(gap="xsmall")
    for entry in entries[one_page(len(entries), PAGE, key)]:
        with cards.container(border=True, gap=None, key=f"{key}-{entry.id}"):
            show_card(view, entry)
            with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
                show(signature(view, entry))
                view.button(
                    f"Open {entry_name(entry).lower()}",
                    f"{key}-open-{entry.id}",
                    {"entry": entry.id},
                    type="tertiary",
                    icon=":material/chevron_right:",
                    icon_position="right",
                )
