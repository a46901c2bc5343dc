"""What a viewer sees of a rulebook's game, in the form that boards/tabletop/ draws.

A piece has no id, since an id could be followed through a shuffle. It is pointed at by its zone and its place
in this viewer's list of that zone.
"""

from playtest_engine.language.scene.setting import Setting, counters_of
from playtest_engine.language.scene.zones import pieces_in, scene_of

__all__ = ["Setting", "counters_of", "pieces_in", "scene_of"]
