"""The design journal."""

from playtest_lab.classroom.journal.snapshot import JournalSnapshot

__all__ = ["JournalSnapshot"]
