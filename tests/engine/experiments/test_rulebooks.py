"""Experiments on games that are written as sentences."""

import pytest

import playtest_lab as lab
from playtest_engine.errors import EndlessGames, LabError
from playtest_engine.experiments import batch_runner, diagnose

RACE = """Game: Race
Players: 2 to 4
Settings:
  The target is 20, from 5 to 40.
Pieces:
  A die.
  Each player has a score, starting at 0.
On your turn:
  Roll the die.
  Choose one:
    "Run":
      Add the die to your score.
    "Walk":
      Add 2 to your score.
When your score is at least the target, you win.
"""
SHOUT = "In words: Shout when you roll a 6.\n"
GAP = RACE.replace(
    "Pieces:\n", "Pieces:\n  A standard deck.\n  A discard pile, face up.\n  Each player has a hand.\n"
)
GAP += "When you roll a 6, play a card.\nWhen you roll a 7, draw a card.\n"
KINDS = {
    "simulate": {},
    "compare": {
        "house_rules": ["When you roll a 6, take another turn.", "When you roll a 1, add 1 to your score."]
    },
    "diagnose": {"bots": ["random", "sensible"]},
    "sweep": {"vary": {"target": [10, 20]}},
    "suggest": {"targets": "4 to 7 turns", "vary": {"target": [10]}},
    "skill": {"games": 4},
    "tournament": {"bots": ["random", "sensible"]},
}


@pytest.fixture(autouse=True)
def _short_diagnoses(monkeypatch):
    """A suggestion diagnoses its patches, with searching bots."""
    for name in ("TABLE_SECONDS", "CHALLENGE_SECONDS", "SKILL_SECONDS"):
        monkeypatch.setattr(diagnose, name, 0.02)
    monkeypatch.setattr("playtest_engine.experiments.study.ROUND_COUNTS", (300, 2))


def run(kind, text, **more):
    return getattr(lab, kind)(lab.rulebook(text), **{"games": 300} | KINDS[kind] | more)


@pytest.mark.parametrize("kind", KINDS)
def test_workers_change_nothing_and_rules_in_words_are_named(kind):
    one, three = (run(kind, GAP + SHOUT, workers=count) for count in (1, 3))
    assert one.summary() == three.summary()
    assert one.exhibit().headline.startswith("Bots played without this rule in words: “Shout when")


def test_a_cluster_gives_the_same_with_no_file():
    from distributed import LocalCluster

    with LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as cluster:
        remote = [run(kind, GAP, scheduler=cluster.scheduler_address).summary() for kind in KINDS]
    assert remote == [run(kind, GAP).summary() for kind in KINDS]


def test_a_sweep_that_switches_on_a_rule_in_words_says_so():
    text = f'{RACE}House rule "Loud", off:\n  {SHOUT}'
    assert "played_without" not in run("simulate", text).summary()
    assert "Shout" in run("sweep", text, vary={"loud": ["no", "yes"]}).summary()["played_without"]


def test_each_house_rule_contributes_what_it_does_alone():
    rules = KINDS["compare"]["house_rules"]
    parts = run("compare", RACE).summary()["contributions"]
    for part, rule in zip(parts, rules, strict=False):
        alone = run("compare", RACE, house_rules=rule, explain=False).summary()
        assert part["label"] == f"Only “{rule[:-1]}”"
        assert part["changes"]["length"]["mean"] == alone["difference"]["length"]["mean"] != 0
    assert len(parts) == 3


def test_another_texts_house_rule_is_told_apart_from_its_other_edits():
    other = RACE.replace("Add 2", "Add 5") + 'House rule "Idle":\n  When you roll a 7, you win.\n'
    found = run("compare", RACE, house_rules=(), other=lab.rulebook(other)).summary()
    edits, whole = (part["changes"]["length"]["mean"] for part in found["contributions"])
    assert edits == whole < 0


def test_diagnose_lists_gaps_and_sentences_that_never_ran():
    found = {each["kind"]: each for each in run("diagnose", GAP).summary()["findings"]}
    games = lab.simulate(lab.rulebook(GAP), games=300).frame
    share = games["met_a_gap"].mean()
    assert found["gap"]["text"].startswith(
        f"In {share:.0%} of games a player could not play, and the rules do not say what happens."
    )
    assert found["gap"]["example"] == {"variant": 0, "index": games["met_a_gap"].idxmax()}
    assert found["unused-rule"]["evidence"]["lines"] == [20]
    assert found["gap"]["title"] == "A gap in the rules at line 19, “When you roll a 6, play a card”"


def test_an_example_of_a_gap_quotes_its_sentence():
    labels = [each["label"] for each in run("simulate", GAP).summary()["examples"]]
    assert "A gap at line 19, “When you roll a 6, play a card”" in labels


def test_a_sweep_is_shown_in_words_and_its_summary_keeps_the_ids():
    result = lab.sweep("seven-up", {"hand_size": [3, 5]}, bots="random", games=3, workers=1)
    assert "hand_size" not in result.exhibit().model_dump_json(exclude={"command"})
    assert result.exhibit().title == "Sweep of hand size"
    assert result.summary()["vary"] == {"hand_size": [3, 5]}


