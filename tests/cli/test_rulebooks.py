"""Rulebooks on the command line: starting, checking, comparing and printing them."""

import json
import shlex
from pathlib import Path

import pytest
from pypdf import PdfReader

import playtest_lab as lab
from playtest_engine.language import checkup
from playtest_engine.language.files import MAX_BYTES, template_names, template_ref
from playtest_engine.language.game import RulebookGame
from playtest_engine.language.machine import compiled
from playtest_lab import experiment_api
from playtest_lab.cli import run

RACE = template_ref("blank").source
QUEENS = "When a player plays a Queen, the next player draws 2 cards."
PARITY = """Game: Parity
Players: 2
Pieces:
  A standard deck.
  A discard pile, face up.
  A die.
  Each player has a hand that only they see.
Set-up:
  Deal 1 card to each player.
On your turn:
  Roll the die.
  If the die is odd:
    Play a red card.
  Otherwise:
    Play a black card.
  The game is a draw.
When you roll a 7:
  Draw a card.
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(checkup, "GAMES", 400)
    monkeypatch.setattr(checkup, "SECONDS", float("inf"))


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def printed(capsys, line, status=0):
    assert run([*shlex.split(line), "--json"]) == status
    return json.loads(capsys.readouterr().out)


def refusal(capsys, line):
    assert run(shlex.split(line)) == 2
    return capsys.readouterr().err


def test_a_new_game_is_its_template_and_never_replaces_a_file(capsys):
    assert run(["new-game", "mine", "--from", "pig"]) == 0
    assert Path("mine.rules").read_text(encoding="utf-8") == template_ref("pig").source
    assert "already exists" in refusal(capsys, "new-game mine --from blank")
    assert "did you mean pig?" in refusal(capsys, "new-game other --from pigs")
    assert "did you mean mine.rules?" in refusal(capsys, "simulate mine")
    assert printed(capsys, "simulate mine.rules --games 50") == printed(capsys, "simulate pig --games 50")


def test_a_built_in_game_keeps_its_name():
    assert "seven-up" in template_names()
    assert not lab.simulate("seven-up", games=1).request.refs[0].language


def test_every_error_is_given_with_its_place(capsys):
    write("a.rules", RACE.replace("Roll the die", "Rol the die").replace("you win", "you wn"))
    found = printed(capsys, "check-game a.rules", status=1)
    assert [(each["line"], each["column"]) for each in found["errors"]] == [(10, 3), (13, 37)]
    assert "Roll the die." in found["errors"][0]["suggestions"] and found["gaps"] == []
    assert refusal(capsys, "compare pig --with a.rules").startswith("a.rules cannot be played.\nLine 10,")


def test_a_gap_in_both_branches_is_one_gap_with_a_fix_and_a_replay(capsys):
    found = printed(capsys, f"check-game {write('a.rules', PARITY)}")
    (gap,) = found["gaps"]
    assert gap["line"] == 13 and gap["share"] == pytest.approx(0.5, abs=0.08)
    assert gap["text"].endswith("of games a player could not play, and the rules do not say what happens.")
    assert "could not play" in gap["story"][-1]
    assert "could not play" in json.dumps(eval(gap["replay"], {"lab": lab}).recording)
    assert found["never_ran"] == [{"line": 18, "text": "Draw a card"}]
    write("a.rules", PARITY.replace("  The game is", f"  {gap['suggestions'][0]}\n  The game is"))
    assert printed(capsys, "check-game a.rules")["gaps"] == []


def test_checking_never_waits_for_the_compiler_and_finds_the_same(monkeypatch):
    game = lab.rulebook(PARITY)
    game.prepare()
    usual = lab.check_game(game).summary()
    monkeypatch.setattr(RulebookGame, "is_ready", lambda self: False)
    monkeypatch.setattr(compiled, "compiled", lambda: pytest.fail("It compiled."))
    assert lab.check_game(game).summary() == usual


def test_a_public_effect_of_a_secret_is_named():
    text = PARITY.replace("  Roll the die.\n", "  Roll the die.\n  If you have a Queen, draw a card.\n")
    assert [each["line"] for each in lab.check_game(lab.rulebook(text)).secrets] == [12]


def test_a_chain_that_never_stops_is_a_gap_that_names_its_sentences(capsys):
    lab.rulebook(RACE).prepare()
    write("a.rules", RACE + "When you roll the die, roll the die.\n")
    (gap,) = printed(capsys, "check-game a.rules")["gaps"]
    assert gap["share"] == 1 and "line 14, “When you roll the die, roll the die”" in gap["text"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    text = RACE.replace("My game", "Café crème, déjà vu à Noël")
    Path("a.rules").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert lab.simulate("a.rules", games=1).request.refs[0].source == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"#" * (MAX_BYTES + 1), "100,000 characters"),
        (b"{\\rtf1 Game: x}", "plain text"),
        (b"", "how to play"),
    ],
    ids=["long", "rich text", "empty"],
)
def test_a_file_that_is_no_rulebook_is_an_error(data, cause, capsys):
    Path("a.rules").write_bytes(data)
    assert cause in printed(capsys, "check-game a.rules", status=1)["errors"][0]["text"]


def test_a_house_rule_forks_a_built_in_game_on_both_sides(capsys):
    run_flags = "--preset initial --bots high --games 300 --seed 4"
    found = printed(capsys, f"compare seven-up --house-rule '{QUEENS}' {run_flags} --brief")
    text = template_ref("seven-up").source
    for side, rules in (("base", text), ("patched", f"{text}\n{QUEENS}")):
        alone = printed(capsys, f"simulate {write('a.rules', rules)} {run_flags}")
        assert found[side]["metrics"] == alone["metrics"]
    assert found["difference"]["length"]["mean"] > 0
    assert "played from its rulebook" in found["notes"][0]


def test_a_fork_plays_with_the_games_own_usual_bot():
    found = lab.compare(
        "five-in-hand", house_rules="When you play a 2, draw a card.", games=20, explain=False
    )
    assert found.request.bots == ["distracted"]


def test_color_collector_says_how_its_rulebook_differs():
    found = lab.compare("color-collector", house_rules="In words: Smile.", games=2, explain=False)
    assert "How the rulebook differs from the built-in game: " in found.exhibit().notes[1]


def test_what_a_rulebook_lacks_is_named(capsys):
    write("plain.rules", template_ref("pig").source.partition("Bot ")[0])
    assert "“plain.rules” has no bot hold-at-20" in refusal(
        capsys, "compare pig --with plain.rules --bots hold-at-20"
    )
    assert "has no bot trickster" in refusal(
        capsys, "compare color-collector --house-rule 'In words: Smile.' --bots trickster"
    )
    assert "Shad has no rulebook in sentences" in refusal(capsys, f"compare shad --house-rule '{QUEENS}'")


def test_an_error_points_into_the_house_rule_given(capsys):
    wrong = QUEENS.replace("draws", "eats")
    lines = refusal(capsys, f"compare seven-up --house-rule '{QUEENS}' --house-rule '{wrong}'").splitlines()
    assert lines[0].startswith("House rule 2, column 46: 'eats'")
    assert lines[2].index("^") == lines[1].index("eats")


def test_each_text_keeps_its_own_usual_settings(capsys):
    write("short.rules", template_ref("pig").source.replace("is 100", "is 30"))
    found = printed(capsys, "compare pig --with short.rules --set players=3 --games 30 --brief")
    assert [(v["options"]["target"], v["options"]["players"]) for v in found["versions"]] == [
        (100, 3),
        (30, 3),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "simulate 'my race.rules' --set players=3",
        "compare pig --with short.rules --set target=100",
        "compare pig --with short.rules --with 'my race.rules'",
        "compare pig --with short.rules --patch players=3 --versus players=4",
        "compare ladders",
        "compare 'my race.rules' --house-rule 'When you roll a 6:\n  You are \"hot\".\n  Roll the die.'",
        f"compare seven-up --preset initial --house-rule '{QUEENS}' --patch hand_size=5",
    ],
)
def test_a_results_command_python_and_saved_file_give_the_same_numbers(line, monkeypatch):
    write("my race.rules", RACE)
    write("short.rules", template_ref("pig").source.replace("is 100", "is 30"))
    results, play = [], experiment_api._play
    monkeypatch.setattr(experiment_api, "_play", lambda *given: results.append(play(*given)) or results[-1])
    assert run(shlex.split(f"{line} --games 40" + " --brief" * line.startswith("compare"))) == 0
    first = results[0]
    assert run(shlex.split(first.exhibit().command)[1:]) == 0
    first.save("saved.json")
    for name in ("my race.rules", "short.rules"):
        Path(name).unlink()
    eval(first.request.python(), {"lab": lab})
    lab.rerun("saved.json")
    versions = [each.summary().get("versions", [each.summary()]) for each in results]
    figures = [[(version["options"], version["metrics"]) for version in each] for each in versions]
    assert figures == [figures[0]] * 4


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_a_printed_game_has_every_piece_and_its_words_stay_text():
    write(
        "a.rules",
        """Game: *Wizards* $x$ <b> ]
