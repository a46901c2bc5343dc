"""Small pieces that these pages share."""

from collections import Counter
from collections.abc import Iterable, Sequence

import streamlit as st

from playtest_lab.classroom.membership import GroupInfo, Member
from playtest_lab.classroom.people import distinct_names


def show_code(code: str, key: str) -> None:
    with st.container(key=f"big-code-{key}"):
        st.code(code, language=None, wrap_lines=True)


def member_labels(members: Iterable[Member]) -> dict[str, str]:
    """A label for each id, in order of name, that tells namesakes apart."""
    return distinct_names(sorted(members, key=lambda member: (member.name.casefold(), member.id)))


def group_labels(groups: Sequence[GroupInfo]) -> dict[str, str]:
    """A label for each id, all different, since a list box knows its options by their labels."""
    students = member_labels(member for group in groups for member in group.members)
    labels = {}
    for group in groups:
        name = students[group.members[0].id] if group.personal and group.members else group.name
        labels[group.id] = name if group.members else f"{name} (no members now)"
    times = Counter(labels.values())
    return {key: label if times[label] == 1 else f"{label} ({key[:4]})" for key, label in labels.items()}
