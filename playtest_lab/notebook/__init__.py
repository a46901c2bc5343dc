"""What a notebook shows besides experiments: playable boards and replays."""

from playtest_lab.notebook.boards import play, replay

__all__ = ["play", "replay"]
