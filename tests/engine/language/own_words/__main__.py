"""Scores sets of wordings: `python -m tests.engine.language.own_words paraphrases` prints each miss."""

import sys

from tests.engine.language.own_words.cases import cases

for name in sys.argv[1:]:
    missed = [each for each in cases(name) if not each.is_met()]
    for each in missed:
        print(f"{each.game}: {each.words}", *(f"    {offer!r}" for offer in each.offered()), sep="\n")
    print(f"{name}: {len(cases(name)) - len(missed)} of {len(cases(name))}")
