"""Each kind of experiment reaches the right conclusion about a game whose truth is known."""

import json
import re

import pytest

import playtest_lab as lab
from playtest_engine.errors import LabError
from playtest_engine.experiments import (
    Variant,
    jobs,
    make_request,
    read_targets,
    run_request,
)
from playtest_engine.experiments.histograms import length_histogram
from playtest_engine.experiments.pipeline import simulated_arm, unchanged_study
from playtest_engine.game import PUBLIC
from playtest_engine.game_ref import GameRef
from playtest_engine.plots import figure
from playtest_engine.recording import frames
from tests.engine.experiments.toy import TOY, Toy, run

FAIR = Toy({"random": 1, "search": 3, "plain": 1})


def test_wins_and_unfinished_games_add_up_to_one():
    summary = run("simulate", {"stall": 0.2}, games=3000).summary()
    assert sum(seat["mean"] for seat in summary["win_share"]) + summary["unfinished"][
        "mean"
    ] == pytest.approx(1)


def test_rotation_separates_a_good_bot_from_a_good_seat():
    result = run("simulate", {"tie": 0}, bots=["search", "random", "random", "random"], rotate=True)
    summary = result.summary()
    assert summary["win_share_by_bot"]["search"]["mean"] == pytest.approx(0.5, abs=0.02)
    assert summary["win_share"][0]["mean"] == pytest.approx(0.25, abs=0.02)
    assert (result.frame.winning_bot == "search").mean() == pytest.approx(
        summary["win_share_by_bot"]["search"]["mean"]
    )


def test_a_metric_that_does_not_apply_says_so():
    silent = Toy()
    silent.has_standing = False
    result = run("simulate", game=silent, games=50)
    assert "comebacks" not in result.summary()
    row = ["Comebacks", "does not apply", "This game does not say who is ahead."]
    assert row in result.exhibit().grids[0].rows


def test_the_three_verdicts_are_kept_apart_and_more_games_settle_the_third():
    changes = run("compare", {}, {"extra": 5, "edge": 1.1}, games=400).summary()["patched"]["changes"]
    assert [changes[name]["verdict"] for name in ("length", "score", "win_share_seat_1")] == [
        "changed",
        "too-small",
        "cannot-tell",
    ]
    games = 400 + changes["win_share_seat_1"]["more_games"]
    later = run("compare", {}, {"extra": 5, "edge": 1.1}, games=games).summary()["patched"]["changes"]
    assert later["win_share_seat_1"]["verdict"] != "cannot-tell"


def test_a_comparison_says_what_changed_and_which_option_did_it():
    result = run("compare", {}, {"pace": 6, "colour": "blue"})
    assert re.fullmatch(r"Games went from 10\.[01] to 6\.[01] rounds\.", result.exhibit().headline)
    parts = {row["label"]: row["changes"]["length"]["mean"] for row in result.summary()["contributions"]}
    assert parts["Only colour=blue"] == 0
    assert parts["Only pace=6"] == parts["The whole patch"] == pytest.approx(-4, abs=0.3)
    assert {row["holds"] for row in result.summary()["other_bots"]} == {True}


def test_a_conclusion_that_depends_on_the_bots_is_flagged():
    result = run("compare", {}, {"skill": "no"}, bots=["bully", "random", "random", "random"])
    assert {row["holds"] for row in result.summary()["other_bots"]} == {False}
    assert "depends on how people play" in result.exhibit().notes[0]


def test_versions_may_differ_in_their_number_of_seats():
    summary = run("compare", {}, {"players": 2}, {"players": 6}, games=500).summary()
    assert [len(version["win_share"]) for version in summary["versions"]] == [4, 2, 6]
    assert summary["difference"]["win_share"][0]["mean"] == pytest.approx(0.25, abs=0.07)


