"""What a reader must know before any figure: rules that were not played, too few games, unseeded luck.

These go into the headline, the names of versions and the summary, so every view and export has them.
"""

from collections.abc import Iterable, Sequence

from playtest_engine.exhibits import Exhibit
from playtest_engine.experiments.estimates import MIN_GAMES
from playtest_engine.experiments.request import Variant
from playtest_engine.experiments.study import Study
from playtest_engine.game import Json
from playtest_engine.wording import counted, either, plural, shorten

MARK = " (played without its rules in words)"
SAME_RULES = "Bots played the same rules on both sides, so this tests nothing."
MAX_QUOTED = 3
KEYS = ("played_without", "too_few_games", "not_repeatable")
"""In a summary, each is a sentence, and is absent unless it applies."""


def marked(label: str, worded_rules: Sequence[str]) -> str:
    """A version's name, for figures that are not quite that version's."""
    return label if not worded_rules or MARK in label else label[:250] + MARK


def played_without(worded_rules: Iterable[Sequence[str]]) -> str:
    """A sentence on each version's rules in words, or nothing if there are none."""
    rules = list(dict.fromkeys(rule for of_one in worded_rules for rule in of_one))
    if not rules:
        return ""
    quotes = [f"“{shorten(rule, 120).rstrip('.')}”" for rule in rules[:MAX_QUOTED]]
    quotes += [f"{len(rules) - MAX_QUOTED} more"] * (len(rules) > MAX_QUOTED)
    what = f"{'this' if len(rules) == 1 else 'these'} {plural(len(rules), 'rule')}"
    return f"Bots played without {what} in words: {either(quotes, 'and')}."


def _without_options(variants: Sequence[Variant]) -> str:
    lost = [f"“{each}”" for each in dict.fromkeys(each for one in variants for each in one.lost_options)]
    if not lost:
        return ""
    options = f"{plural(len(lost), 'option')} {either(lost, 'and')}"
    return f"This does not test the {options}, which this game does not have with new sentences."


def too_few_games(games: int | None) -> str:
    if games is None or games >= MIN_GAMES:
        return ""
    return f"Too few games to trust: this is from {counted(games, 'game')}; play at least {MIN_GAMES}."


def qualified(
    study: Study, summary: Json, exhibit: Exhibit, more_worded: Iterable[Sequence[str]] = ()
) -> tuple[Json, Exhibit]:
    request = study.request
    few = too_few_games(request.games or summary.get("games"))
    without = played_without([*(variant.worded_rules for variant in request.variants), *more_worded])
    without = " ".join(filter(None, [without, _without_options(request.variants)]))
    luck = next((game.outside_luck for game in study.loaded.values() if game.outside_luck), "")
    unseeded = f"The seed does not fix this game, which uses {luck}: another run gives other figures."
    sentences = zip(KEYS, (without, few, unseeded * bool(luck)), strict=True)
    summary = summary | {key: sentence for key, sentence in sentences if sentence}
    return summary, exhibit.model_copy(update={"headline": headline(summary, exhibit.headline)})


def headline(summary: Json, conclusion: str) -> str:
    """Whoever writes a new conclusion from a summary passes it through here."""
    return " ".join([*(summary[key] for key in KEYS if key in summary), conclusion])
