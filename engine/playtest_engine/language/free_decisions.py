"""After a free move, works out again what each player who is due may choose."""

from playtest_engine.game import EVERYTHING
from playtest_engine.language.limits import TURN_STEPS
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.machine import interpreter
from playtest_engine.language.narrator import Sight
from playtest_engine.language.program import Program
from playtest_engine.language.scene import Setting
from playtest_engine.language.scene.refusals import Refusals, noted
from playtest_engine.language.translation.values import FORBIDS


def on_offer(program: Program, m: list[int], player: int) -> tuple[int, ...]:
    """Differs whenever a pick by number could mean something else."""
    if not m[i.PENDING + player]:
        return ()
    at = interpreter.options_of(program.narrated.instructions, m, player)
    return (m[i.PENDING + player], *m[at + 1 : at + 1 + m[at]])


def list_again(setting: Setting, before: list[int], m: list[int]) -> dict[int, Refusals]:
    """`before` is where the decisions that wait in `m` were listed. Gives what the rules forbid, by seat."""
    program, refusals = setting.program, {}
    for player, pause in enumerate(program.pauses, 1):
        asked, paused = m[i.PENDING + player], program.narrated.place(pause.label)
        if asked == paused:
            asked, restart = m[pause.asked], m[pause.restart]
        else:
            restart = asked and _restart(setting, before, player, asked)
        if not restart:
            continue
        listed, refusals[player - 1] = _run_to(setting, m, player, restart, asked)
        if listed:
            m[:] = listed
        else:
            m[i.PENDING + player], m[pause.asked], m[pause.restart] = paused, asked, restart
    return refusals


def _restart(setting: Setting, before: list[int], player: int, asked: int) -> int:
    """The earliest place from which running again repeats nothing, so that prices are tested again too."""
    code = setting.program.narrated
    labels = setting.program.decisions[code.instructions[asked + 5]].restarts
    places = [code.place(label) for label in labels]
    for place in dict.fromkeys(places[:-1]):
        if _run_to(setting, before, player, place, asked)[0] == before:
            return place
    return places[-1] if places else 0


def _run_to(
    setting: Setting, m: list[int], player: int, start: int, asked: int
) -> tuple[list[int] | None, Refusals]:
    """A copy in which the same decision waits again, or None if the game would go another way."""
    program, trial, refusals = setting.program, list(m), Refusals()
    code = program.narrated.instructions
    trial[i.PENDING + player], trial[i.NARRATING], trial[i.FUEL] = 0, 1, TURN_STEPS
    status = interpreter.run(code, trial, start)
    while status == i.NOTED and (note := program.notes[code[trial[i.PLACE] - i.WIDTH + 1]]).kind == FORBIDS:
        refusals = noted(setting, Sight(program, trial, EVERYTHING), note, refusals)
        status = interpreter.run(code, trial, trial[i.PLACE])
    if status != i.WAITING or trial[i.PENDING + player] != asked:
        return None, Refusals()
    for cell in (i.FUEL, i.PLACE, i.NARRATING, *program.runs.values()):
        trial[cell] = m[cell]
    return trial, refusals
