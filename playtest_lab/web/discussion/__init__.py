"""The Discussion page: the whole class's work on the projector."""

from playtest_lab.web.discussion.page import show_discussion

__all__ = ["show_discussion"]
