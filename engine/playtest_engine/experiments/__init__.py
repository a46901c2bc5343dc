"""Bots play many games, and the results become estimates, findings and exhibits."""

from playtest_engine.experiments.estimates import Estimate, mean_estimate, share_estimate
from playtest_engine.experiments.histograms import length_histogram
from playtest_engine.experiments.request import Request, Variant, make_request
from playtest_engine.experiments.targets import Target, read_targets

__all__ = [
    "Estimate",
    "Request",
    "Target",
    "Variant",
    "length_histogram",
    "make_request",
    "mean_estimate",
    "read_targets",
    "share_estimate",
]
