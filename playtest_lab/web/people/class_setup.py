"""Creating a class, letting students in, and its staff."""

import streamlit as st

from playtest_lab.classroom import membership, people, playtest_links
from playtest_lab.classroom.access import Actor, Role
from playtest_lab.classroom.limits import MAX_PASSPHRASE_LENGTH, NAME_LENGTH
from playtest_lab.web.context import browser, public_url, refusals, show_qr, store
from playtest_lab.web.navigation import link
from playtest_lab.web.people.claims import show_arrivals
from playtest_lab.web.people.staff_sign_in import NOT_ENCRYPTED, show_pairing_code
from playtest_lab.web.people.widgets import show_code
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import rerun_with_toast

TAB = "class_tab"
_SWITCHES = {
    "joining_open": ("Joining is open", "Those who have joined can always come back."),
    "roster_only": ("Only students on the roster", "They claim their place by id or e-mail address."),
    "students_choose_groups": ("Students form their own groups", "Otherwise only staff can move them."),
}


def _name_and_zone(name: str, zone: str) -> tuple[str, str]:
    zones = people.time_zones()
    return (
        st.text_input("Class name", name, max_chars=NAME_LENGTH, placeholder="Game Design, autumn term"),
        st.selectbox("Time zone of its due dates", zones, zones.index(zone if zone in zones else "UTC")),
    )


def new_class_form(me: Actor) -> None:
    with st.form(f"new_class_{len(me.staff_of)}", border=False, width=480):
        name, zone = _name_and_zone("", st.context.timezone or "UTC")
        if st.form_submit_button("Create the class", type="primary"):
            with refusals():
                st.query_params["class"] = people.create_class(store(), me, name, zone).id
                st.session_state[TAB] = "Joining"
                rerun_with_toast("Now show students the code.")


def new_class_button(me: Actor) -> None:
    if st.button("New class", icon=":material/add:"):
        _new_class(me)


@st.dialog("New class")
def _new_class(me: Actor) -> None:
    st.caption("Make one class for each section. You can assign a lab to several classes at once.")
    new_class_form(me)


def tab_button(label: str, tab: str, icon: str) -> None:
    """Opens another tab of the Classes page."""
    st.button(label, icon=icon, type="tertiary", on_click=lambda: st.session_state.update({TAB: tab}))


def show_joining(me: Actor, course: people.ClassInfo) -> None:
    scan, rest = st.container(key="joining").columns([2, 3], gap="large")
    with scan:
        show_qr(public_url("join", code=course.code), width=360)
    with rest:
        st.write(f"Scan, or open **`{public_url('join').partition('://')[2]}`** and enter:")
        show_code(course.code, "class")
        show_arrivals(course.id)
        for name, (label, hint) in _SWITCHES.items():
            now = getattr(course, name)
            if st.toggle(label, now, help=hint, key=f"{name}_{course.id}_{now}") != now:
                with refusals():
                    people.set_joining(store(), me, course.id, **{name: not now})
                    st.rerun()
        with st.container(horizontal=True, vertical_alignment="center"):
            tab_button("Import a roster", "Students", ":material/list_alt:")
            link("labs", "Assign a lab")


def show_staff(me: Actor, course: people.ClassInfo) -> None:
    st.caption("Assistants run the room and grade. Instructors also add staff, and export and erase data.")
    staff, plain_http = membership.list_staff(store(), me, course.id), browser().plain_http
    for member in staff:
        row = st.container(horizontal=True, vertical_alignment="center", border=True)
        row.markdown(f"**{plain(member.name)}**, {member.role}", width="stretch")
        myself = member.id == me.person_id
        managed = me.role == "instructor" and not member.is_owner and not myself
        with refusals():
            if (
                (myself or managed)
                and not plain_http
                and row.button("Pair a device", key=f"pair_{member.id}")
            ):
                show_pairing_code(me, member)
            if myself and row.button("Sign out my other devices"):
                membership.sign_out_other_devices(store(), me, browser())
                rerun_with_toast("Your other devices are signed out.")
            if managed and not plain_http and row.button("New staff code", key=f"recode_{member.id}"):
                _show_staff_code(member.name, membership.reset_staff_code(store(), me, member.id))
            if managed and row.button("Remove", key=f"remove_{member.id}"):
                membership.remove_staff(store(), me, course.id, member.id)
                rerun_with_toast(f"{member.name} is no longer on this class's staff.")
    if plain_http:
        st.info(f"{NOT_ENCRYPTED} To add staff or pair a device, use the server's own computer.")
    elif me.role == "instructor":
        _add_staff(
            me, course, [each for each in membership.list_colleagues(store(), me) if each not in staff]
        )


def _add_staff(me: Actor, course: people.ClassInfo, colleagues: list[membership.StaffMember]) -> None:
    if added := st.session_state.pop("staff_added", None):
        _show_staff_code(*added)
    with st.form("add_staff", width=480):
        name = st.text_input("Name of someone to add", max_chars=NAME_LENGTH, autocomplete="off")
        roles: list[Role] = ["assistant", "instructor"]
        role = st.radio("Role", roles, format_func=str.capitalize, horizontal=True)
        if st.form_submit_button("Add to the staff"):
            with refusals():
                st.session_state["staff_added"] = (
                    name,
                    membership.add_staff(store(), me, course.id, name, role),
                )
                st.rerun()
    for colleague in colleagues:
        if st.button(f"Add {plain(colleague.name)}, from another of your classes", key=f"add_{colleague.id}"):
            with refusals():
                membership.add_colleague(store(), me, course.id, colleague.id)
                rerun_with_toast("Added. Their staff code stays the same.")


def _show_staff_code(name: str, code: str) -> None:
    st.success(f"Give {plain(name)} this code to enter under *For instructors*. It is shown only now.")
    show_code(code, "staff")
    if not public_url("home").startswith("https:"):
        st.caption(
            "It works on the server's own computer. For their phone or laptop, press **Pair a device**."
        )


def show_settings(me: Actor, course: people.ClassInfo) -> None:
    with st.form(f"edit_class_{course.id}", width=480):
        name, zone = _name_and_zone(course.name, course.time_zone)
        if st.form_submit_button("Save"):
            with refusals():
                people.edit_class(store(), me, course.id, name, zone)
                rerun_with_toast("Saved.")
    allowed = st.toggle(
        "Groups may share playtest links outside the class",
        course.outside_links,
        key=f"links_{course.id}_{course.outside_links}",
    )
    st.caption("A link shows one version of a game, and no names. While this is off, no link works.")
    if allowed != course.outside_links:
        with refusals():
            playtest_links.allow_links(store(), me, course.id, allowed)
            rerun_with_toast(f"Playtest links are {'on' if allowed else 'off'}.")
    if st.button(
        "Change the class code", help="The old code and QR code stop working. Nobody is signed out."
    ):
        with refusals():
            people.change_class_code(store(), me, course.id)
            rerun_with_toast("The class has a new code.")
    if membership.is_owner(store(), me) and not (
        browser().plain_http or membership.needs_passphrase(store())
    ):
        with st.expander("Change your passphrase", width=480), st.form("passphrase", border=False):
            old = st.text_input("Current passphrase", type="password", autocomplete="current-password")
            new = st.text_input("New passphrase", type="password", max_chars=MAX_PASSPHRASE_LENGTH)
            if st.form_submit_button("Change it"):
                with refusals():
                    membership.change_passphrase(store(), me, browser(), old, new)
                    rerun_with_toast("Changed. Your other browsers are signed out.")
