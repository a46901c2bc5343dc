"""Keeps what people typed as text: no image, link, colour or formula comes of it."""

import re

import streamlit as st

from playtest_engine.rulebook import counted as counted

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds addresses, emoji codes and arrows after it has undone the escapes.
_FOUND_LATE = re.compile(r"(?<=www)(?=\.)|(?=@)|(?<=:)(?=[\w/+-])|(?<=[-<>~])(?=[->=])", re.IGNORECASE)
_WORD_JOINER = "\u2060"


def plain(text: object) -> str:
    """`text` for any slot that reads Markdown: a heading, label, alert, caption or table cell."""
    lines = (line.strip() for line in _FOUND_LATE.sub(_WORD_JOINER, str(text)).splitlines())
    return "  \n".join(_PUNCTUATION.sub(r"\\\g<0>", line) for line in lines)


def show_text(text: str) -> None:
    """A passage as it was typed, line breaks included."""
    st.text(text, width="stretch")
