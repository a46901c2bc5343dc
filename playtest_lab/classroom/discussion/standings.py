"""Where each group's versions stand against the lab's targets, on the same deals and with the same bots.

This is the lab's own check, with fewer games and an open seed. Equal rules are played once for the whole
class, and only a few at a time, so a chart fills in while the groups' own experiments go on.
"""

import threading
from collections.abc import Iterator
from dataclasses import dataclass

from cachetools import LRUCache, TTLCache

from playtest_engine.errors import LabError
from playtest_engine.experiments import Request, Result, Target
from playtest_engine.experiments.metrics import SEAT
from playtest_engine.experiments.request import DEFAULT_SEED
from playtest_engine.experiments.targets import EVERY_SEAT
from playtest_engine.forks import usual_bot
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.discussion.class_work import OWN_GAMES, GroupWork, Topic
from playtest_lab.classroom.experiments import Run, runs
from playtest_lab.classroom.journal.rules import RulesVersion, available_game, games_of
from playtest_lab.classroom.teaching.lab import MeetTargets

MAX_GAMES = 2_000
SECONDS = 1.0
"""Of work for one version. Slow games are played fewer times."""
AT_ONCE = 8
LAST_PATCHES = 12
"""Of one journal."""
WITHOUT_TARGETS = {"length": "Length", "choices": "Choices per move", EVERY_SEAT: "The best seat's wins"}


@dataclass(frozen=True)
class Reading:
    """One version on one scale."""

    title: str
    value: float
    percent: bool
    target: Target | None = None
    met: bool = False
    sure: bool = True


@dataclass(frozen=True)
class Measured:
    readings: dict[str, Reading]
    """By scale."""
    other_bots: bool
    """The lab's bots cannot play these sentences, so another did."""
    meets_all: bool


@dataclass(frozen=True)
class Standing:
    work: GroupWork
    version: RulesVersion
    measured: Measured

    @property
    def is_current(self) -> bool:
        return self.version.id == self.work.found.current.id


@dataclass(frozen=True)
class Standings:
    measured: list[Standing]
    waiting: int
    unplayable: int
    """Versions that bots cannot play, or whose games failed."""


_measured: LRUCache[str, Measured] = LRUCache(5_000)
_failed: TTLCache[str, bool] = TTLCache(1_000, ttl=300)
_running: dict[str, tuple[Run, bool]] = {}
_lock = threading.Lock()


def standings(actor: Actor, topic: Topic) -> Standings:
    """What is known now. It starts the next few runs, so ask again while any are `waiting`."""
    # Current versions first, since the class looks for those.
    wanted = sorted(_versions(topic), key=lambda pair: pair[1].id != pair[0].found.current.id)
    measured, waiting = [], 0
    with _lock:
        _collect()
        for work, version in wanted:
            name = _name(version, topic.targets)
            if name in _measured:
                measured.append(Standing(work, version, _measured[name]))
                continue
            if name not in _running and name not in _failed and len(_running) < AT_ONCE:
                _start(actor, name, version, topic.targets)
            waiting += name not in _failed
    return Standings(measured, waiting, len(wanted) - len(measured) - waiting)


def _name(version: RulesVersion, task: MeetTargets | None) -> str:
    """Equal for equal games. A version does not say which code an installed game has today."""
    installed = None if version.has_sentences else available_game(version.game)
    return repr((installed.ref if installed else version.game, sorted(version.settings.items()), task))


def _versions(topic: Topic) -> Iterator[tuple[GroupWork, RulesVersion]]:
    for work in topic.works:
        found = work.found
        patched = [each.version_id for each in found.patches[-LAST_PATCHES:]]
        for version_id in dict.fromkeys([*patched, found.current.id]):
            if topic.id in (OWN_GAMES, found.versions[version_id].game_id):
                yield work, found.versions[version_id]


def _start(actor: Actor, name: str, version: RulesVersion, task: MeetTargets | None) -> None:
    try:
        [game] = games_of([version])
        labs = task.bots if task else []
        has_them = all(each.partition(":")[0] in game.bots for each in labs)
        request = Request(
            kind="simulate",
            game=game.about.id,
            variants=[version.variant("The rules")],
            bots=labs if labs and has_them else [usual_bot([game])],
            games=MAX_GAMES,
            seed=DEFAULT_SEED,
            targets=task.ranges(game.about) if task else [],
        )
        study = runs.within_limits(request)
        if (games := study.games_for(*study.variant_arms(), seconds=SECONDS)) < MAX_GAMES:
            study = runs.within_limits(request.model_copy(update={"games": games}))
        _running[name] = runs.join(study, actor.worker_share), not has_them
    except LabError:
        _failed[name] = True


def _collect() -> None:
    for name, (run, other_bots) in list(_running.items()):
        if run.is_over():
            del _running[name]
            if run.result:
                met = all(each["met"] for each in run.result.summary().get("targets", []))
                _measured[name] = Measured(_readings(run.result), other_bots, met)
            else:
                _failed[name] = True


def _readings(result: Result) -> dict[str, Reading]:
    summary, targets = result.summary(), result.request.targets
    metrics = summary["metrics"]
    seats = [each for name, each in metrics.items() if name.startswith(SEAT)]

    def figure(metric: str, target: Target | None = None) -> tuple[float, bool] | None:
        if metric != EVERY_SEAT:
            return (metrics[metric]["mean"], metrics[metric]["percent"]) if metric in metrics else None
        shares = [each["mean"] for each in seats]
        # The seat that decides the target: the worst off, if only that one can miss it.
        low = target.low if target else None
        is_low = target and low is not None and (target.high is None or min(shares, default=0) < low)
        return ((min if is_low else max)(shares), True) if shares else None

    if not targets:
        found = {metric: figure(metric) for metric in WITHOUT_TARGETS}
        return {metric: Reading(WITHOUT_TARGETS[metric], *each) for metric, each in found.items() if each}
    checked = zip(targets, summary["targets"], strict=True)
    return {
        str(target): Reading(check["text"], *each, target, check["met"], check["sure"])
        for target, check in checked
        if (each := figure(target.metric, target))
    }
