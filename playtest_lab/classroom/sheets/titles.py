"""What a column's title suggests that it holds. Its values have to agree: see layout.py."""

import re
from collections.abc import Iterator, Mapping, Sequence

from .rows import words

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# Words that turn a title into a question or a phrase, and leave its meaning as it was.
_GRAMMAR = (
    "please what whats which is was were are there do did does you your yours we our the this that it its a "
    "of in on for s enter type write give select choose here how many much "
    "de del du des la le el l d tu su ton votre quel quelle est cual es dein deine ihr ihre wie ist"
)
_SUMMARY = re.compile(
    r"((grand|sub|class|overall) ?)?(totals?|sum|summe|gesamt|average|avg|mean|median|moyenne|count|minimum|"
    r"maximum|st(d|andard)? ?dev(iation)?( ?[sp])?|variance|mittelwert|durchschnitt|promedio|合計|平均|итого)"
    r"( (\d+|students?|enrolled|enrollment|games?|of|rows|records|number|score))*|\d+ (students|games|rows)"
)
_STATISTIC = re.compile(r"(min|max|sd|std|mode|range|n|lowest|highest|shortest|longest|media|somme)( \w+)?")


class Vocabulary:
    """Titles for each role, separated by commas, the likeliest first. A title may serve several roles.

    `padding` are words that add nothing in this kind of file. A title with one of the `foreign` words is
    about something else, as “Parent's name” is.
    """

    def __init__(self, titles: Mapping[str, str], padding: str = "", foreign: str = "") -> None:
        self._known: dict[str, dict[str, int]] = {}
        self._phrases = {role: [words(title) for title in each.split(",")] for role, each in titles.items()}
        for role, phrases in self._phrases.items():
            for rank, phrase in enumerate(phrases):
                for key in _keys(phrase.split()):
                    self._known.setdefault(key, {}).setdefault(role, rank)
        self._dropped = [set(), set(_GRAMMAR.split()), {*_GRAMMAR.split(), *padding.split()}]
        self._foreign = set(foreign.split())

    def candidates(self, cells: Sequence[str]) -> dict[str, list[int]]:
        """Every column that may serve each role, the likeliest first."""
        found = sorted(
            (role, rank, column)
            for column, cell in enumerate(cells)
            for role, rank in self._look_up(cell).items()
        )
        columns: dict[str, list[int]] = {}
        for role, _, column in found:
            columns.setdefault(role, []).append(column)
        return columns

    def mentions(self, title: str, role: str) -> bool:
        """Whether a role's title is among other words, which may or may not change its meaning."""
        text = f" {words(title)} "
        return not self.is_foreign(title) and any(f" {phrase} " in text for phrase in self._phrases[role])

    def is_foreign(self, title: str) -> bool:
        return not self._foreign.isdisjoint(words(title).split())

    def _look_up(self, title: str) -> dict[str, int]:
        for form in (title, _ASIDE.sub("", title[:200])):
            # Microsoft Forms numbers a question that has the title of one of its own columns.
            said = re.sub(r"(?<=name|mail)\d$", "", words(form)).split()
            for dropped in self._dropped:
                for key in _keys([word for word in said if word not in dropped]):
                    if key in self._known:
                        return self._known[key]
            if self.is_foreign(title):
                break
        return {}


def _keys(said: list[str]) -> Iterator[str]:
    """Neither spaces nor the order of words matter: “FirstName”, “name, first”."""
    yield "".join(said)
    yield " ".join(sorted(said))


def is_summary(cell: str) -> bool:
    """Whether a row that starts with this cell sums up the rows above."""
    return bool(_SUMMARY.fullmatch(words(cell)))


def may_be_summary(cell: str) -> bool:
    """Max and Min are also people, so the rest of the row has to decide."""
    return is_summary(cell) or bool(_STATISTIC.fullmatch(words(cell)))
