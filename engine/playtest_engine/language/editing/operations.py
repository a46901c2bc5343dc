"""The operations that a browser may ask for. Each takes the draft's text, and then JSON arguments by name.

The arguments are not to be trusted. An operation raises LabError to refuse them.
"""

from collections.abc import Callable

from playtest_engine.game import Json

OPERATIONS: dict[str, Callable[..., Json]] = {}
