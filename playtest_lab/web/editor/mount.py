"""Puts the rulebook editor on a page."""

from pathlib import Path

import streamlit as st

from playtest_lab.classroom import journal
from playtest_lab.web.assets import use_stylesheet
from playtest_lab.web.context import actor, base_path, store
from playtest_lab.web.editor.connection import sync_config
from playtest_lab.web.toasts import queue_toast

# Streamlit sends this again with every change of data, so the real client comes from a route.
_LOADER = """
export default async function (component) {
  const { mount } = await import(`${location.origin}${component.data.base}/lab/editor/client/mount.js`);
  await mount(component);
}
"""


def show_editor(version_id: str, *, line: int | None = None) -> journal.RulebookDraft:
    """Gives the draft as it is saved now. The page runs again soon after each change to it."""
    person = actor()
    draft = journal.open_rulebook_draft(store(), person, version_id)
    data = {
        "base": base_path(),
        **sync_config(person, draft),
        "base_text": draft.base_text,
        "line": line,
    }
    component = st.components.v2.component("rulebook_editor", js=_LOADER)
    use_stylesheet(Path(__file__).with_name("page.css"))
    # The container says that it is loading until the client marks it.
    with st.container(key="rulebook-editor"):
        told = component(data=data, key=f"editor-{version_id}", on_saved_change=lambda: None).get("saved")
    if isinstance(told, dict) and isinstance(moved := told.get("moved"), str):
        queue_toast("Someone in your group saved this draft. You are now editing that new version.")
        st.query_params["version"] = moved
        st.rerun()
    return draft
