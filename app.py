"""Wiring only: pages, routes and middleware."""

import streamlit as st


def main() -> None:
    st.navigation([st.Page("pages/home.py")]).run()


app = st.App(main)
