"""The rules about reaching a numbered space, which boards and print and play both show on that space."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from playtest_engine.language.program import Program
from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.translation import inventory as inv

_ARRIVAL = re.compile(
    r"\b(?:(?P<lands>lands? on)|pass(?:es)?|reach(?:es)?) "
    r"(?:spaces? (?P<numbers>\d+(?:(?:,| or| and)+ (?:space )?\d+)*)|the last space)"
    r"(?: of the (?P<track>\w+))?(?P<rest>.*)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Arrival:
    space: int
    sentence: Sentence
    is_landing: bool
    rest: str
    """The sentence's words after the space."""


def arrivals_on(track: inv.Pieces, sentences: Iterable[Sentence], program: Program) -> Iterator[Arrival]:
    for sentence in sentences:
        found = sentence not in program.idle and not sentence.label and _ARRIVAL.search(sentence.text)
        if (
            not found
            or (found["track"] or program.inventory.tracks[0].name).lower() not in track.name.lower()
        ):
            continue
        for number in map(int, re.findall(r"\d+", found["numbers"] or str(len(track.ids)))):
            if 1 <= number <= len(track.ids):
                yield Arrival(track.ids[number - 1], sentence, bool(found["lands"]), found["rest"])
