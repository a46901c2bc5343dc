"""Checks that any game must pass. `check_game` runs them all."""

from playtest_engine.conformance.suite import Checked, Nonconforming, check_game

__all__ = ["Checked", "Nonconforming", "check_game"]
