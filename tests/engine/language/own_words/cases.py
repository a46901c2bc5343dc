"""Students' words with what must be offered for them, from the files beside this one."""

import re
from pathlib import Path
from typing import NamedTuple

from playtest_engine.language.matcher import offers
from tests.engine.language.real_games import HOUSE_RULES, text_of, without_house_rule


class Case(NamedTuple):
    game: str
    words: str
    wanted: str

    @property
    def text(self):
        return without_house_rule(self.game) if self.game in HOUSE_RULES else text_of(self.game)

    def offered(self):
        found = offers(self.text, self.words, limit=3)
        return [
            "REMOVE " * (each.place == "remove") + "\n".join([*each.also, each.sentence]) for each in found
        ]

    def is_met(self):
        if self.wanted == "nothing":
            return not self.offered()
        return any(re.search(self.wanted, each, re.IGNORECASE) for each in self.offered())


def cases(name):
    lines = (Path(__file__).parent / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [Case(*line.split(" ¦ ")) for line in lines if line and not line.startswith("#")]
