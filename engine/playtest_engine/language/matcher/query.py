"""What every reader is given, and how well a reading covers the student's words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from playtest_engine.language.matcher.facts import Facts
from playtest_engine.language.matcher.lexicon import Gist
from playtest_engine.language.matcher.patterns import Found, find
from playtest_engine.language.matcher.placement import Spot
from playtest_engine.language.matcher.spelling import FILLER

NEGATIONS = frozenset(("not", "no", "never", "cannot", "nolonger", "unless", "without", "neither", "@nobody"))
_UNKNOWN, _CONCEPT, _NEGATION = 0.6, 0.8, 3.0
"""What a word costs when a reading leaves it out. A number, a card or a player costs 1."""
DECISIVE = re.compile(
    r"[2-9]|\d\d+|#.*|@(?!you$|they$|someone$|all$|another$).*|not|cannot|never|unless|inarow|timesper|winround"
    r"|skip|extraturn|reverse|steal|swap|wild|tostart|endturn|endgame|atleast|atmost|morethan|lessthan"
    r"|reroll|reveal|look|reset|discard|give|gain|start|begin|lowest|\$(?!score$).*"
    r"|nolonger|except|less|fewer|subtract|double|twiceasmuch|foreach|behind|ahead|firsttime|nextturn|lose"
)
"""A reading that leaves out one of these is another rule, however much else it covers."""
_ANOTHER_RULE = 0.5


@dataclass(frozen=True)
class Query:
    facts: Facts
    gist: Gist
    spot: Spot

    def find(self, pattern: str) -> Found | None:
        return find(pattern, self.gist.text)

    def find_in_full(self, pattern: str) -> Found | None:
        """Among all the words, understood or not."""
        return find(pattern, self.gist.full)

    def fit(self, used: Iterable[str]) -> float:
        """From 0 to 1: the share of what was said that these words of the gist account for."""
        left, covered = self.gist.full.split(), 0
        for word in used:
            if word in left:
                left.remove(word)
                covered += word not in (",", "and", "then", "@you", "to", "of")
        lost = sum(self._cost(word) for word in left if word not in FILLER)
        share = covered / (covered + lost) if covered else 0
        return min(share, _ANOTHER_RULE) if any(map(DECISIVE.fullmatch, left)) else share

    def _cost(self, word: str) -> float:
        if word in NEGATIONS or word == "until":
            return _NEGATION
        return _UNKNOWN if word in self.gist.unknown else _CONCEPT if word.isalpha() else 1