Goal: Get home.
Players: 2 to 4
Pieces:
  A deck with these cards:
    10 "#zap" cards with cost 2:
      Draw a card.
  A discard pile, face up.
  A die.
  A track of 50 spaces.
  Each player has a pawn on space 1.
  Each player has a hand that only they see.
Space 3 is a "trap" space.
On your turn:
  Play a card.
When your pawn lands on the last space, you win.
House rule "Mercy", off:
  When you roll a 1, take another turn.
""",
    )
    assert run(shlex.split("print-game a.rules --out a.pdf --paper letter --set players=3")) == 0
    rules, cards, last_card, tokens, track, rest = pages("a.pdf")
    for words in (
        "*Wizards* $x$ <b> ]",
        "Get home.",
        "3 players",
        "10 cards for the deck",
        "1 die with 6 sides",
    ):
        assert words in rules
    assert "another turn" not in rules
    assert [each.count("#zap Cost: 2 Draw a card.") for each in (cards, last_card)] == [9, 1]
    assert tokens.count("pawn") == 3 and "trap" in track and "50" in rest
    assert PdfReader("a.pdf").pages[0].mediabox.height == 792


def test_a_large_grid_is_printed_in_parts():
    write("a.rules", template_ref("tic-tac-toe").source.replace("3 by 3", "14 by 11"))
    assert run(shlex.split("print-game a.rules --out a.pdf")) == 0
    parts = [page for page in pages("a.pdf") if "row and column" in page]
    assert len(parts) == 4 and "14, 11" in parts[-1]


def test_printing_refuses_clearly(capsys):
    assert "must end in .pdf" in refusal(capsys, "print-game pig --out a.rules")
    assert "no rulebook in sentences" in refusal(capsys, "print-game shad --out a.pdf")
    assert "cannot be written" in refusal(capsys, "print-game pig --out nowhere/a.pdf")
