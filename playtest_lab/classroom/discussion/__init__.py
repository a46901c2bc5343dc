"""What a whole class has found, for its staff to put on the projector."""

from playtest_lab.classroom.discussion.class_work import ClassWork, GroupWork, Topic, class_mask, class_work
from playtest_lab.classroom.discussion.findings import Showing
from playtest_lab.classroom.discussion.standings import Standings, standings

__all__ = ["ClassWork", "GroupWork", "Showing", "Standings", "Topic", "class_mask", "class_work", "standings"]
