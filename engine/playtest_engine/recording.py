"""Games stored as steps that replay without the rules: each move, its events and each viewer's changes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from playtest_engine.errors import IllegalMove
from playtest_engine.game import EVERYTHING, PUBLIC, Game, Json, Match, Move, Outcome
from playtest_engine.options import Settings


class Recorder:
    """Plays a match and turns each move into a step.

    A step is JSON: `seat` and `move` (None for the set-up and for a stop), `events`, and `changes` by viewer.
    Where seats are asked to react, `passes` has the move by which each would decline.
    Steps hold every secret, so only frames made from them may leave the server.
    """

    def __init__(self, match: Match, seats: int) -> None:
        self.match = match
        self.turns = [0] * seats
        self.stopped = False
        self._viewers = [*range(seats), PUBLIC, EVERYTHING]
        self._shown: dict[int, Json] = {viewer: {} for viewer in self._viewers}
        self.opening = self._step(None, None)

    def play(self, seat: int, move: Move) -> Json:
        self.skip(seat, move)
        return self._step(seat, list(move))

    def skip(self, seat: int, move: Move) -> None:
        """Make a move whose step is already stored. Call `settle` after the last one."""
        if self.stopped:
            raise IllegalMove("This game is over.")
        self.match.play(seat, move)
        self.turns[seat] += 1

    def settle(self) -> None:
        self._step(None, None)

    def stop(self) -> Json:
        """End the game early, as unfinished."""
        if self.outcome():
            raise IllegalMove("This game is over.")
        self.stopped = True
        return self._step(None, None)

    def outcome(self) -> Outcome | None:
        if self.stopped:
            return Outcome(False, (), self.match.length(), self.match.score())
        return self.match.outcome()

    def _step(self, seat: int | None, move: list[int] | None) -> Json:
        match, outcome = self.match, self.outcome()
        due = [] if outcome else match.due()
        shared = {
            "due": due,
            "length": match.length(),
            "outcome": outcome
            and {**asdict(outcome), "winners": list(outcome.winners), "stopped": self.stopped},
            "position": match.position(),
        }
        changes = {}
        for viewer in self._viewers:
            now = {
                **shared,
                "view": match.scene(viewer),
                "turn": self.turns[viewer] if viewer >= 0 else 0,
                "prompt": match.prompt(viewer) if viewer in due else "",
                "actions": [{"id": a.id, "label": a.label} for a in match.actions(viewer)]
                if viewer in due
                else [],
            }
            changes[str(viewer)] = _differences(self._shown[viewer], now, [])
            self._shown[viewer] = now
        events = [
            {"kind": e.kind, "seat": e.seat, "numbers": [*e.numbers], "text": e.text, "viewers": [*e.viewers]}
            | ({"changes": [*e.changes]} if e.changes else {})
            for e in match.take_events()
        ]
        step = {"seat": seat, "move": move, "events": events, "changes": changes}
        passes = {str(each): declining for each in due if (declining := match.passing_move(each))}
        return step | ({"passes": passes} if passes else {})


def next_frame(previous: Json | None, step: Json, viewer: int) -> Json:
    """What `viewer` sees after `step`. `previous` is left as it was.

    A frame has `n` (steps since the set-up), `seat` (the viewer), `view`, `due`, `actions`, `prompt`, `turn`
    (moves that this seat has made), `length`, `position`, `outcome` and this step's `events`.
    """
    frame = dict(previous or {"n": -1})
    for path, value in step["changes"][str(viewer)]:
        frame = _with(frame, path, value)
    events = [
        {key: value for key, value in event.items() if key != "viewers"}
        for event in step["events"]
        if viewer in event["viewers"]
    ]
    return {**frame, "n": frame["n"] + 1, "seat": viewer, "events": events}


def frames(steps: Iterable[Json], viewer: int) -> list[Json]:
    found: list[Json] = []
    for step in steps:
        found.append(next_frame(found[-1] if found else None, step, viewer))
    return found


def steps_for(steps: Iterable[Json], viewers: Sequence[int]) -> list[Json]:
    """The part of each step that `viewers` may see: the compact form in which a replay is sent."""
    return [
        {
            "changes": {str(viewer): step["changes"][str(viewer)] for viewer in viewers},
            "events": [
                {**event, "viewers": seen}
                for event in step["events"]
                if (seen := [viewer for viewer in event["viewers"] if viewer in viewers])
            ],
        }
        for step in steps
    ]


def record(
    game: Game,
    settings: Settings,
    seed: int,
    moves: Iterable[tuple[int, Move]],
    index: int = 0,
    position: str | None = None,
) -> list[Json]:
    return list(iter_steps(game, settings, seed, moves, index, position))


def iter_steps(
    game: Game,
    settings: Settings,
    seed: int,
    moves: Iterable[tuple[int, Move]],
    index: int = 0,
    position: str | None = None,
) -> Iterator[Json]:
    """The steps of the game that these moves make, the set-up first."""
    recorder = Recorder(game.start(settings, seed, index, position), game.seats(settings))
    yield recorder.opening
    for seat, move in moves:
        yield recorder.play(seat, move)


def named(text: str, names: Sequence[str]) -> str:
    """An event's text with its seats named."""
    first, *rest = text.split("{seat:")
    return first + "".join(
        names[int(seat)] + tail for seat, _, tail in (part.partition("}") for part in rest)
    )


def _differences(old: Any, new: Any, path: list[Any]) -> list[list[Any]]:
    """`[path, value]` pairs that turn `old` into `new`."""
    if old == new:
        return []
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys():
        parts = [
            _differences(old[key], value, [*path, key]) if key in old else [[[*path, key], value]]
            for key, value in new.items()
        ]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        parts = [_differences(old[i], value, [*path, i]) for i, value in enumerate(new)]
        if sum(map(len, parts)) > len(new) // 2:
            return [[path, new]]
    else:
        return [[path, new]]
    return [pair for part in parts for pair in part]


def _with(whole: Any, path: Sequence[Any], value: Any) -> Any:
    if not path:
        return value
    copy = whole.copy()
    copy[path[0]] = _with(whole[path[0]], path[1:], value) if path[1:] else value
    return copy
