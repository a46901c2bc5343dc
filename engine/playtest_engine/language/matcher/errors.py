"""Gives each error the sentences that could stand in its place."""

import time
from collections.abc import Sequence
from dataclasses import replace

from playtest_engine.language.matcher import verbatim
from playtest_engine.language.matcher.facts import Facts, facts_of
from playtest_engine.language.matcher.ideas import unmarked
from playtest_engine.language.matcher.placement import Offer, Spot, spot_at
from playtest_engine.language.matcher.search import MAX_WORDS_LENGTH, best
from playtest_engine.language.problems import Problem, RulebookError

_SHOWN = 3
_SECONDS = 2.0
"""Errors that are not reached by then go without."""


def with_suggestions(text: str, problems: Sequence[Problem]) -> tuple[Problem, ...]:
    """An error that has suggestions of its own keeps them."""
    try:
        facts = facts_of(text)
    except RulebookError:
        return tuple(problems)
    deadline, found = time.process_time() + _SECONDS, []
    for problem in problems:
        is_due = not problem.suggestions and time.process_time() < deadline
        found.append(replace(problem, suggestions=_in_its_place(facts, problem)) if is_due else problem)
    return tuple(found)


def house_rules_for(text: str, words: str) -> tuple[str, ...]:
    """What could be added to this rulebook as a house rule, each with the pieces that it needs."""
    found = best(facts_of(text), unmarked(words[:MAX_WORDS_LENGTH]), Spot(only_rules=True), _SHOWN)
    return tuple("\n".join([*offer.also, offer.sentence]) for _, offer in found)


def _in_its_place(facts: Facts, problem: Problem) -> tuple[str, ...]:
    on_line = [each for each in facts.parsed.sentences if each.line == problem.line]
    wrong = [each for each in on_line if each.column <= problem.column and not each.label][-1:]
    if not wrong or len(wrong[0].text) > MAX_WORDS_LENGTH:
        return ()
    words, spot = unmarked(wrong[0].text) + ":" * wrong[0].has_colon, spot_at(facts, problem.line, True)
    if len(on_line) > 1:
        # An offer takes the place of a whole line, so one sentence among several can only be repaired.
        repairs = verbatim.ideas(facts, words, replace(spot, category="sentence"))
        return tuple(each.sentence for each in repairs if each.score < verbatim.EXACT)
    found = (offer for _, offer in best(facts, words, spot, _SHOWN))
    here = (each for each in found if each.place == "replace" and each.line == problem.line)
    return tuple(_with_pieces(each) for each in here if each.sentence.endswith(":") == words.endswith(":"))


def _with_pieces(offer: Offer) -> str:
    return offer.sentence + f"  # The game also needs: {' '.join(offer.also)}" * bool(offer.also)
