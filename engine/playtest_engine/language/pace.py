"""Roughly how long a rulebook's games take, so that an experiment can choose how many to play.

It counts the steps in the start of one game and never looks at a clock, so every machine chooses alike.
"""

from playtest_engine.language.limits import TURN_STEPS
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.machine import interpreter
from playtest_engine.language.machine.bots import HORIZON, random_pick
from playtest_engine.language.program import Program

STEP_SECONDS = 4e-9
_MOST_PICKS = 200
_MOST_STEPS = 200_000


def game_seconds(program: Program, budget: int) -> dict[str, float]:
    """With the bot of each name in every seat."""
    code, m = program.quick.instructions, list(program.quick.memory)

    def steps() -> int:
        return m[i.SPENT] + TURN_STEPS - m[i.FUEL]

    interpreter.seed_chance(m, 1, 0, 0)
    interpreter.proceed(code, m, m[i.START_ENTRY])
    picks, choices = 0, []
    while (player := interpreter.first_due(m)) and picks < _MOST_PICKS and steps() < _MOST_STEPS:
        choices.append(m[interpreter.options_of(code, m, player)])
        interpreter.answer(code, m, player, random_pick(code, m, player))
        picks += 1
    whole, real = steps() * STEP_SECONDS, [count for count in choices if count > 1]
    pick = whole / max(picks, 1)
    # A game that is not over yet is taken to be half over.
    longer = 2 if player else 1
    return {
        "random": longer * whole,
        "sensible": longer * (whole + 2 * pick * sum(real)),
        "search": longer * (whole + pick * len(real) * budget * min(HORIZON, picks / 2)),
    }
