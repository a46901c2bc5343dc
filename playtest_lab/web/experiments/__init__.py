"""The experiments page's parts, and a progress display for any page that waits on bots."""

from playtest_lab.web.experiments.progress import wait_for

__all__ = ["wait_for"]
