"""A new rule from What would fix it? goes into the draft of a patch."""

import pytest

from playtest_engine.experiments import make_request, read_targets, suggested_rules
from playtest_lab.classroom import experiments, journal
from playtest_lab.classroom.journal.draft_starts import add_sentence
from playtest_lab.classroom.journal.templates import start_from_template


@pytest.fixture(scope="module", autouse=True)
def _end_workers():
    yield
    experiments.shut_down()


def test_an_offered_rule_becomes_a_house_rule_of_the_patch(store, room, run_page, monkeypatch):
    monkeypatch.setattr(suggested_rules, "MAX_RULES", 6)
    first = start_from_template(store, room.ana, "ladders")
    variants = journal.variants_of([first])
    game, targets = first.game.id, read_targets("8 to 16 turns")
    request = make_request(kind="suggest", game=game, variants=variants, targets=targets, games=200)
    done = experiments.run_now(store, room.ana, first.journal_id, request, [first.id])
    best = experiments.suggested_rules(done)[0]
    page = run_page("experiments", room.ana, experiment=done.id)
    assert best["sentence"] in [each.value for each in page.text]
    assert "Write a patch with this rule" in [each.label for each in page.button]
    assert add_sentence(store, room.ana, first.id, best["sentence"])
    draft = journal.open_rulebook_draft(store, room.ana, first.id).text
    assert f'House rule "{best["name"]}":' in draft and journal.edited_rules(first, draft).game
