"""Students' words with what must be offered for them, from the files beside this one."""

import re
from pathlib import Path
from typing import NamedTuple

from playtest_engine.language.matcher import offers
from tests.engine.language.real_games import HOUSE_RULES, text_of, without_house_rule

FOLDER = Path(__file__).parent


class Case(NamedTuple):
    game: str
    words: str
    wanted: str
    is_known_miss: str = ""

    @property
    def text(self):
        return without_house_rule(self.game) if self.game in HOUSE_RULES else text_of(self.game)

    def offered(self, limit=3):
        found = offers(self.text, self.words, limit=limit)
        return [
            "REMOVE " * (each.place == "remove") + "\n".join([*each.also, each.sentence]) for each in found
        ]

    def is_met(self):
        if self.wanted == "nothing":
            return not self.offered()
        # Each offer costs a loading of the game, and the first is nearly always the one.
        return any(re.search(self.wanted, each, re.I) for limit in (1, 3) for each in self.offered(limit))


def lines_of(name):
    lines = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def cases(name):
    return [Case(*line.split(" ¦ ")) for line in lines_of(name)]
