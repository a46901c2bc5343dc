"""Every example in the reference manual is read by its own form, and plays."""

from pathlib import Path

import pytest

from playtest_engine.language.reference import reference
from playtest_engine.language.text.grammar import FORMS
from playtest_engine.match_loop import measured
from tests.engine.language.sandbox import game_with

EXAMPLES = [(form.name, example) for form in FORMS.values() for example in form.examples]


@pytest.mark.parametrize(("form", "example"), EXAMPLES, ids=[name for name, _ in EXAMPLES])
def test_the_example_plays_to_an_end(form, example):
    game = game_with(example, form)
    settings = game.settings()
    match = game.start(settings, seed=1)
    measured(match, game.lineup(settings, [*game.header.personas][:1]))
    assert match.outcome().finished
    assert all(event.text for event in match.take_events())


def test_every_form_that_is_explained_has_an_example():
    assert [form.name for form in FORMS.values() if bool(form.help) != bool(form.examples)] == []


def test_the_reference_is_up_to_date():
    page = Path(__file__).parents[3] / "docs" / "rule-reference.md"
    assert page.read_text(encoding="utf-8") == reference()
