"""The pages, in the order of the loop, and who finds each in the menu.

Leaving a page out of the menu protects nothing: rights are checked in `classroom`.
"""

from copy import copy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NoReturn

import streamlit as st
from streamlit.navigation.page import Page

from playtest_lab.classroom.access import Role
from playtest_lab.shipped_files import shipped

STAFF: tuple[Role, ...] = ("assistant", "instructor")
EVERYONE: tuple[Role, ...] = ("guest", "student", *STAFF)


@dataclass(frozen=True)
class MenuItem:
    section: str
    title: str
    icon: str
    listed_for: tuple[Role, ...]


MENU = {
    "home": MenuItem("", "Home", "home", EVERYONE),
    "assignments": MenuItem("", "Assignments", "checklist", ("student",)),
    "classes": MenuItem("Teach", "Classes", "school", STAFF),
    "roster": MenuItem("Teach", "Roster", "list_alt", ()),
    "labs": MenuItem("Teach", "Labs", "assignment", STAFF),
    "dashboard": MenuItem("Teach", "Dashboard", "monitoring", STAFF),
    "discussion": MenuItem("Teach", "Discussion", "forum", STAFF),
    "grading": MenuItem("Teach", "Grading", "grading", STAFF),
    "data": MenuItem("Teach", "Data", "database", ("instructor",)),
    "make": MenuItem("Playtest", "Make a game", "design_services", EVERYONE),
    "play": MenuItem("Playtest", "Play", "playing_cards", EVERYONE),
    "tables": MenuItem("Playtest", "Play together", "groups", ()),
    "replay": MenuItem("Playtest", "Replay", "replay", ()),
    "journal": MenuItem("Playtest", "Journal", "bug_report", EVERYONE),
    "patch": MenuItem("Playtest", "Patch", "build", EVERYONE),
    "experiments": MenuItem("Playtest", "Experiments", "science", EVERYONE),
    "report": MenuItem("Playtest", "Report", "description", EVERYONE),
    "paper": MenuItem("More", "Record a game", "draw", ()),
    "gallery": MenuItem("More", "Gallery", "gallery_thumbnail", ("student", *STAFF)),
    "group": MenuItem("More", "My group", "group", ("student",)),
    "devices": MenuItem("More", "My devices", "devices", ()),
    "join": MenuItem("More", "Join a class", "login", ("guest",)),
    "instructor": MenuItem("More", "For instructors", "key", ("guest",)),
}


def current_page(role: Role) -> Page:
    """Draw the menu, and give the page that the address names."""
    sections: dict[str, list[Page]] = {}
    for name, item in MENU.items():
        # A copy, because Streamlit marks the page that a visitor is on.
        sections.setdefault(item.section, []).append(copy(_page(name, role in item.listed_for)))
    return st.navigation(sections, expanded=True)


@cache
def _page(name: str, listed: bool) -> Page:
    """Cached, because `st.Page` checks the disk for the file each time."""
    item = MENU[name]
    return st.Page(
        _file(name),
        title=item.title,
        icon=f":material/{item.icon}:",
        url_path=name,
        default=name == "home",
        visibility="visible" if listed else "hidden",
    )


def go(page: str, **params: object) -> NoReturn:
    st.switch_page(_file(page), query_params=_query(params))


def link(page: str, label: str, **params: object) -> None:
    """A link that keeps the connection. `label` is Markdown, so pass typed text through `plain`."""
    st.page_link(_page(page, True), label=label, query_params=_query(params))


@cache
def _file(page: str) -> Path:
    return shipped("pages") / f"{page}.py"


def _query(params: dict[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in params.items() if value is not None}
