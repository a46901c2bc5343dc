"""A simulated game at a table: its replay, a move of it as evidence, and playing on from a move."""

from playtest_engine.errors import LabError
from playtest_engine.experiments.pipeline import simulated_arm, unchanged_study
from playtest_engine.game import EVERYTHING, PUBLIC, Json
from playtest_lab.classroom import journal
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.experiments import records
from playtest_lab.classroom.experiments.replays import simulated_game
from playtest_lab.classroom.runner.jobs import MatchSpec
from playtest_lab.classroom.schema.base import new_id
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.tables import Replay, storage
from playtest_lab.classroom.tables.branches import add_branch
from playtest_lab.classroom.tables.recordings import PackedRecording


def simulated_replay(
    store: Store, actor: Actor, experiment_id: str, variant: int, index: int, cited: bool = False
) -> Replay:
    game = simulated_game(store, actor, experiment_id, variant, index, cited)
    version = journal.get_version(store, actor, game.version_id) if game.version_id else None
    viewers = [EVERYTHING, *range(len(game.bots)), PUBLIC] if len(game.bots) > 1 else [EVERYTHING]
    return Replay(
        game=game.game,
        title=journal.get_journal(store, actor, game.journal_id).title,
        version=game.label,
        version_id=game.version_id,
        rulebook=version.rulebook if version else "",
        players=[{"name": storage.bot_name(game.bots, seat), "bot": True} for seat in range(len(game.bots))],
        viewers=viewers,
        recording=PackedRecording(experiment_id, game.pack),
        talk=[],
        over=True,
        seed=None,
        writable=version is not None,
    )


def simulated_evidence(
    store: Store, actor: Actor, experiment_id: str, variant: int, index: int, move: int
) -> tuple[str, Json]:
    """The rules version of a simulated game, and one of its moves as evidence for a bug."""
    replay = simulated_replay(store, actor, experiment_id, variant, index, cited=True)
    if replay.version_id is None:
        raise LabError("This game was played on rules that are not a version in the journal.")
    if not 0 <= move < replay.recording.count:
        raise LabError("This game has no such move.")
    where = {"experiment_id": experiment_id, "variant": variant, "index": index, "move": move}
    return replay.version_id, {"kind": "simulated", **where}


def branch_simulated(
    store: Store,
    actor: Actor,
    experiment_id: str,
    variant: int,
    index: int,
    move: int,
    seat: int,
    key: str = "",
) -> str:
    game = simulated_game(store, actor, experiment_id, variant, index)
    if game.version_id is None:
        raise LabError("This game was played on rules that are not a version in the journal.")
    request = records.get(store, actor, experiment_id).request
    arm = simulated_arm(unchanged_study(request), variant, index)
    spec = MatchSpec(new_id(), arm.game, arm.settings, arm.seed, index)
    recording = PackedRecording(experiment_id, game.pack)
    return add_branch(store, actor, game.version_id, spec, recording, game.bots, move, seat, key)
