"""What the whole class has found, for the projector."""

from playtest_lab.web.discussion import show_discussion

show_discussion()
