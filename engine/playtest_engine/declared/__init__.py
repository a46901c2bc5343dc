"""Games whose state is declared: played as plain Python, simulated as a compiled twin of the same code."""

from playtest_engine.declared.game import DeclaredGame
from playtest_engine.declared.parts import Mechanics, OwnBot

__all__ = ["DeclaredGame", "Mechanics", "OwnBot"]
