"""Bots play many games, and the results become estimates, findings and exhibits."""

from playtest_engine.experiments.estimates import Estimate, mean_estimate, share_estimate
from playtest_engine.experiments.histograms import length_histogram
from playtest_engine.experiments.pipeline import run_request
from playtest_engine.experiments.request import Request, Variant, make_request
from playtest_engine.experiments.result import Result
from playtest_engine.experiments.target_checks import TargetCheck
from playtest_engine.experiments.targets import Target, read_targets

__all__ = [
    "Estimate",
    "Request",
    "Result",
    "Target",
    "TargetCheck",
    "Variant",
    "length_histogram",
    "make_request",
    "mean_estimate",
    "read_targets",
    "run_request",
    "share_estimate",
]