@pytest.mark.parametrize("kind", ["simulate", "compare", "suggest"])
def test_a_target_in_rounds_is_not_held_against_turns(kind):
    with pytest.raises(LabError, match="Race counts its length in turns, not in rounds"):
        run(kind, RACE, targets="ties under 5%, 4 to 7 rounds")


def test_the_share_of_games_with_any_gap_is_compared():
    fix = run("simulate", GAP).summary()["gaps"][0]["suggestions"][0]
    closed = lab.rulebook(GAP.replace("a 6, play a card.", f"a 6:\n  Play a card.\n  {fix}"))
    result = lab.compare(lab.rulebook(GAP), other=closed, games=300, metric="gaps", explain=False)
    before, after = result.frame.groupby("version", sort=False)["met_a_gap"].mean()
    assert before > 0.1 and after == 0
    assert result.exhibit().headline == f"Games with a gap in the rules went from {before:.0%} to 0%."


def test_lines_are_never_metrics_and_each_text_has_its_own_gaps():
    result = run("compare", GAP, house_rules=(), other=lab.rulebook("\n\n" + GAP), explain=False)
    base, moved = result.summary()["versions"]
    assert [(gap["line"] + 2, gap["share"]) for gap in base["gaps"]] == [
        (gap["line"], gap["share"]) for gap in moved["gaps"]
    ]
    plain = run("simulate", RACE)
    assert base["metrics"].keys() == moved["changes"].keys() == plain.summary()["metrics"].keys()
    assert "gaps" not in plain.summary()
    assert not [name for name in result.frame if name.startswith(("ran_", "gap_"))]


def test_a_frame_that_is_played_again_in_parts_is_the_same(monkeypatch):
    given = {"bots": ["random", "sensible"], "rotate": True}
    whole = run("simulate", GAP, **given).frame
    monkeypatch.setattr("playtest_engine.experiments.pipeline.MAX_CACHED_COUNTS", 0)
    monkeypatch.setattr("playtest_engine.experiments.frames.CHUNK_GAMES", 77)
    assert run("simulate", GAP, **given).frame.equals(whole)


@pytest.mark.parametrize("bots", ["random", lambda view, memory, actions: actions[0]])
def test_one_team_winning_is_no_tie(bots):
    text = RACE.replace("2 to 4", "4").replace("Pieces:\n", "Pieces:\n  The players form 2 teams.\n")
    result = run("simulate", text, games=30, bots=bots)
    shares = [each["mean"] for each in result.summary()["win_share"]]
    assert result.summary()["ties"]["mean"] == 0 and not result.frame["tie"].any()
    assert shares[:2] == shares[2:] and sum(shares) == pytest.approx(1)


def test_a_game_that_all_lose_is_finished_with_no_winner():
    result = run("simulate", RACE.replace("you win", "everyone loses"))
    found = result.summary()
    assert [each["mean"] for each in (found["unfinished"], found["ties"], *found["win_share"])] == [0] * 4
    assert "of games end with no winner" in result.exhibit().headline


# The first turn of about one game in six never ends.
LOOP = f"""{RACE}When you roll a 6:
  If the turn number is 1 and the target is over 15:
    Repeat:
      Add 0 to your score.
"""


@pytest.mark.parametrize(("workers", "chunk"), [(1, 1), (3, 2), (2, 1000)])
def test_a_run_stops_at_the_fifth_game_that_never_does(workers, chunk, monkeypatch):
    game = lab.rulebook(LOOP)
    settings = game.settings()
    rows, _ = game.play_out(settings, game.lineup(settings), 1, 0, 1000, False)
    monkeypatch.setattr(batch_runner, "MAX_CHUNK_GAMES", chunk)
    before = lab.simulate(game, games=len(rows) - 1, workers=workers).summary()
    assert before["unfinished"]["mean"] * before["games"] == pytest.approx(4)
    assert "line 19, “Add 0 to your score”" in before["gaps"][0]["text"]
    with pytest.raises(EndlessGames, match="line 19, “Add 0 to your score”"):
        lab.simulate(game, games=len(rows), workers=workers)


def test_a_suggestion_drops_a_patch_that_never_stops():
    found = run("suggest", LOOP, options={"target": 5}, vary={"target": [10, 30]}).summary()
    assert found["tried"] == 1


def test_a_slow_rulebook_gets_fewer_games_of_slow_bots():
    slow = RACE.replace("  Roll the die.\n", "  Repeat 2000 times:\n    Roll the die.\n")
    quick, slower = (lab.rulebook(text).bot_cost("search") for text in (RACE, slow))
    assert slower > 3 * quick


@pytest.mark.parametrize(("most", "is_favoured"), [(3, False), (5, True)])
def test_a_lone_player_against_a_team_is_fairly_owed_half_the_wins(most, is_favoured):
    text = f"""Players: 4
Pieces:
  A die.
  Seats 2, 3 and 4 form a team.
Each round:
  Roll the die.
  If the die is at most {most}, seat 1 wins, otherwise seat 2 wins.
"""
    found = lab.diagnose(lab.rulebook(text), games=400, workers=1).summary()["findings"]
    assert ("seat-advantage" in [each["kind"] for each in found]) == is_favoured
