"""Any simulated game as a replay. Once opened, it is stored."""

import threading
from contextlib import suppress
from dataclasses import dataclass

from cachetools import LRUCache, cached
from sqlalchemy import func, select

from playtest_engine.errors import LabError
from playtest_engine.experiments import Request, jobs
from playtest_engine.experiments.pipeline import simulated_arm, unchanged_study
from playtest_engine.experiments.study import Arm
from playtest_engine.game import Game, Json
from playtest_engine.game_ref import GameRef
from playtest_engine.packed_steps import unpack_steps
from playtest_engine.rows import lineup_place
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.experiments import runs
from playtest_lab.classroom.experiments.pool import Lane
from playtest_lab.classroom.experiments.records import find_experiment
from playtest_lab.classroom.schema.experiments import Experiment, SimulatedGame
from playtest_lab.classroom.store import StorageFault, Store

MAX_STORED = 40
"""For one experiment. Further games open all the same, for as long as the game's code is unchanged."""
MAX_NUMBER = 2**31 - 1
LONG_GAME_MOVES = 2_000
SECONDS_PER_MOVE = 0.05
"""Allowed for recording a game. That runs uncompiled and at low priority, perhaps on a busy computer."""
CACHED_BYTES = 64 * 10**6


@dataclass(frozen=True)
class SimulatedReplay:
    game: GameRef
    label: str
    bots: list[str]
    pack: bytes
    version_id: str | None
    """None where the rules played were not one of the journal's versions."""
    journal_id: str

    @property
    def steps(self) -> list[Json]:
        return list(unpack_steps(self.pack))


def simulated_game(
    store: Store, actor: Actor, experiment_id: str, variant: int, index: int, cited: bool = False
) -> SimulatedReplay:
    """A game that is `cited` as evidence is stored however many others are."""
    key = (experiment_id, variant, index)
    with store.reading() as db:
        row, journal = find_experiment(db, actor, experiment_id)
        stored = db.get(SimulatedGame, key) if max(abs(variant), abs(index)) <= MAX_NUMBER else None
    request = Request.model_validate(row.request)
    if stored is None:
        # A run that a restart takes up again may be finished by newer code.
        if row.status != "done":
            raise LabError("An experiment's games open once it has finished.")
        study = unchanged_study(request)
        arm = simulated_arm(study, variant, index)
        seats = len(arm.bots)
        stored = SimulatedGame(
            experiment_id=experiment_id,
            variant=variant,
            game_index=index,
            label=arm.label,
            bots=[arm.names[lineup_place(seat, seats, index, arm.rotate)] for seat in range(seats)],
            pack=_played_again(key, actor.worker_share, study.game_of(arm), arm, index),
        )
        with suppress(StorageFault), store.writing() as db:
            count = db.scalar(select(func.count()).where(SimulatedGame.experiment_id == experiment_id)) or 0
            removed = db.get(Experiment, experiment_id) is None
            if (cited or count < MAX_STORED) and not removed and db.get(SimulatedGame, key) is None:
                db.add(stored)
    place = variant if request.kind == "compare" and variant < len(request.variants) else 0
    known = request.kind != "sweep" and len(row.version_ids) == len(request.variants)
    # A comparison's further arms try parts of the patch, which are no version.
    version_id = row.version_ids[place] if known and (request.kind != "compare" or place == variant) else None
    return SimulatedReplay(
        request.refs[place], stored.label, list(stored.bots), stored.pack, version_id, journal.id
    )


# Each part of a game that is not stored asks for it again, and so does a page that is reloaded meanwhile.
@cached(LRUCache(CACHED_BYTES, getsizeof=len), key=lambda key, *_: key, condition=threading.Condition())
def _played_again(key: tuple[str, int, int], share: str, game: Game, arm: Arm, index: int) -> bytes:
    lane = Lane(runs.pool(), share, [game])
    lane.prepare()
    moves = lane.call(jobs.trace_game, arm, index)
    # Long games take turns in one worker, and leave the other to the class.
    holding = "a long replay" if len(moves) > LONG_GAME_MOVES else ""
    return lane.call(
        jobs.pack_game, arm, index, moves, seconds=SECONDS_PER_MOVE * len(moves), holding=holding
    )
