"""The rules of a version, and what a patch makes of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from playtest_engine.catalog import find_game
from playtest_engine.errors import LabError
from playtest_engine.game import Game
from playtest_engine.options import Settings, changes
from playtest_lab.classroom.journal.fields import MAX_RULES, written

HOUSE_RULES_HEADING = "# House rules (bots and the board do not follow these)"
MAX_RULE_LINES = 1_000


@dataclass(frozen=True)
class Rules:
    settings: Settings
    rulebook: str
    house_rules: list[str] = field(default_factory=list)


def coded_rules(game: Game, settings: Settings, house_rules: Sequence[str] = ()) -> Rules:
    lines = [game.rulebook(settings)]
    if house_rules:
        lines += [HOUSE_RULES_HEADING, *(f"- {rule}" for rule in house_rules)]
    return Rules(settings, "\n".join(lines), list(house_rules))


def paper_rules(text: str) -> Rules:
    rulebook = written(text, "The rules text", MAX_RULES)
    if not rulebook:
        raise LabError("Write the rules, even if only a first line of them.")
    if rulebook.count("\n") >= MAX_RULE_LINES:
        raise LabError(f"The rules text can have {MAX_RULE_LINES:,} lines at most.")
    return Rules({}, rulebook)


def patched_rules(
    game_id: str | None,
    base: Rules,
    options: Mapping[str, object] | None = None,
    words: str = "",
    rulebook: str | None = None,
    dropped: Sequence[str] = (),
) -> Rules:
    """`base` with options changed, a house rule added or some `dropped`; for paper, with a new `rulebook`."""
    if game_id is None:
        if options:
            raise LabError("A paper prototype has no options; change its rules text instead.")
        text = base.rulebook if rulebook is None else rulebook
        return paper_rules(f"{text}\n{words}")
    game = find_game(game_id)
    settings = game.settings(options={**still_declared(game, base.settings), **(options or {})})
    added = written(" ".join(words.split()), "The rule in words")
    kept = [rule for rule in base.house_rules if rule not in dropped]
    rules = coded_rules(game, settings, [*kept, added] if added and added not in kept else kept)
    if len(rules.rulebook) > MAX_RULES:
        raise LabError(f"A rulebook can hold {MAX_RULES:,} characters; drop a house rule to make room.")
    return rules


def differs(game_id: str | None, before: Rules, after: Rules) -> bool:
    if game_id is None:
        return before.rulebook.split() != after.rulebook.split()
    if before.house_rules != after.house_rules or changes(before.settings, after.settings):
        return True
    return before.rulebook != after.rulebook


def still_declared(game: Game, settings: Settings) -> Settings:
    """Stored settings without the options that a student has since taken out of their game's code."""
    declared = game.options
    return {name: value for name, value in settings.items() if name in declared}


def changes_in_words(before: Settings, after: Settings) -> list[str]:
    return [
        f"{name.capitalize()}: {old} → {new}".replace("_", " ")
        for name, (old, new) in changes(before, after).items()
    ]