@pytest.mark.parametrize(
    ("game", "settings", "kinds"),
    [
        (FAIR, {}, []),
        (FAIR, {"edge": 2}, ["seat-advantage"]),
        (FAIR, {"stall": 0.1}, ["unfinished"]),
        (FAIR, {"pace": 1}, ["too-short"]),
        (FAIR, {"forced": 0.9}, ["forced-moves"]),
        (FAIR, {"tie": 0.7}, ["mostly-ties"]),
        (FAIR, {"skill": "no"}, ["choices-do-not-matter"]),
        (FAIR, {"rare": 0}, ["unused-rule"]),
        (TOY, {}, ["dominant-strategy"]),
    ],
)
def test_diagnosis_finds_the_planted_flaw_and_no_other(game, settings, kinds):
    assert [each["kind"] for each in run("diagnose", settings, game=game).summary()["findings"]] == kinds


def test_a_strong_bot_is_not_taken_for_a_favoured_seat():
    findings = run("diagnose", bots=["bully", "random", "random", "random"]).summary()["findings"]
    assert "seat-advantage" not in [each["kind"] for each in findings]


@pytest.mark.parametrize("players", [2, 3])
def test_each_bot_named_plays_its_own_table_however_many_seats_there_are(players):
    summary = run("diagnose", {"players": players}, bots=["search", "random"], games=50).summary()
    assert [table["bots"] for table in summary["tables"]][:2] == [["search"] * players, ["random"] * players]


def test_diagnosis_says_when_it_plays_fewer_games_than_asked(monkeypatch):
    monkeypatch.setattr("playtest_engine.experiments.diagnose.CHALLENGE_SECONDS", 0)
    assert "fewer than the 300 games asked for" in run("diagnose", games=300).summary()["notes"][0]
    named = run("diagnose", bots=list(TOY.bots), games=300).summary()
    assert not any("asked for" in note for note in named["notes"])


def simulated_steps(request, variant, index):
    study = unchanged_study(request)
    return jobs.record_game(simulated_arm(study, variant, index), index)


def diagnosed(game, games=100):
    request = make_request(kind="diagnose", game=game, variants=[Variant()], games=games)
    return request, {each["kind"]: each for each in run_request(request).summary()["findings"]}


def test_diagnosis_finds_the_hoarders_favoured_seat():
    request, found = diagnosed("five-in-hand")
    finding = found["seat-advantage"]
    assert (finding["evidence"]["bots"][0], finding["evidence"]["seat"]) == ("hoarder", 1)
    outcome = frames(simulated_steps(request, **finding["example"]), PUBLIC)[-1]["outcome"]
    assert (outcome["winners"], outcome["length"]) == ([0], 17)


def test_diagnosis_finds_the_blockers_deadlock():
    assert diagnosed("color-collector")[1]["unfinished"]["evidence"]["bots"][0] == "blocker"


def test_diagnosis_sees_no_favoured_seat_in_seven_up():
    assert "seat-advantage" not in diagnosed("seven-up", 1000)[1]


def test_every_bar_opens_a_game_of_that_length():
    request = make_request(kind="simulate", game="seven-up", variants=[Variant()], games=3000, seed=4)
    for length, _, index in run_request(request).summary()["distributions"]["length"][::4]:
        assert frames(simulated_steps(request, 0, index), PUBLIC)[-1]["outcome"]["length"] == length
    with pytest.raises(LabError, match="no such game"):
        simulated_steps(request, 0, 3000)
    with pytest.raises(LabError, match="has changed"):
        simulated_steps(
            request.model_copy(update={"variants": [Variant(game=GameRef("seven-up", "older"))]}), 0, 0
        )


def test_a_sweep_is_a_line_or_a_heat_map_with_impossible_corners_blank():
    line = run("sweep", vary={"pace": ["20", "5"]}).exhibit().charts[0]
    assert (line.kind, line.x) == ("line", [5, 20])
    assert line.series[0].values == pytest.approx([5, 20], rel=0.04)
    grid = run("sweep", vary={"pace": [10, 40], "extra": [0, 20]}, games=200).exhibit().charts[0]
    assert grid.kind == "heatmap"
    assert [[value is None for value in row.values] for row in grid.series] == [[False, False], [False, True]]


