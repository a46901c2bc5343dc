"""Stylesheets and pictures that ship with the app. Given a path, Streamlit would read it for every page."""

from base64 import b64encode
from functools import cache
from pathlib import Path

import streamlit as st


def use_stylesheet(file: Path) -> None:
    st.html(_style_element(file))


@cache
def _style_element(file: Path) -> str:
    # On one line, because Streamlit goes through every line for its indent.
    return f"<style>{' '.join(file.read_text(encoding='utf-8').split())}</style>"


@cache
def picture(svg: Path) -> str:
    """An address that holds the picture itself."""
    return f"data:image/svg+xml;base64,{b64encode(svg.read_bytes()).decode()}"
