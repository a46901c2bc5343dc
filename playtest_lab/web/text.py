"""Keeps what people typed as text: no image, link, colour or formula comes of it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from playtest_lab.classroom.sheets.writer import inert

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds addresses, emoji codes and arrows after it has undone the escapes.
_FOUND_LATE = re.compile(r"(?<=www)(?=\.)|(?=@)|(?<=:)(?=[\w/+-])|(?<=[-<>~])(?=[->=])", re.IGNORECASE)
_NUMBER = re.compile(r"-?[\d.]+")
_WORD_JOINER = "\u2060"


def plain(text: object) -> str:
    """`text` for any slot that reads Markdown: a heading, label, alert, caption or table cell."""
    lines = (line.strip() for line in _FOUND_LATE.sub(_WORD_JOINER, str(text)).splitlines())
    return "  \n".join(_PUNCTUATION.sub(r"\\\g<0>", line) for line in lines)


def show_text(text: str) -> None:
    """A passage as it was typed, line breaks included."""
    st.text(text, width="stretch")


def some(names: Sequence[str], most: int = 15) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def show_rows(rows: Sequence[Mapping[str, object]] | Mapping[str, Sequence[object]], **style: Any) -> None:
    """A grid. Its cells can be copied or downloaded into a spreadsheet, so none may read as a formula."""
    cells = pd.DataFrame(rows).map(
        lambda cell: inert(cell) if isinstance(cell, str) and not _NUMBER.fullmatch(cell) else cell
    )
    st.dataframe(cells, hide_index=True, **style)
