"""Where a player waits when a free move has left their decision with nothing to choose.

The game does not run on by itself, since the rule in words may take several free moves to carry out.
"""

from dataclasses import dataclass

from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.translation.decisions import ask
from playtest_engine.language.translation.flow import CONTINUE
from playtest_engine.language.translation.inventory import PLAYER
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Attempt, Value

_PROMPT = "After the free move you have nothing to choose here. Go on when the pieces are right"


@dataclass(frozen=True)
class Pause:
    label: int
    """Of its ASK."""
    restart: int
    """The cell that holds the place at which the game goes on."""
    asked: int
    """The cell that holds the place of the decision that was left."""


def build_pauses(c: Translator) -> list[Pause]:
    """One for each seat, if the text has rules in words."""
    if not c.is_free_table and all(each.label != "in words" for each in c.rulebook.sentences):
        return []
    asm, pauses = c.asm, []
    for player in c.inventory.ids(PLAYER):
        pauses.append(Pause(asm.place(asm.label(), entry=True), asm.cells(1), asm.cells(1)))
        with c.using(you=c.constant(PLAYER, player), attempt=Attempt(0, 0), sentence=Sentence("", 0, 1)):
            ask(c, CONTINUE, Value(CONTINUE, asm.table([1]), is_list=True), "Go on", prompt=_PROMPT)
        asm.jump_to_held(pauses[-1].restart)
    return pauses
