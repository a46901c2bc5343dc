"""A student's own group: finding one, inviting to it, and leaving it."""

import streamlit as st

from playtest_lab.classroom import membership
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.limits import NAME_LENGTH
from playtest_lab.web.context import actor, public_url, refusals, show_qr, store
from playtest_lab.web.people.widgets import show_code
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import rerun_with_toast


def find_group(me: Actor) -> None:
    st.write("A group shares its journals and hands in together. What you have made alone comes with you.")
    joining, starting = st.columns(2)
    with joining, st.form("join_group"):
        st.subheader("Join a group", anchor=False)
        code = st.text_input("Group code", st.query_params.get("code", ""), max_chars=20, autocomplete="off")
        if st.form_submit_button("Join the group", type="primary"):
            with refusals():
                membership.join_group(store(), me, code)
                st.query_params.clear()
                rerun_with_toast("You have joined the group.")
    with starting, st.form("start_group"):
        st.subheader("Start a group", anchor=False)
        name = st.text_input("Group name", max_chars=NAME_LENGTH, autocomplete="off")
        if st.form_submit_button("Start the group"):
            with refusals():
                membership.start_group(store(), me, name)
                rerun_with_toast("Now show the others your group's code.")


@st.fragment(run_every=5)
def show_members() -> None:
    with refusals():
        me = actor()
        for member in membership.my_group(store(), me).members:
            st.markdown(
                f":material/person: {plain(member.name)}{' (you)' if member.id == me.person_id else ''}"
            )


def invite(group: membership.GroupInfo) -> None:
    st.write("Others join with this **group code**, or by scanning.")
    show_code(group.code or "", "group")
    show_qr(public_url("group", code=group.code), width=180)


def change_group(me: Actor, group: membership.GroupInfo, may_leave: bool) -> None:
    with st.container(horizontal=True):
        with st.popover("Rename"), st.form("rename_group", border=False):
            name = st.text_input("New name", group.name, max_chars=NAME_LENGTH)
            if st.form_submit_button("Save"):
                with refusals():
                    membership.rename_group(store(), me, group.id, name)
                    rerun_with_toast("Renamed.")
        if may_leave:
            with st.popover("Leave"):
                st.write(f"The journals stay with the group. You can return with its code, **{group.code}**.")
                if st.button("Leave the group"):
                    with refusals():
                        membership.leave_group(store(), me)
                        rerun_with_toast("You have left the group.")
