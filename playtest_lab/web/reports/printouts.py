"""The buttons that put a version on paper."""

from functools import lru_cache
from typing import Protocol

import streamlit as st

from playtest_lab.classroom.journal.printables import printable
from playtest_lab.reports import file_name, rule_sheet
from playtest_lab.reports.model import Paper
from playtest_lab.reports.printouts import sheet_rules
from playtest_lab.web.context import actor, download_link, store
from playtest_lab.web.text import plain

_PRINT = ":material/print:"
_rule_sheet = lru_cache(maxsize=64)(rule_sheet)


class StoredVersion(Protocol):
    @property
    def id(self) -> str: ...


def rule_sheet_button(version: StoredVersion, key: str = "", paper: Paper = "a4") -> None:
    source = printable(store(), actor(), version.id)
    shown = source.version
    sheet = _rule_sheet(shown.title, shown.name, sheet_rules(source), paper)
    st.download_button(
        "Rule sheet",
        lambda: sheet.data,
        file_name(shown.title, f"v{shown.number} rules", suffix=sheet.suffix),
        sheet.media_type,
        key=f"rule-sheet-{key}-{version.id}",
        help="These rules on one page, to print for the table.",
        on_click="ignore",
        icon=_PRINT,
    )
    for warning in sheet.warnings:
        st.caption(plain(warning))


def print_and_play_button(version: StoredVersion, key: str = "") -> None:
    with st.popover(
        "Print and play", icon=":material/content_cut:", key=f"print-and-play-{key}-{version.id}"
    ):
        st.caption("The rules, with any cards, tokens and board to cut out. Choose your printer's paper.")
        with st.container(horizontal=True, gap="xsmall"):
            download_link("A4", f"versions/{version.id}/print-and-play/a4")
            download_link("US Letter", f"versions/{version.id}/print-and-play/letter")
