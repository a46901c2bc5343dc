"""The app's styles, scripts and pictures. Given a path, Streamlit would read it for every page."""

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


def use_scripts(*files: Path) -> None:
    """They may run again on any page. In the sidebar they take no room from it."""
    st.sidebar.html(_script_element(files), unsafe_allow_javascript=True)


@cache
def _script_element(files: tuple[Path, ...]) -> str:
    return f"<script>{''.join(file.read_text(encoding='utf-8') for file in files)}</script>"


@cache
def picture(svg: Path) -> str:
    """An address that holds the picture itself."""
    return f"data:image/svg+xml;base64,{b64encode(svg.read_bytes()).decode()}"
