"""Likely design bugs, read from the results alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from playtest_engine.experiments.estimates import ALPHA, Estimate, share_estimate
from playtest_engine.experiments.metrics import BOT, SEAT
from playtest_engine.experiments.study import Arm, Study
from playtest_engine.experiments.tally import Tally
from playtest_engine.experiments.tournament import solo_metric, strength
from playtest_engine.figures import figure
from playtest_engine.game import Json
from playtest_engine.line_counts import FoundGap, never_ran
from playtest_engine.wording import either

FAVOURED = 1.1
"""Times a fair share of the wins."""
OFTEN_UNFINISHED = 0.01
OFTEN_SHORT = 0.01
MOSTLY_FORCED = 0.75
MOSTLY_TIES = 0.5
DOMINANT = 1.25
NO_BETTER = 1.15
AT_MOST = 1.5
"""A slow bot plays too few games to rule out a small edge, but must rule out this one."""
RULE_GAMES = 300
"""Fewer games than this say little about a rule that did not come up."""


@dataclass(frozen=True, eq=False)
class Played:
    variant: int
    arm: Arm
    tally: Tally
    challenge: bool
    """One bot among others of one kind, as opposed to a table played for its own sake."""

    def example(self, metric: str = "") -> Json:
        return {"variant": self.variant, "index": self.tally.examples.get(metric, 0)}


@dataclass(frozen=True)
class Finding:
    kind: str
    title: str
    text: str
    evidence: Json
    example: Json


def simple_bots(study: Study, names: Sequence[str]) -> list[str]:
    """Those that follow a fixed recipe. That a bot which looks ahead wins is skill, not a flaw."""
    thinkers = ("random", "search", study.game.about.best_bot)
    return [name for name in names if name.partition(":")[0] not in thinkers]


def findings_from(study: Study, played: Sequence[Played], complete: bool) -> list[Finding]:
    tables = [each for each in played if not each.challenge]
    alpha = ALPHA / (len(played) + len(tables) * (study.seats + 4))
    found = [*_gaps(played), *_favoured_seat(study, tables, alpha), *_unfinished(study, tables, alpha)]
    found += [*_too_short(study, tables, alpha), *_forced(tables, alpha), *_ties(tables, alpha)]
    if complete:
        found += [*_dominant(study, played, alpha), *_no_skill(study, played, alpha), *_idle_rules(played)]
        found += _idle_sentences(played)
    return found


def _worst(cases: Sequence[tuple[Played, Estimate, str]]) -> tuple[Played, Estimate, str, str]:
    """The clearest case, from bots that try to win if there is one, and a sentence on the others."""
    ranked = sorted(cases, key=lambda case: (set(case[0].arm.names) == {"random"}, -case[1].low))
    others = [f"{table.arm.label} ({detail}{estimate.mean:.0%})" for table, estimate, detail in ranked[1:]]
    return *ranked[0], f" It also shows among {either(others, 'and')}." if others else ""


def _evidence(table: Played, estimate: Estimate) -> Json:
    return {"bots": table.arm.names, "games": table.tally.games, "seed": table.arm.seed, **estimate.json()}


def _gaps(played: Sequence[Played]) -> Iterator[Finding]:
    """Each as the lineup that played most games met it, since a few games give a poor share."""
    found: dict[tuple[int, str], tuple[Played, FoundGap]] = {}
    for table in sorted(played, key=lambda each: (each.challenge, -each.tally.games)):
        for gap in table.tally.lines.gaps():
            found.setdefault((gap.line, gap.what), (table, gap))
    for table, gap in found.values():
        games, tries = table.tally.games, " Or: ".join(gap.suggestions)
        yield Finding(
            "gap",
            f"A gap in the rules at {table.tally.lines.cite(gap.line)}",
            f"{gap.text} That was with {table.arm.label}." + f" Try: {tries}" * bool(tries),
            _evidence(table, share_estimate(round(gap.share * games), games))
            | {"line": gap.line, "suggestions": list(gap.suggestions)},
            {"variant": table.variant, "index": gap.game},
        )


def _favoured_seat(study: Study, tables: Sequence[Played], alpha: float) -> Iterator[Finding]:
    cases, seats, fair = [], {}, study.game.fair_shares(study.settings)
    for table in tables if study.seats > 1 else ():
        wins = [table.tally.total(f"{SEAT}{seat + 1}") for seat in range(study.seats)]
        ratios = [won / share for won, share in zip(wins, fair, strict=True)]
        best = ratios.index(max(ratios))
        if share_estimate(wins[best], sum(wins), alpha).low > FAVOURED * fair[best]:
            seats[table.variant] = best + 1
            cases.append((table, share_estimate(wins[best], sum(wins)), f"seat {best + 1}, "))
    if cases:
        table, share, _, others = _worst(cases)
        seat = seats[table.variant]
        yield Finding(
            "seat-advantage",
            f"Seat {seat} is favoured",
            f"Among {table.arm.label}, seat {seat} takes {figure(share.mean, True)} of the wins, "
            f"where {fair[seat - 1]:.0%} would be fair.{others}",
            _evidence(table, share) | {"seat": seat},
            table.example(f"{SEAT}{seat}"),
        )


def _beyond(
    tables: Sequence[Played], metric: str, limit: float, alpha: float
) -> list[tuple[Played, Estimate, str]]:
    estimates = [
        (table, table.tally.estimate(metric), table.tally.estimate(metric, alpha)) for table in tables
    ]
    return [
        (table, plain, "") for table, plain, strict in estimates if plain and strict and strict.low > limit
    ]


def _unfinished(study: Study, tables: Sequence[Played], alpha: float) -> Iterator[Finding]:
    if cases := _beyond(tables, "unfinished", OFTEN_UNFINISHED, alpha):
        table, share, _, others = _worst(cases)
        yield Finding(
            "unfinished",
            "Some games never end",
            f"Among {table.arm.label}, {figure(share.mean, True)} of games are still unfinished "
            f"when they reach the limit on {study.game.about.unit}s.{others}",
            _evidence(table, share),
            table.example("unfinished"),
        )


def short_games(study: Study, tally: Tally) -> float:
    """Those that ended before every player had a turn, or within one round."""
    enough = max(study.seats, 2) if study.game.about.unit == "turn" else 2
    return sum(count for length, count in tally.lengths.counts.items() if length < enough)


def _too_short(study: Study, tables: Sequence[Played], alpha: float) -> Iterator[Finding]:
    unit = study.game.about.unit
    by_turns = unit == "turn" and study.seats > 1
    cases = []
    for table in tables:
        counts, games = table.tally.lengths.counts, table.tally.games
        short = short_games(study, table.tally)
        if 0 in counts or share_estimate(short, games, alpha).low > OFTEN_SHORT:
            cases.append((table, share_estimate(short, games), ""))
    if cases:
        table, share, _, _ = _worst(cases)
        first = table.tally.lengths.first
        when = "before every player has had a turn" if by_turns else f"within one {unit}"
        unplayed = f" Some are over before the first {unit}." if 0 in first else ""
        yield Finding(
            "too-short",
            "Some games are over before they start",
            f"Among {table.arm.label}, {figure(share.mean, True)} of games end {when}.{unplayed}",
            _evidence(table, share),
            {"variant": table.variant, "index": first[min(first)]},
        )


def _forced(tables: Sequence[Played], alpha: float) -> Iterator[Finding]:
    cases = _beyond(tables, "forced", MOSTLY_FORCED, alpha)
    if len(cases) * 2 > len(tables):
        table, share, _, _ = _worst(cases)
        yield Finding(
            "forced-moves",
            "Players rarely have a choice",
            f"Among {table.arm.label}, {figure(share.mean, True)} of moves leave the player "
            "nothing to choose.",
            _evidence(table, share),
            table.example(),
        )


def _ties(tables: Sequence[Played], alpha: float) -> Iterator[Finding]:
    if cases := _beyond(tables, "ties", MOSTLY_TIES, alpha):
        table, share, _, others = _worst(cases)
        yield Finding(
            "mostly-ties",
            "Most games end in a tie",
            f"Among {table.arm.label}, {figure(share.mean, True)} of games have "
            f"more than one winner.{others}",
            _evidence(table, share),
            table.example("ties"),
        )


def _dominant(study: Study, played: Sequence[Played], alpha: float) -> Iterator[Finding]:
    """A recipe that beats every table it joins, and at whose own table no other bot gets a fair share."""
    results = [
        (p, found) for p in played if p.challenge and (found := strength(study, p.arm, p.tally, alpha))
    ]
    fair = 1 / study.seats
    for name in simple_bots(study, list(dict.fromkeys(p.arm.names[0] for p, _ in results))):
        joining = [(p, found) for p, found in results if p.arm.names[0] == name]
        hosting = [(p, found) for p, found in results if p.arm.names[1] == name]
        rivals = [p.arm.names[0] for p, _ in hosting]
        unbeaten = set(rivals) - {"random"} and all(found.mean <= fair for _, found in hosting)
        if unbeaten and all(found.low > DOMINANT * fair for _, found in joining):
            table, _ = min(joining, key=lambda pair: pair[1].mean)
            if share := strength(study, table.arm, table.tally):
                yield Finding(
                    "dominant-strategy",
                    f"Playing like {name} beats everything else",
                    f"One {name} bot wins more than its share at every table it joins, "
                    f"at least {figure(share.mean, True)} "
                    f"where {fair:.0%} would be fair, and none of {either(rivals)} does better against it.",
                    _evidence(table, share),
                    table.example(f"{BOT}{name}"),
                )


def _no_skill(study: Study, played: Sequence[Played], alpha: float) -> Iterator[Finding]:
    """No bot does clearly better than moving at random."""
    at_random = [p for p in played if set(p.arm.names) == {"random"}]
    if study.seats > 1:
        tried = [p for p in played if p.challenge and p.arm.names[1] == "random"]
        lost = at_random[0].tally.lost_by_all() / at_random[0].tally.games if at_random else 0
        usual = (1 - lost) / study.seats
    else:
        tried = [p for p in played if p not in at_random]
        usual = at_random[0].tally.total(solo_metric(study)) / at_random[0].tally.games if at_random else 0
    results = [(p, found) for p in tried if (found := strength(study, p.arm, p.tally, alpha))]
    ending = at_random and at_random[0].tally.total("unfinished") < at_random[0].tally.games / 10
    if not ending or not results or usual <= 0:
        return
    if all(
        found.high < NO_BETTER * usual or found.low <= usual < found.high < AT_MOST * usual
        for _, found in results
    ):
        table, _ = max(results, key=lambda pair: pair[1].mean)
        percent = study.seats > 1 or not study.game.about.keeps_score
        if best := strength(study, table.arm, table.tally):
            yield Finding(
                "choices-do-not-matter",
                "Choices hardly seem to matter",
                f"No bot does clearly better than moving at random. The best, {table.arm.names[0]}, "
                f"{'wins' if percent else 'scores'} {figure(best.mean, percent)}, "
                f"against {usual:{'.0%' if percent else ',.1f'}}.",
                _evidence(table, best),
                table.example(),
            )


def _idle_rules(played: Sequence[Played]) -> Iterator[Finding]:
    games = sum(each.tally.games for each in played)
    rules = [metric for metric in played[0].tally.metrics if metric.rule]
    idle = [metric for metric in rules if not any(each.tally.total(metric.id) for each in played)]
    if idle and games >= RULE_GAMES:
        yield Finding(
            "unused-rule",
            "A rule never comes into play" if len(idle) == 1 else "Some rules never come into play",
            f"Not once in {games:,} games, with any of these bots: "
            f"{'; '.join(metric.label for metric in idle)}.",
            {"games": games, "metrics": [metric.id for metric in idle], **share_estimate(0, games).json()},
            played[0].example(),
        )


def _idle_sentences(played: Sequence[Played]) -> Iterator[Finding]:
    games, idle = sum(each.tally.games for each in played), never_ran([each.tally.lines for each in played])
    if idle and games >= RULE_GAMES:
        yield Finding(
            "unused-rule",
            "A sentence never ran" if len(idle) == 1 else "Some sentences never ran",
            f"Not once in {games:,} games, with any of these bots: {'; '.join(each.cited for each in idle)}.",
            {"games": games, "lines": [each.line for each in idle], **share_estimate(0, games).json()},
            played[0].example(),
        )
