"""The live dashboard, and its projector view."""

from html import escape
from urllib.parse import urlencode

import streamlit as st

from playtest_engine.wording import counted, plural
from playtest_lab.classroom import teaching
from playtest_lab.classroom.people import ClassInfo
from playtest_lab.classroom.teaching import AssignmentInfo, Dashboard, GroupLine, StepState, clock
from playtest_lab.demo import sample_students_here
from playtest_lab.web.context import actor, base_path, public_url, refusals, show_qr, store
from playtest_lab.web.navigation import link
from playtest_lab.web.people.claims import count_waiting
from playtest_lab.web.sessions import people_online
from playtest_lab.web.site import is_demo
from playtest_lab.web.teaching.help_requests import show_calls
from playtest_lab.web.teaching.labels import deadline
from playtest_lab.web.teaching.picker import student_link
from playtest_lab.web.text import plain

REFRESH_SECONDS = 5
MAX_ROWS = 60
_NO_MENU = """<style>[data-testid="stSidebar"], [data-testid="stHeader"] { display: none; }</style>"""


@st.fragment(run_every=REFRESH_SECONDS)
def show_room(assignment_id: str) -> None:
    with refusals():
        board = teaching.get_dashboard(store(), actor(), assignment_id, _online())
        if board.groups:
            _show_totals(board)
        show_calls(board)
        if not board.groups:
            st.info(
                "Nobody has joined yet. Put the QR code on the projector, and groups appear here."
                if board.assignment.group_ids is None
                else "No student has this lab now. Choose some on Labs, under *Times and groups*."
            )
            return
        _show_grid(board)
        _show_tables(board)


def _online() -> set[str]:
    return people_online() | (sample_students_here(store()) if is_demo() else set())


def _anchor(text: str, page: str, **params: object) -> str:
    address = escape(f"{base_path()}/{page}?{urlencode(params)}")
    return f'<a href="{address}" target="_blank" rel="noopener">{escape(text)}</a>'


def _tiles(*tiles: tuple[object, str, str]) -> str:
    cells = "".join(f'<li class="{mood}"><b>{value}</b> {label}</li>' for value, label, mood in tiles)
    return f'<ul class="room-totals">{cells}</ul>'


def _show_totals(board: Dashboard) -> None:
    groups = board.groups
    stuck, handed = sum(bool(g.stuck_for) for g in groups), sum(bool(g.progress.handed_in_at) for g in groups)
    here = f"{sum(g.present for g in groups):,} of {sum(len(g.members) for g in groups):,}"
    st.html(
        _tiles(
            (here, "students here", ""),
            (len(board.calls), "asking for help", "calling" if board.calls else ""),
            (stuck, "stuck", "stuck" if stuck else ""),
            (f"{handed} of {len(groups)}", "handed in", ""),
        )
    )


def _show_grid(board: Dashboard) -> None:
    calling = {call.group_id for call in board.calls}
    groups = sorted(board.groups, key=lambda each: (each.id not in calling, not each.stuck_for))
    if len(groups) > MAX_ROWS:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            sought = st.text_input("Find a group or student", width=300).casefold().strip()
            everything = st.toggle(f"Show all {len(groups)}, not the first {MAX_ROWS}")
        groups = [
            g for g in groups if sought in " ".join([g.name, *(name for name, _ in g.members)]).casefold()
        ]
        groups = groups if everything else groups[:MAX_ROWS]
    steps = board.assignment.lab.steps
    head = "".join(f'<th scope="col"><b>{n}</b> {escape(step.title)}</th>' for n, step in enumerate(steps, 1))
    rows = "".join(_row(group, group.id in calling) for group in groups)
    st.html(
        '<div class="room-grid" tabindex="0" role="region" aria-label="Groups against steps"><table>'
        f'<thead><tr><th scope="col">Group</th>{head}</tr></thead><tbody>{rows}</tbody></table></div>'
    )
    minutes = teaching.dashboard.STUCK_AFTER.seconds // 60
    st.caption(
        "✓ done · ▶ next step · ● here · ○ away. A group's name opens its journal. "
        f"Stuck: someone is here, and the group has not played or written anything for {minutes} minutes."
        + " Regrouped: students are listed with the group that they handed in with, wherever they are now."
        * any(group.regrouped for group in groups)
    )


