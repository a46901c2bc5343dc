"""The pages of labs, assignments, the dashboard, grading and rosters."""

from playtest_lab.web.teaching.card import next_step_card

__all__ = ["next_step_card"]
