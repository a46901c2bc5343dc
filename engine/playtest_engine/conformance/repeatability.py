"""Whether one seed gives the same plain games every time, in this process and in others."""

import re
from contextlib import closing
from pathlib import Path

from playtest_engine.conformance.walk import Broken
from playtest_engine.conformance.watchdog import silenced, watchdog
from playtest_engine.plain.code_walk import lines_with_sets
from playtest_engine.plain.game import PlainGame
from playtest_engine.plain.loader import run_source
from playtest_engine.text_files import decode
from playtest_engine.wording import either, plural
from playtest_engine.worker_process import Stopped, WorkerProcess, with_retries

_OWN_LUCK = "Take all luck from self.roll, self.shuffle and self.choice, which the seed fixes."
_GAMES = 8
_SECONDS = 120
_PROCESSES_FOR_SETS = 5
"""A set of two words has the same order in every second process."""
_SORT = (
    "Python orders a set of words differently each time it starts: use a list, or sorted() around the set."
)


def check_repeatable(game: PlainGame) -> list[str]:
    """Raises Broken, or gives notes."""
    if game.outside_luck:
        raise Broken(
            f"The game uses {game.outside_luck}, so one seed can give two different games. {_OWN_LUCK}"
        )
    with silenced(), watchdog(game):
        here, again = _played(game), _played(game)
    lines = lines_with_sets(game.rules_type)
    if here != again:
        raise Broken(
            f"The same seed and moves gave two different games, so replays would be wrong. {_OWN_LUCK} "
            "Do not use the random module or the clock, and set every attribute in setup()."
        )
    if not game.ref.path:
        unchecked = f"This game uses a set. {_SORT} To check whether it matters, check the game as a file."
        return [unchecked] * bool(lines)
    # A set may also be used up as the file loads, as in COLORS = list({"red", "blue"}).
    path = Path(game.ref.path)
    lines = sorted({*lines, *_sets_at_top_level(game.source)})
    for hash_seed in range(1, 1 + (_PROCESSES_FOR_SETS if lines else 1)):
        if (there := _played_elsewhere(path, game.source, hash_seed)) is None:
            return ["The game was too slow to check that a seed gives the same games in another process."]
        if there != here:
            where = f"the set on {plural(len(lines), 'line')} {either([str(n) for n in lines[:8]])}"
            cause = (
                f"Look at {where}. {_SORT}" if lines else f"Look for a set, or hash(). {_SORT} {_OWN_LUCK}"
            )
            raise Broken(f"The same seed gave other games when Python was started again. {cause}")
    return []


def _sets_at_top_level(source: bytes) -> list[int]:
    lines = decode(source).text.splitlines()
    made = re.compile(r" {0,4}\w+ *=.*(\bset\(|\{[^:{}]+,[^:{}]+\})")
    return [number for number, line in enumerate(lines, 1) if made.match(line[:500])]


def _played_elsewhere(path: Path, source: bytes, hash_seed: int) -> list[str] | None:
    with closing(WorkerProcess(hash_seed=hash_seed)) as process:
        try:
            return with_retries(lambda: process.call(_played_from_file, path, source, seconds=_SECONDS))
        except Stopped:
            return None


def _played_from_file(path: Path, source: bytes) -> list[str]:
    with silenced():
        return _played(run_source(path, source))


def _played(game: PlainGame) -> list[str]:
    """What was offered at each move, and how each game went. How the state is kept does not matter."""
    told, bot = [], game.bot("random")
    for seed in range(_GAMES):
        match = game.start(game.settings(), seed)
        while due := match.due():
            told.append(repr((due, [action.label for action in match.actions(due[0])], match.standing(0))))
            match.play(due[0], match.bot_move(due[0], bot))
        told.append(repr((match.outcome(), sorted(match.counters().items()))))
    return told
