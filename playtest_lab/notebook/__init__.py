"""What a notebook shows besides experiments: playable boards, replays and exported journals."""

import os
from typing import TYPE_CHECKING

from playtest_lab.notebook.boards import play, replay

if TYPE_CHECKING:
    from playtest_lab.notebook.journal import Journal

__all__ = ["open_journal", "play", "replay"]


def open_journal(path: str | os.PathLike[str]) -> "Journal":
    """The journal in a ZIP file from the app's "Export this journal". Leave it as a cell's last line."""
    # Late, so that a board does not wait for pandas and the classroom to load.
    from playtest_lab.notebook.journal import read_journal

    return read_journal(path)