def _row(group: GroupLine, calling: bool) -> str:
    progress = group.progress
    name = (
        _anchor(group.name, "journal", journal=progress.journal_id)
        if progress.journal_id
        else escape(group.name)
    )
    tags = [
        ("calling", "help" * calling),
        ("stuck", f"stuck {clock.span(group.stuck_for)}" if group.stuck_for else ""),
        ("stuck", ("late" if progress.handed_in_at else "overdue") * group.late),
        ("", "extension" * group.extended),
        ("", "regrouped" * group.regrouped),
    ]
    shown = "".join(f' <span class="tag {mood}">{text}</span>' for mood, text in tags if text)
    people = " ".join(
        f'<span class="{"here" if here else "away"}">{"●" if here else "○"} {escape(member)}</span>'
        for member, here in group.members
    )
    cells = "".join(_cell(state, state is progress.next) for state in progress.steps)
    return f'<tr><th scope="row"><b>{name}</b>{shown}<small>{people}</small></th>{cells}</tr>'


def _cell(state: StepState, is_next: bool) -> str:
    if state.done:
        return '<td class="done" aria-label="done">✓</td>'
    part = f"{state.have}/{state.need}" if state.have else ""
    return f'<td class="next" aria-label="next {part}">▶ {part}</td>' if is_next else f"<td>{part}</td>"


def _show_tables(board: Dashboard) -> None:
    st.subheader("Tables running", anchor=False)
    if not board.tables:
        st.caption("None now. Each game is listed here as it starts, to watch.")
        return
    lines = [
        f"<li>{_anchor(f'{table.title} {table.version}', 'play', table=table.id, watch=1)} "
        + escape(", ".join(seat.name for seat in table.seats if seat.kind == "person"))
        + (" (waiting for players)" if table.status == "waiting" else "")
        + "</li>"
        for table in board.tables
    ]
    st.html(f'<ul class="room-tables">{"".join(lines)}</ul>')


def show_projector(course: ClassInfo, info: AssignmentInfo) -> None:
    st.html(_NO_MENU)
    with st.container(key="projected"):
        progress, way_in = st.columns([5, 4], gap="large")
    with way_in, st.container(key="way-in", gap="xsmall"):
        address = public_url("join" if course.joining_open else "assignments")
        # Browsers supply "http://" themselves, and every letter less makes the rest larger.
        address = address.removeprefix("http://")
        code = f"<p>Class code <b>{escape(course.code)}</b></p>" * course.joining_open
        st.html(f'<div class="address" style="--letters:{len(address)}"><b>{escape(address)}</b>{code}</div>')
        show_qr(student_link(course, info), with_address=False)
    with progress:
        st.title(plain(info.lab.title), anchor=False)
        _show_overview(info)
        link("dashboard", "Leave the projector view", assignment=info.id)


@st.fragment(run_every=REFRESH_SECONDS)
def _show_overview(info: AssignmentInfo) -> None:
    with refusals():
        room = teaching.overview(store(), actor(), info.id, _online())
        whole = max(room.groups, 1)
        bars = "".join(
            f'<li><span>{n}. {escape(step.title)}</span><span class="bar">'
            f'<i class="done" style="width:{done / whole:.1%}"></i>'
            f'<i class="next" style="width:{working / whole:.1%}"></i></span>'
            f"<span>{done} done{f', {working} on it' if working else ''}</span></li>"
            for n, (step, done, working) in enumerate(
                zip(info.lab.steps, room.done, room.working, strict=False), 1
            )
        )
        totals = _tiles(
            (room.present, "here", ""),
            (room.tables, f"{plural(room.tables, 'table')} running", ""),
            (room.calls, "waiting for help", "calling" if room.calls else ""),
        )
        line = escape(f"{counted(room.groups, 'group')} · {deadline(info)}")
        st.html(f'<div class="projector">{totals}<ol>{bars}</ol><p>{line}</p></div>')
        if waiting := count_waiting(actor(), info.class_id):
            link("classes", f"**{waiting:,} waiting to be let in**", **{"class": info.class_id})
