"""Games on an unsaved draft, for the editor's margin and for Try it. Nothing of them is stored.

They take turns on the experiments' workers, out of the share of the asking person's group.
"""

import threading
from contextlib import suppress
from dataclasses import dataclass, field

from cachetools import LRUCache

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.language.editing import samples, trials
from playtest_engine.language.editing.samples import Sample
from playtest_engine.language.editing.totals import totals
from playtest_engine.worker_process import Stopped
from playtest_lab.classroom import journal
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.experiments import runs
from playtest_lab.classroom.experiments.pool import Cancelled, Lane
from playtest_lab.classroom.store import Store

FIRST_SECONDS, CLOSER_SECONDS = 0.04, 0.25
"""Of play. A first look is short, so that a whole class gets one at once. A closer look waits for a lull."""
CLOSER_PATIENCE = 10.0
MAX_TRIAL_MOVES = 5_000
_REMEMBERED = 128

_Key = tuple[str, str]
"""A text and a bot."""


@dataclass(eq=False)
class _Check:
    lane: Lane
    askers: set[object] = field(default_factory=set)
    working: threading.Lock = field(default_factory=threading.Lock)


_lock = threading.Lock()
_samples: LRUCache[_Key, tuple[Sample, bool]] = LRUCache(_REMEMBERED)
"""With whether it was a closer look."""
_checks: dict[tuple[str, _Key, bool], _Check] = {}
_latest: dict[tuple[str, str], object] = {}
_warming = threading.Lock()


def check_draft(
    store: Store, actor: Actor, version_id: str, text: str, bot: str = "random", closer: bool = False
) -> Json:
    """What the margin shows. The status is `cancelled` if the same person has asked again meanwhile."""
    draft = journal.open_rulebook_draft(store, actor, version_id)
    asker, ticket = (actor.person_id, version_id), object()
    with _lock:
        _leave(_latest.get(asker))
        _latest[asker] = ticket
    try:
        now = _sample(actor.worker_share, asker, ticket, (text, bot), closer)
        if now.status != "played":
            return {"status": now.status, "message": now.message, "line": now.line}
        before = None
        if text.strip() != draft.base_text.strip():
            before = _sample(actor.worker_share, asker, ticket, (draft.base_text, bot), closer)
    except Cancelled:
        return {"status": "cancelled"}
    finally:
        with _lock:
            _leave(ticket)
            if _latest.get(asker) is ticket:
                del _latest[asker]
    return {
        "status": "played",
        "games": len(now.rows),
        "seats": now.seats,
        "lines": now.lines,
        "gaps": now.gaps,
        "worded": now.worded,
        "before": draft.version_name.split()[0],
        "is_changed": before is not None,
        "could_look_closer": not closer and not (now.is_whole and (before is None or before.is_whole)),
        **totals(now, before),
    }


def replay_gap(
    store: Store, actor: Actor, version_id: str, text: str, bot: str, game: int, line: int, what: str
) -> bytes:
    journal.open_rulebook_draft(store, actor, version_id)
    lane = Lane(runs.pool(), actor.worker_share, [runs.interpreter()])
    lane.prepare()
    return lane.call(samples.gap_replay, text, bot, game, line, what)


def try_draft(
    store: Store,
    actor: Actor,
    version_id: str,
    trial: trials.Trial,
    moves: list[trials.Played] | None = None,
    move: trials.Played | None = None,
) -> bytes:
    """The opening, or with `moves` the steps that follow them."""
    journal.open_rulebook_draft(store, actor, version_id)
    if moves is None:
        return _lane(actor.worker_share).call(trials.start, trial)
    if len(moves) >= MAX_TRIAL_MOVES:
        raise LabError(f"A game in Try it can have {MAX_TRIAL_MOVES:,} moves. Start a new one.")
    return _lane(actor.worker_share).call(trials.go_on, trial, moves, move)


def _sample(share: str, asker: tuple[str, str], ticket: object, key: _Key, closer: bool) -> Sample:
    """Teammates see the same text, and share one run of it for as long as any of them still waits."""
    lane = _lane(share, idle=closer)
    with _lock:
        if known := _known(key, closer):
            return known
        if _latest.get(asker) is not ticket:
            raise Cancelled
        if len(_checks) >= runs.MAX_AT_ONCE:
            raise LabError("The server has too many runs waiting; try again in a minute.")
        check = _checks.setdefault((share, key, closer), _Check(lane))
        check.askers.add(ticket)
    patience = threading.Timer(CLOSER_PATIENCE, _give_up, [ticket])
    patience.daemon = True
    if closer:
        patience.start()
    try:
        with check.working:
            with _lock:
                if known := _known(key, closer):
                    return known
            seconds = (CLOSER_SECONDS if closer else FIRST_SECONDS) if check.lane.builds else 0
            found = check.lane.call(samples.sample, *key, seconds)
            with _lock:
                if found.status != "preparing" and not _known(key, closer):
                    _samples[key] = found, closer
            return found
    finally:
        patience.cancel()
        with _lock:
            _leave(ticket, stop=False)


def _known(key: _Key, closer: bool) -> Sample | None:
    sample, was_closer = _samples.get(key, (None, False))
    return sample if sample and (was_closer or sample.is_whole or not closer) else None


def _give_up(ticket: object) -> None:
    with _lock:
        _leave(ticket)


def _leave(ticket: object, stop: bool = True) -> None:
    for name, check in list(_checks.items()):
        if ticket in check.askers:
            check.askers.remove(ticket)
            if not check.askers:
                del _checks[name]
                if stop:
                    check.lane.cancel()


def _lane(share: str, idle: bool = False) -> Lane:
    """It has no builds until the interpreter is compiled. Tables play without it, and the margin waits."""
    game = runs.interpreter()
    lane = Lane(runs.pool(), share, [game] if game.is_ready() else [], idle)
    if not lane.pool.has_loaded(game) and _warming.acquire(blocking=False):
        threading.Thread(target=_warm_up, args=(Lane(lane.pool, "warm-up", [game]),), daemon=True).start()
    return lane


def _warm_up(lane: Lane) -> None:
    try:
        with suppress(LabError, Stopped):
            lane.prepare()
            lane.pool.load_everywhere(lane)
    finally:
        _warming.release()
