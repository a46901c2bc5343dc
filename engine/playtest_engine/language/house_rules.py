"""Adds sentences to a rulebook, each as a house rule with a switch of its own."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from textwrap import dedent, indent

from playtest_engine.errors import LabError
from playtest_engine.game_ref import GameRef
from playtest_engine.language.files import ref_of_text
from playtest_engine.language.game import RulebookGame
from playtest_engine.language.matcher import house_rules_for, with_suggestions
from playtest_engine.language.problems import Problem, RulebookError

_HEADING = re.compile(r'\n\nHouse rule "House rule \d+":\n')
_INDENT = "  "
_SHOWN = 200


def with_house_rules(game: RulebookGame, sentences: Sequence[str], suggests: bool = True) -> RulebookGame:
    """The game's text is kept as it is, so its lines keep their numbers. An error points into a sentence."""
    rules = [dedent("\n".join(each.splitlines())).strip() for each in sentences]
    if not all(rules):
        raise LabError("A house rule needs a sentence, such as “When you roll a 6, take another turn.”")
    text, starts = _appended(game, rules)
    try:
        return RulebookGame(ref_of_text(text, game.ref.id))
    except RulebookError as error:
        if not suggests:
            raise
        problems = [_with_offers(problem, rules, starts, game) for problem in error.problems]
        pointed = (_pointed(problem, rules, starts, game) for problem in with_suggestions(text, problems))
        raise LabError("\n".join(pointed)) from None


def added_house_rules(game: RulebookGame, other: GameRef) -> list[str]:
    """The sentences from which `with_house_rules` makes `other`; none if it does not."""
    _, *blocks = _HEADING.split(other.source.removeprefix(game.text))
    rules = [dedent(block).strip() for block in blocks]
    return rules if all(rules) and _appended(game, rules)[0] == other.source else []


def _appended(game: RulebookGame, rules: Sequence[str]) -> tuple[str, list[int]]:
    """Also gives the line on which each rule starts."""
    text, starts = game.text, []
    free = (number for number in count(1) if f"house_rule_{number}" not in game.options)
    for rule, number in zip(rules, free, strict=False):
        text += f'\n\nHouse rule "House rule {number}":\n'
        starts.append(text.count("\n") + 1)
        text += indent(rule, _INDENT)
    return text, starts


def _with_offers(
    problem: Problem, rules: Sequence[str], starts: Sequence[int], game: RulebookGame
) -> Problem:
    """A rule of one line may be in the student's own words, and may need more than one line to say."""
    rule = dict(zip(starts, rules, strict=True)).get(problem.line)
    found = house_rules_for(game.text, rule) if rule and "\n" not in rule else ()
    return replace(problem, suggestions=found or problem.suggestions)


def _pointed(problem: Problem, rules: Sequence[str], starts: Sequence[int], game: RulebookGame) -> str:
    tries = problem.tries()
    n = sum(start - 1 <= problem.line for start in starts) - 1
    if n < 0:
        where = f"line {problem.line} of the rulebook of {game.about.title}"
        return f"With this added, {where} cannot be played: {problem.text}{tries}"
    lines, row = rules[n].split("\n"), problem.line - starts[n]
    line = lines[min(max(row, 0), len(lines) - 1)]
    column = max(problem.column - len(_INDENT), 1) if row >= 0 else 1
    where = f"House rule {n + 1}" if rules[1:] else "The house rule"
    where += f", line {max(row, 0) + 1}" * (len(lines) > 1)
    shown = f"\n    {line}\n    {'^':>{column}}" if len(line) <= _SHOWN else ""
    return f"{where}, column {column}: {problem.text}{shown}{tries}"
