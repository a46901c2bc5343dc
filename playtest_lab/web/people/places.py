"""Staff remove places on the roster that nobody has claimed."""

import streamlit as st

from playtest_engine.errors import LabError
from playtest_engine.wording import counted
from playtest_lab.classroom import membership
from playtest_lab.classroom.access import Actor
from playtest_lab.web.context import refusals, store
from playtest_lab.web.people.widgets import member_labels
from playtest_lab.web.toasts import rerun_with_toast


def offer_removal(me: Actor, groups: list[membership.GroupInfo]) -> None:
    labels = member_labels(member for group in groups for member in group.members)
    free = {member.id: group for group in groups for member in group.members if not member.joined}
    if not free:
        return
    places = {
        key: label + ("" if free[key].personal else f", {free[key].name}")
        for key, label in labels.items()
        if key in free
    }
    with (
        st.expander("Remove unclaimed places", icon=":material/person_remove:"),
        st.form("places", border=False),
    ):
        chosen = st.multiselect(
            f"{counted(len(places), 'place')} on the roster that nobody has claimed",
            places,
            format_func=places.__getitem__,
        )
        if st.form_submit_button("Remove these places"):
            with refusals():
                if not chosen:
                    raise LabError("Choose the places to remove.")
                membership.remove_places(store(), me, chosen)
                rerun_with_toast(f"Removed {counted(len(chosen), 'place')}.")
