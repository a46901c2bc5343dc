"""Small pieces that these pages share."""

from collections import Counter
from collections.abc import Iterable

import streamlit as st

from playtest_lab.classroom.people import Member


def show_code(code: str, key: str) -> None:
    with st.container(key=f"big-code-{key}"):
        st.code(code, language=None, wrap_lines=True)


def member_labels(members: Iterable[Member]) -> dict[str, str]:
    """A label for each id, in order of name, that tells namesakes apart."""
    ordered = sorted(members, key=lambda member: (member.name.casefold(), member.id))
    times = Counter(member.name for member in ordered)
    return {
        member.id: member.name
        if times[member.name] == 1
        else f"{member.name} ({member.student_id or member.email or member.id[:4]})"
        for member in ordered
    }
