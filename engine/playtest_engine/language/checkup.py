"""What `check-game` says of a rulebook that can be read: random bots play it, and show where it is silent."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from playtest_engine.errors import LabError
from playtest_engine.game import EVERYTHING, NO_BOTS, Json
from playtest_engine.language.game import ENDLESS, RulebookGame
from playtest_engine.language.machine import compiled
from playtest_engine.language.problems import Problem, refusal
from playtest_engine.line_counts import FoundGap, LineCounts, never_ran
from playtest_engine.options import Settings
from playtest_engine.rows import Column
from playtest_engine.wording import counted

GAMES = 2_000
SECONDS = 4.0
"""Slow games, and all games until the interpreter is compiled, are fewer."""
SEED = 1
STORY_LINES = 5
_LEAK = "What this sentence does in sight of all depends on a secret, so players can learn from it."


@dataclass(frozen=True, repr=False)
class RulebookCheck:
    title: str
    games: int
    unfinished: int
    gaps: Sequence[Json]
    """Each has a line, text and share, the `suggestions` that would close it, and a game to `replay`."""
    never_ran: Sequence[Json]
    secrets: Sequence[Json]
    worded_rules: Sequence[str]
    free_table: bool = False

    def summary(self) -> Json:
        """What `--json` prints."""
        return {"errors": [], **asdict(self)}

    def __repr__(self) -> str:
        if self.free_table:
            return f"{self.title} has no errors. {NO_BOTS}"
        parts = [f"{self.title} has no errors. Random bots played {counted(self.games, 'game')}."]
        if self.unfinished:
            parts[0] += f" {self.unfinished:,} of them did not finish."
        parts += [f"{counted(len(self.gaps), 'gap')} in the rules:" if self.gaps else "They found no gaps."]
        for gap in self.gaps:
            lines = [f"Line {gap['line']}: {gap['text']}"]
            lines += [f"    Try: {sentence}" for sentence in gap["suggestions"]]
            lines += ["    For example:"] * bool(gap["story"]) + [f"      {each}" for each in gap["story"]]
            parts.append("\n".join([*lines, f"    To watch that game in a notebook: {gap['replay']}"]))
        sections = {
            "These sentences never ran:": [f"Line {s['line']}: {s['text']}" for s in self.never_ran],
            "What these sentences do in sight of all depends on a secret, so players can learn from it:": [
                f"Line {each['line']}: {each['sentence']}" for each in self.secrets
            ],
            "Bots played without these rules in words:": list(self.worded_rules),
        }
        parts += ["\n    ".join([heading, *lines]) for heading, lines in sections.items() if lines]
        return "\n\n".join(parts)


def check_rulebook(game: RulebookGame, written: str) -> RulebookCheck:
    """`written` is how Python code names the game."""
    try:
        settings = game.settings()
    except LabError as error:
        refusals = (s.line for s in game.parsed.sentences if s.node and s.node.is_a("refuse_settings"))
        raise refusal(next(refusals, 1), f"The usual settings cannot be played. {error}") from None
    if not game.capabilities.has_bots:
        return RulebookCheck(game.about.title, 0, 0, [], [], [], game.worded_rules(settings), True)
    counts, unfinished = _play(game, settings)
    gaps = [
        gap.json()
        | {
            "story": _story(game, settings, gap),
            "replay": f"lab.replay(lab.simulate({written}, bots='random', games={gap.game + 1}), {gap.game})",
        }
        for gap in counts.gaps()
    ]
    leaks = sorted(game.program(settings).leaks - game.program(settings).idle, key=lambda each: each.number)
    return RulebookCheck(
        game.about.title,
        counts.games,
        unfinished,
        gaps,
        [{"line": each.line, "text": each.text} for each in never_ran([counts])],
        [{"line": each.line, "sentence": each.text, "text": _LEAK} for each in leaks],
        game.worded_rules(settings),
    )


def _play(game: RulebookGame, settings: Settings) -> tuple[LineCounts, int]:
    machine = compiled.compiled() if game.is_ready() else compiled.PLAIN
    bots, counts = game.lineup(settings, ["random"]), LineCounts(game.line_counters(settings))
    unfinished, deadline = 0, time.process_time() + SECONDS
    while counts.games < GAMES and not counts.is_endless and time.process_time() < deadline:
        count = min(1 + counts.games // 8, GAMES - counts.games)
        rows, _ = game.play_out(settings, bots, SEED, counts.games, count, False, machine)
        counts = counts.plus(rows)
        unfinished += int((rows[:, Column.FINISHED] == 0).sum())
    return counts, unfinished


def _story(game: RulebookGame, settings: Settings, gap: FoundGap) -> list[str]:
    """The last lines of the log before the gap, in the first game that met it."""
    if gap.what == ENDLESS.what:
        return []
    match, bot = game.start(settings, SEED, gap.game), game.bot("random")
    names = {f"{{seat:{seat}}}": f"Seat {seat + 1}" for seat in range(game.seats(settings))}
    told: deque[str] = deque(maxlen=STORY_LINES)
    while True:
        for event in match.take_events():
            if event.text and EVERYTHING in event.viewers:
                told.append(event.text)
                for slot, name in names.items():
                    told[-1] = told[-1].replace(slot, name)
                if event.kind == "gap" and gap.what in event.text and event.numbers[0] >= gap.line:
                    return list(told)
        if not (due := match.due()):
            return []
        match.play(due[0], match.bot_move(due[0], bot))


def errors_summary(problems: Sequence[Problem]) -> Json:
    return {"errors": [asdict(each) for each in problems], "gaps": []}
