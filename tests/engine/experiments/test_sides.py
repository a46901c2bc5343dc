"""Each side of a comparison is played with its own game, which may be a text with options of its own."""

import pickle
from dataclasses import replace

import pytest

from playtest_engine import catalog
from playtest_engine.errors import LabError
from playtest_engine.experiments import Variant, jobs, make_request, run_request
from playtest_engine.experiments.request_file import read_request, request_bytes
from playtest_engine.game_ref import GameRef
from playtest_engine.options import option
from tests.engine.experiments.toy import Rules, Toy


class RulesWithTwist(Rules):
    twist = option(True)


class Written(Toy):
    """Its text is how many rounds it adds to a game, and its unit. A longer game has one more option."""

    def __init__(self, ref):
        super().__init__()
        self._ref, (more, unit) = ref, ref.source.split()
        self.more, self.about = int(more), replace(Toy.about, version=ref.digest, unit=unit)
        self.rules_type = RulesWithTwist if self.more else Rules

    @property
    def ref(self):
        return self._ref

    def simulate(self, settings, *rest):
        return super().simulate(settings | {"extra": self.more}, *rest)


@pytest.fixture(autouse=True)
def language(monkeypatch):
    monkeypatch.setitem(catalog.LANGUAGES, "toy", Written)


def comparison(*texts):
    variants = [Variant(text, game=GameRef.of_source("toy", "toy", text)) for text in texts]
    return make_request(kind="compare", game="toy", variants=variants, games=4000)


def test_a_saved_comparison_carries_both_texts_and_plays_each():
    result = run_request(read_request(request_bytes(comparison("0 round", "10 round"))))
    summary = result.summary()
    assert summary["difference"]["length"]["mean"] == pytest.approx(10, abs=0.7)
    assert ["twist" in each["options"] for each in summary["versions"]] == [False, True]
    assert all(other["holds"] for other in summary["other_bots"]) and summary["other_bots"]
    assert list(result.frame.groupby("version").length.mean()) == pytest.approx([10, 20], abs=1)


def test_a_worker_needs_only_the_arms():
    arms = run_request(comparison("0 round", "10 round")).study.variant_arms()
    rows, _ = jobs.play_chunk(pickle.loads(pickle.dumps(arms)), 0, 4000)
    assert [each[:, 0].mean() for each in rows] == pytest.approx([10, 20], abs=1)


def test_turns_are_not_compared_with_rounds():
    with pytest.raises(LabError, match="in rounds and turns"):
        run_request(comparison("0 round", "0 turn"))
