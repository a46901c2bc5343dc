"""After a free move, works out again what each player who is due may choose."""

from playtest_engine.language.limits import TURN_STEPS
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.machine import interpreter
from playtest_engine.language.program import Program


def on_offer(program: Program, m: list[int], player: int) -> tuple[int, ...]:
    """Differs whenever a pick by number could mean something else."""
    if not m[i.PENDING + player]:
        return ()
    at = interpreter.options_of(program.narrated.instructions, m, player)
    return (m[i.PENDING + player], *m[at + 1 : at + 1 + m[at]])


def list_again(program: Program, before: list[int], m: list[int]) -> None:
    """`before` is the position in which the decisions that wait in `m` were listed."""
    for player, pause in enumerate(program.pauses, 1):
        asked, paused = m[i.PENDING + player], program.narrated.place(pause.label)
        if asked == paused:
            asked, restart = m[pause.asked], m[pause.restart]
        else:
            restart = asked and _restart(program, before, player, asked)
        if not restart:
            continue
        if listed := _run_to(program, m, player, restart, asked):
            m[:] = listed
        else:
            m[i.PENDING + player], m[pause.asked], m[pause.restart] = paused, asked, restart


def _restart(program: Program, before: list[int], player: int, asked: int) -> int:
    """The earliest place from which running again repeats nothing, so that prices are tested again too."""
    code = program.narrated
    places = [code.place(label) for label in program.decisions[code.instructions[asked + 5]].restarts]
    for place in dict.fromkeys(places[:-1]):
        if _run_to(program, before, player, place, asked) == before:
            return place
    return places[-1] if places else 0


def _run_to(program: Program, m: list[int], player: int, start: int, asked: int) -> list[int] | None:
    """A copy in which the same decision waits again, or None if the game would go another way."""
    trial = list(m)
    trial[i.PENDING + player], trial[i.NARRATING], trial[i.FUEL] = 0, 1, TURN_STEPS
    status = interpreter.run(program.narrated.instructions, trial, start)
    if status != i.WAITING or trial[i.PENDING + player] != asked:
        return None
    for cell in (i.FUEL, i.PLACE, i.NARRATING, *program.runs.values()):
        trial[cell] = m[cell]
    return trial
