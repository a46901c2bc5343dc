"""Games written as one file of ordinary Python."""

from playtest_engine.options import option
from playtest_engine.plain.pieces import Card, Die
from playtest_engine.plain.prototype import Prototype

__all__ = ["Card", "Die", "Prototype", "option"]
