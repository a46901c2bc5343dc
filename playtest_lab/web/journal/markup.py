"""Small pieces of HTML. Whatever is not already `Html` is escaped, so typed text stays text."""

from html import escape
from pathlib import Path
from typing import Literal

import streamlit as st

from playtest_lab.web.assets import use_stylesheet

Tone = Literal["", "good", "wait", "bad", "info"]
_STYLES = Path(__file__).with_name("journal.css")


class Html(str):
    """Markup made here, and safe to show."""


def element(name: str, /, *children: str, css: str = "", **attributes: str) -> Html:
    given = {"class": css} | {key.replace("_", "-"): value for key, value in attributes.items()}
    opening = "".join(f' {key}="{escape(value)}"' for key, value in given.items() if value)
    inside = "".join(child if isinstance(child, Html) else escape(child) for child in children)
    return Html(f"<{name}{opening}>{inside}</{name}>")


def tag(text: str, tone: Tone = "") -> str:
    return element("span", text, css=f"jn-tag jn-{tone}" if tone else "jn-tag") if text else ""


def head(name: str, *tags: str) -> Html:
    return element("div", element("span", name, css="jn-name"), *tags, css="jn-head")


def passage(text: str, label: str = "", css: str = "") -> str:
    """A paragraph as it was typed, or nothing if it is empty."""
    opening = [element("span", label, css="jn-label"), " "] if label else []
    return element("p", *opening, text, css=css, dir="auto") if text else ""


def meta(*parts: str) -> str:
    return passage(" · ".join(filter(None, parts)), css="jn-meta")


def use_styles() -> None:
    use_stylesheet(_STYLES)


def show(*children: str, css: str = "") -> None:
    st.html(element("div", *children, css=f"jn {css}"))
