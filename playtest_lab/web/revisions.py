"""The revision that a form's fields started from, so that saving cannot undo someone else's save unseen."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from playtest_lab.classroom.access import Collision


def started_from(form: str, revision: int, field: str) -> int:
    """Call it before drawing the form. `field` is the key of any of its widgets.

    A widget keeps its first value for as long as it stays on the page, whatever is stored meanwhile.
    """
    if field not in st.session_state or _key(form) not in st.session_state:
        st.session_state[_key(form)] = revision
    return int(st.session_state[_key(form)])


@contextmanager
def saving(form: str) -> Iterator[None]:
    """After a save, or a collision that the person is told of, the form stands at the stored revision."""
    try:
        yield
    except Collision:
        del st.session_state[_key(form)]
        raise
    del st.session_state[_key(form)]


def _key(form: str) -> str:
    return f"started from {form}"
