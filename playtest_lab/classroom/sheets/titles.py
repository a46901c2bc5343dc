"""Telling what a column holds from its title."""

import re
from collections.abc import Mapping, Sequence

from .rows import words

_ASKING = re.compile(r"^(please )?((what is|what s|whats|enter|type|write|which) )?(is )?(your |the )?")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SUMMARY = re.compile(
    r"((grand|sub|class|overall) ?)?(totals?|sum|summe|gesamt|average|avg|mean|median|moyenne|count)"
    r"( (\d+|students?|enrolled|enrollment|games?|of|rows|records|number|score))*|\d+ (students|games|rows)"
)


class Vocabulary:
    """Titles for each role, separated by commas, the likeliest first."""

    def __init__(self, titles: Mapping[str, str]) -> None:
        self._known = {
            words(title).replace(" ", ""): (role, rank)
            for role, listed in titles.items()
            for rank, title in enumerate(listed.split(","))
        }

    def candidates(self, cells: Sequence[str]) -> dict[str, list[int]]:
        """Every column that may serve each role, the likeliest first."""
        found = sorted((*hit, column) for column, cell in enumerate(cells) if (hit := self._look_up(cell)))
        columns: dict[str, list[int]] = {}
        for role, _, column in found:
            columns.setdefault(role, []).append(column)
        return columns

    def _look_up(self, title: str) -> tuple[str, int] | None:
        for form in (title, _ASIDE.sub("", title[:200])):
            if hit := self._known.get(_ASKING.sub("", words(form)).replace(" ", "")):
                return hit
        return None


def is_summary(cell: str) -> bool:
    """Whether a row that starts with this cell sums up the rows above."""
    return bool(_SUMMARY.fullmatch(words(cell)))
