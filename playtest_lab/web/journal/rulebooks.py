"""A rulebook, and the difference between two."""

from functools import lru_cache
from itertools import groupby

import streamlit as st

from playtest_engine.language.printout import INDENT
from playtest_engine.printed_rules import read_rulebook, rulebook_changes
from playtest_lab.web.journal.markup import element, show, use_styles

_LISTS = {"step": "ol", "bullet": "ul"}
_MAX_DEPTH = 6
_MARKS = {"same": "span", "removed": "del", "added": "ins"}


def show_rulebook(text: str) -> None:
    use_styles()
    show(*rule_blocks(text), css="jn-rules")


@lru_cache(maxsize=64)
def rule_blocks(text: str) -> tuple[str, ...]:
    blocks = []
    for kind, lines in groupby(read_rulebook(text), lambda line: line.kind):
        if kind in _LISTS:
            blocks.append(element(_LISTS[kind], *(_item(line.text) for line in lines)))
        else:
            blocks += [element("h4" if kind == "heading" else "p", line.text, dir="auto") for line in lines]
    return tuple(blocks)


def _item(text: str) -> str:
    """A printed rulebook marks each level of a rule inside a rule with an arrow. A page can indent."""
    depth = 0
    while text.startswith(INDENT) and depth < _MAX_DEPTH:
        text, depth = text.removeprefix(INDENT), depth + 1
    return element("li", text, dir="auto", css=f"jn-depth-{depth}" if depth else "")


def show_diff(before: str, after: str) -> None:
    """The lines that differ between two rulebooks, with old words struck out and new ones underlined."""
    changes = rulebook_changes(before, after)
    if not changes:
        st.caption("The two rulebooks read the same.")
        return
    lines = [
        element("p", *(part for mark, words in change.runs for part in (element(_MARKS[mark], words), " ")))
        for change in changes
    ]
    use_styles()
    show(*lines, css="jn-diff")
