"""A few bot games on a draft, for the editor's margin. These calls run in a worker."""

import json
import time
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from playtest_engine.board_files import STAGE_CSS, board_paths
from playtest_engine.errors import LabError
from playtest_engine.game import NO_BOTS, Json
from playtest_engine.language.game import RulebookGame, rulebook_game
from playtest_engine.language.problems import RulebookError
from playtest_engine.language.text.outline import outline
from playtest_engine.line_counts import LineCounts, never_ran
from playtest_engine.local_table import bot_player, replay_of
from playtest_engine.recording import Recorder
from playtest_engine.rows import FIRST_COUNTER, Rows, blank_rows

SEED = 1
MAX_GAMES = 2_000
MOVES_BEFORE, MOVES_AFTER = 150, 30
"""Of a gap's replay."""
ONLY_WORDS = (
    "These rules are only words so far, so people can play them on paper, and bots cannot. "
    "To play online, add “Pieces:” and “Set-up:”. For bots, also add “On your turn:”."
)


class OnlyWords(LabError):
    def __init__(self) -> None:
        super().__init__(ONLY_WORDS)


@dataclass(frozen=True)
class Sample:
    """`status` is `played`, or why not: `errors`, `no-bots` or `preparing`."""

    status: str
    message: str = ""
    line: int | None = None
    unit: str = ""
    seats: int = 0
    rows: Rows = field(default_factory=lambda: blank_rows(0, 0))
    """The standard columns only. Game k has the same seed for every text."""
    is_whole: bool = True
    """False if there was no time for all the games."""
    lines: Json = field(default_factory=dict)
    gaps: list[Json] = field(default_factory=list)
    worded: list[str] = field(default_factory=list)


@lru_cache(maxsize=32)
def draft_game(text: str) -> RulebookGame:
    """The catalog would keep hundreds of texts that were typed on the way."""
    if all(sentence.label for sentence in outline(text)):
        raise OnlyWords
    game = rulebook_game(text)
    game.settings()  # It refuses usual settings that cannot be played.
    return game


def why_not(error: LabError) -> Sample:
    if isinstance(error, OnlyWords):
        return Sample("no-bots", ONLY_WORDS)
    if not isinstance(error, RulebookError):
        return Sample("errors", str(error))
    first = error.problems[0]
    return Sample("errors", first.text, first.line)


def sample(text: str, bot: str, seconds: float) -> Sample:
    """Plays for about `seconds` of processor time. With none, it only reads the text."""
    try:
        game = draft_game(text)
    except LabError as error:
        return why_not(error)
    if not game.capabilities.has_bots:
        return Sample("no-bots", NO_BOTS)
    if not seconds:
        return Sample("preparing")
    settings = game.settings()
    bots, counts, parts = game.lineup(settings, [bot]), LineCounts(game.line_counters(settings)), []
    game.program(settings).quick.array  # noqa: B018 (built before the clock starts)
    started, count = time.process_time(), 1
    while count > 0 and not counts.is_endless:
        rows, _ = game.play_out(settings, bots, SEED, counts.games, count, False)
        counts = counts.plus(rows)
        parts.append(rows[:, :FIRST_COUNTER])
        spent = max(time.process_time() - started, 1e-6)
        affordable = int((seconds - spent) * counts.games / spent)
        count = min(affordable, 4 * counts.games, MAX_GAMES - counts.games)
    return Sample(
        "played",
        unit=game.about.unit,
        seats=game.seats(settings),
        rows=np.concatenate(parts),
        is_whole=counts.games == MAX_GAMES or counts.is_endless,
        lines=_by_line(counts),
        gaps=[gap.json() for gap in counts.gaps()],
        worded=game.worded_rules(settings),
    )


def _by_line(counts: LineCounts) -> Json:
    """A line with several sentences is counted by its first, and marked if any of them never ran."""
    lines: Json = {}
    for each in counts.counters:
        if each.kind == "sentence":
            runs = counts.totals.get(each.column, 0) / counts.games
            lines.setdefault(str(each.line), {"runs": runs, "never": False})
    for each in never_ran([counts]):
        lines[str(each.line)] |= {"never": True, "sentence": each.text}
    return lines


def board_of(game: RulebookGame) -> Json:
    paths = board_paths(game.ref)
    return {"board": paths["board"], "styles": [STAGE_CSS, paths["css"]]}


def gap_replay(text: str, bot: str, index: int, line: int, what: str) -> bytes:
    """Game `index` of a sample around the move where it met a gap, as JSON."""
    game = draft_game(text)
    settings = game.settings()
    bots = game.lineup(settings, [bot])
    moves = game.trace(settings, bots, SEED, index, False)
    match, at = game.start(settings, SEED, index), 0
    # A chain of rules that never stopped tells of no gap, and ends the game where it is.
    while at < len(moves) and not any(
        event.kind == "gap" and what in event.text and event.numbers[0] >= line
        for event in match.take_events()
    ):
        match.play(*moves[at])
        at += 1
    match, first = game.start(settings, SEED, index), max(0, at - MOVES_BEFORE)
    for move in moves[:first]:
        match.take_events()
        match.play(*move)
    recorder = Recorder(match, len(bots))
    steps = [recorder.opening, *(recorder.play(*move) for move in moves[first : at + MOVES_AFTER])]
    replay = replay_of(steps, [bot_player(*pair) for pair in enumerate(bots)])
    is_part = len(steps) <= len(moves)
    return json.dumps({**replay, **board_of(game), "at": at - first, "is_part": is_part}).encode()
