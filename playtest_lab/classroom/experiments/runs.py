"""Runs in progress. They belong to the server, so they outlive any page, and equal ones are one run."""

import hashlib
import logging
import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from playtest_engine.catalog import built_in_games, load_game
from playtest_engine.errors import LabError
from playtest_engine.experiments import Request, Result, jobs, share_estimate
from playtest_engine.experiments.batch_runner import Progress
from playtest_engine.experiments.pipeline import COMPILING, METHOD, run_study, size_of, study_of
from playtest_engine.experiments.study import Study
from playtest_engine.game import Game
from playtest_engine.language.files import template_ref
from playtest_lab.classroom.access import ALL_GUESTS
from playtest_lab.classroom.experiments.pool import MAX_RUN_SECONDS, WORKERS, Cancelled, Lane, Pool
from playtest_lab.classroom.experiments.time_estimate import TimeEstimate, too_long
from playtest_lab.classroom.limits import ALL_GUESTS_RUNS, GUEST_GAMES, GUEST_RUN_SECONDS

MAX_GAMES = 5_000_000
MAX_POINTS = 400
MAX_AT_ONCE = 500
DECLARED_COST_MARGIN = 10
"""Declared costs are rough, so they refuse only what is hopeless. `TimeEstimate` judges the rest."""
REMEMBERED = 64
FAILURE_SECONDS = 30
"""How long a failure is given as the answer, so that a page which waits for it does not start it again."""
WAITING = "Waiting for a turn"


class Run:
    def __init__(self, study: Study, lane: Lane) -> None:
        self.study, self.lane = study, lane
        self.progress = Progress(0, 0, COMPILING if lane.needs_compiling() else WAITING)
        self.result: Result | None = None
        self.problem = ""
        self.ended_at: float | None = None
        self.listeners: dict[str, Callable[[Run], None]] = {}
        self._over = threading.Event()
        self._estimate = TimeEstimate(study, lane)

    def is_over(self, within: float | None = 0) -> bool:
        return self._over.wait(within)

    def wait(self) -> Result:
        self._over.wait()
        if self.result is None:
            raise LabError(self.problem)
        return self.result

    def work(self) -> None:
        try:
            self.result = run_study(self.study, self.lane, self._note)
        except LabError as error:
            self.problem = str(Cancelled() if self.lane.cancelled else error)
        except Exception:
            logging.getLogger(__name__).exception("An experiment failed")
            self.problem = "This run met a fault in Playtest Lab; the server's terminal has the details."
        with _lock:
            self.ended_at, self.progress = time.monotonic(), Progress(1, self.progress.games, "Done")
            listeners = list(self.listeners.values())
        try:
            for listener in listeners:
                listener(self)
        finally:
            self._over.set()

    def _note(self, progress: Progress) -> None:
        if not progress.games:
            progress = replace(progress, doing=COMPILING if self.lane.needs_compiling() else WAITING)
        self.progress = progress
        if progress.plan and progress.share < 1:
            self._estimate.check(progress.plan)


_lock = threading.RLock()
_runs: dict[str, Run] = {}
_pool: Pool | None = None


def pool() -> Pool:
    global _pool
    with _lock:
        _pool = _pool or Pool()
        return _pool


def within_limits(request: Request, margin: float = DECLARED_COST_MARGIN) -> Study:
    study = study_of(request)
    games, seconds = size_of(study)
    points = math.prod(map(len, study.request.vary.values())) if request.kind == "sweep" else 0
    if points > MAX_POINTS:
        raise LabError(f"That sweep has {points:,} points, and the limit here is {MAX_POINTS}.")
    if games > MAX_GAMES:
        raise LabError(f"That run could take {games:,} games in all, and the limit here is {MAX_GAMES:,}.")
    if seconds > margin * MAX_RUN_SECONDS:
        raise too_long("far too long")
    return study


def require_guest_size(study: Study) -> None:
    games, seconds = size_of(study)
    if games > GUEST_GAMES or seconds > GUEST_RUN_SECONDS:
        raise LabError(
            f"A guest's run can have {GUEST_GAMES:,} games in all, and take about {GUEST_RUN_SECONDS // 60} "
            "minutes. Use fewer games or faster bots, or join a class."
        )


def fingerprint(study: Study) -> str:
    """Equal for equal results: a checked request has the version of its rules and of its bots."""
    return hashlib.sha256(f"{METHOD} {study.request.model_dump_json()}".encode()).hexdigest()


def join(study: Study, owner: str, name: str = "", listener: Callable[[Run], None] | None = None) -> Run:
    """The run of this study, started if need be. `listener` is called when it ends, or at once if it has.

    A run goes on for as long as any `name` that joined it has not left.
    """
    key = fingerprint(study)
    with _lock:
        run = _runs.pop(key, None)
        failed = run and run.ended_at and not run.result
        if run and failed and (listener or time.monotonic() - (run.ended_at or 0) > FAILURE_SECONDS):
            run = None
        if run is None or run.lane.cancelled:
            going = [each.lane.owner for each in _runs.values() if each.ended_at is None]
            if len(going) >= MAX_AT_ONCE or (owner == ALL_GUESTS and going.count(owner) >= ALL_GUESTS_RUNS):
                raise LabError("The server has too many runs waiting; try again in a minute.")
            run = Run(study, Lane(pool(), owner, study.loaded.values()))
            threading.Thread(target=run.work, name="experiment", daemon=True).start()
        _runs[key] = run
        _forget_old_runs()
        run.listeners[name] = listener or (lambda run: None)
        ended = run.ended_at is not None
    if ended and listener:
        listener(run)
    return run


def _forget_old_runs() -> None:
    """A journal's result is in the database, and is held here only in case storing it failed."""
    ended = [key for key, run in _runs.items() if run.ended_at]
    shared = [key for key in ended if "" in _runs[key].listeners]
    for key in set(ended) - set(shared[-REMEMBERED:]) - set(ended[-WORKERS * 2 :]):
        del _runs[key]


def run_of(name: str) -> Run | None:
    with _lock:
        return next((run for run in _runs.values() if name in run.listeners and not run.is_over()), None)


def leave(name: str) -> None:
    with _lock:
        if run := run_of(name):
            del run.listeners[name]
            if not run.listeners and run.ended_at is None:
                run.lane.cancel()


def interpreter() -> Game:
    """Every rulebook runs on the same compiled code, so the smallest stands for them all."""
    return load_game(template_ref("blank"))


def warm_up() -> None:
    """Compile the interpreter and every game in the background, and leave a worker with each loaded."""

    def work(shared: Pool) -> None:
        share_estimate(0, 1)  # Imports SciPy.
        with suppress(LabError):
            for game in [interpreter(), *built_in_games().values()]:
                lane = Lane(shared, "warm-up", [game], idle=True)
                lane.prepare()
                lane.call(jobs.prepare, game.ref)

    threading.Thread(target=work, args=(pool(),), name="warm-up", daemon=True).start()


def shut_down() -> None:
    """End the workers. Nothing is recorded as failed, so the next start takes up the same runs."""
    global _pool
    with _lock:
        for run in _runs.values():
            run.listeners.clear()
        _runs.clear()
        closing, _pool = _pool, None
    if closing:
        closing.close()