def test_a_bots_parameter_can_be_swept():
    bots = ["search", "random", "random", "random"]
    low, high = run("sweep", vary={"budget": [1, 64]}, bots=bots, games=2000).frame.win_share_seat_1
    assert high > low + 0.3
    with pytest.raises(LabError, match="belongs to the bot search"):
        run("sweep", vary={"budget": [1, 64]})


def suggested(settings, targets, **fields):
    return run("suggest", settings, targets=read_targets(targets), games=2000, **fields)


def test_suggestions_are_as_small_as_can_be_and_really_meet_the_targets():
    assert suggested({}, "8 to 12 rounds").summary()["already_met"]
    assert [*suggested({"edge": 3}, "no seat above 30%").summary()["suggestions"][0]["patch"]] == ["edge"]
    targets = "4 to 6 rounds, no seat above 30%"
    patch = suggested({"edge": 3}, targets, vary={"pace": [], "edge": [], "colour": []}).summary()[
        "suggestions"
    ][0]["patch"]
    assert sorted(patch) == ["edge", "pace"]
    checked = run("simulate", {"edge": 3} | patch, targets=read_targets(targets), seed=99).summary()
    assert {check["met"] for check in checked["targets"]} == {True}


def test_suggest_says_when_it_finds_nothing_and_will_not_cheat_by_ending_no_games():
    result = suggested({}, "no seat above 15%", vary={"stall": [], "colour": []})
    assert result.summary()["suggestions"] == []
    assert result.exhibit().headline.startswith("No patch of up to 3 options")


def test_the_ladder_tells_skill_from_luck():
    assert run("skill").exhibit().headline.startswith("Skill matters")
    assert run("skill", {"skill": "no"}).exhibit().headline.startswith("Luck decides")


def test_a_tournament_ranks_bots_by_strength():
    assert list(run("tournament", bots=["random", "bully", "search"], games=500).frame.bot) == [
        "bully",
        "search",
        "random",
    ]


@pytest.mark.parametrize("players", [1, 4])
@pytest.mark.parametrize(
    "kind", ["simulate", "compare", "diagnose", "sweep", "suggest", "skill", "tournament"]
)
def test_early_results_and_a_single_unfinished_game_can_all_be_shown(kind, players):
    settings = {"players": players, "stall": 1}
    variants = [Variant("a", settings), Variant("a", settings | {"pace": 5, "tie": 0})][
        : 1 + (kind == "compare")
    ]
    extras = {"vary": {"pace": [3, 4]}, "targets": read_targets("under 1% unfinished")}
    for games in (1, 40):
        heard = []
        result = run_request(
            make_request(kind=kind, game="toy", variants=variants, games=games, **extras),
            TOY,
            watch=heard.append,
        )
        assert [each.share for each in heard] == sorted(each.share for each in heard)
        assert bool(heard[2].early()) == (kind != "suggest")
        assert json.dumps(result.summary(), allow_nan=False) and len(result.table.columns)
    assert all(figure(chart).data for chart in result.exhibit().charts)


def test_an_outlier_is_gathered_into_the_last_bar():
    chart = length_histogram({"a": [5] * 999 + [6] * 999 + [2000]})
    assert (chart.x, sum(chart.series[0].values)) == ([5, 6], pytest.approx(1))
    assert "up to 2,000" in chart.caption


def test_names_stay_text_in_a_figure():
    drawn = figure(length_histogram({"<a href='x'>$x$</a>": [1], "b": [2]}))
    assert not set(drawn.data[0].name) & set("<>$")


def test_the_fair_share_line_says_so_when_many_games_have_no_winner():
    def line(bot):
        charts = lab.simulate("five-in-hand", bots=bot, games=200, progress=False).exhibit().charts
        return next(chart.reference_label for chart in charts if chart.id == "win_share")

    assert (line("hoarder"), line("random")) == ("Fair share", "Fair share, if every game finished")
