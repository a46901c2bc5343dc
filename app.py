"""Wiring only: pages, routes and middleware."""

import streamlit as st

from playtest_lab.web import frame, server


def main() -> None:
    # A callable, because with a script a deep link to a cold server would skip this file.
    frame.show_page()


app = st.App(
    main,
    routes=server.routes(),
    middleware=server.middleware(),
    lifespan=server.lifespan,
    on_script_error=frame.show_fault,
)
