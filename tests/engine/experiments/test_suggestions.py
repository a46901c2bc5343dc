"""A suggested patch must not spoil the game."""

import pytest

import playtest_lab as lab
from playtest_engine.catalog import built_in_games, find_game
from playtest_engine.experiments import read_targets, suggest, suggested_rules
from playtest_engine.language.house_rules import with_house_rules
from playtest_engine.rows import Column
from tests.engine.experiments.toy import Toy, run


def test_five_in_hand_is_not_made_fair_by_tying_before_anyone_moves():
    vary = {"draw": ["together"], "start_cards": [4], "goal": [3]}
    summary = lab.suggest("five-in-hand", "no seat above 30%, under 1% unfinished", vary=vary).summary()
    assert summary["suggestions"] == []
    assert summary["closest"]["patch"] == {"goal": 3}


class BlueFavoursHoarding(Toy):
    """Blue makes games longer, and also makes those between `plain` bots never end."""

    def simulate(self, settings, bots, *rest):
        blue = settings["colour"] == "blue"
        rows = super().simulate(settings | {"extra": settings["extra"] + 5 * blue}, bots, *rest)
        rows[:, Column.FINISHED] *= not (blue and {bot.name for bot in bots} == {"plain"})
        return rows


def test_a_flaw_that_only_other_bots_show_rules_a_patch_out():
    game = BlueFavoursHoarding({"random": 1, "search": 3, "plain": 1})
    vary = {"colour": [], "extra": [5]}
    result = run("suggest", game=game, targets=read_targets("14 to 16 rounds"), vary=vary, games=2000)
    assert [each["patch"] for each in result.summary()["suggestions"]] == [{"extra": 5}]
    assert result.summary()["passed_over"] == [
        {"patch": {"colour": "blue"}, "flaws": ["Some games never end"]}
    ]
    only_blue = run("suggest", game=game, targets=read_targets("14 to 16 rounds"), vary={"colour": []})
    assert (only_blue.summary()["suggestions"], only_blue.summary()["closest"]) == ([], None)
    assert "“Colour is blue” the targets are met, but" in only_blue.exhibit().headline


def test_a_flaw_that_the_rules_have_already_rules_nothing_out():
    result = run("suggest", {"stall": 0.1}, targets=read_targets("4 to 6 rounds"), vary={"pace": [5]})
    assert [each["patch"] for each in result.summary()["suggestions"]] == [{"pace": 5}]


def test_mostly_ties_are_never_offered():
    result = run("suggest", {"tie": 0.6}, targets=read_targets("ties at least 80%"), vary={"tie": []})
    assert (result.summary()["suggestions"], result.summary()["closest"]) == ([], None)


def test_a_game_with_no_option_to_turn_gets_a_new_rule_that_does_what_it_says():
    result = lab.suggest("ladders", "8 to 16 turns", games=500)
    best = result.summary()["rules"][0]
    assert result.summary()["suggestions"] == [] and all(check["met"] for check in best["checks"])
    assert result.exhibit().headline.startswith(f"A new rule meets every target: “{best['sentence']}”")
    assert best["sentence"] in set(result.table["patch"])
    game = with_house_rules(find_game("ladders", paths=True), [best["sentence"]])
    assert (
        8
        <= game.simulate(game.settings(), game.lineup(game.settings()), 5, 0, 500, False)[
            :, Column.LENGTH
        ].mean()
        <= 16
    )


def test_a_built_in_game_tries_new_rules_from_its_rulebook_and_says_so(monkeypatch):
    monkeypatch.setattr(suggest, "MAX_OPTIONS", 0)
    result = lab.suggest("seven-up", "ties under 2%", games=500)
    assert result.summary()["rules"][0]["name"] == "Roll-off"
    assert any("played from its rulebook" in note for note in result.exhibit().notes)


def test_naming_the_options_leaves_new_rules_out():
    summary = lab.suggest("ladders", "8 to 16 turns", vary={"lucky_six": []}, games=100).summary()
    assert (summary["rules"], summary["rules_tried"]) == ([], 0)


@pytest.mark.parametrize("game", built_in_games().values(), ids=built_in_games())
def test_the_targets_that_a_form_starts_with_can_be_met(game, monkeypatch):
    monkeypatch.setattr(suggest, "MAX_OFFERED", 1)
    monkeypatch.setattr(suggested_rules, "rulebook_of", lambda game: None)
    assert lab.suggest(game, game.about.targets).summary()["suggestions"]
