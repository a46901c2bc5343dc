"""Positions as text, and `shad-drop`."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playtest_engine.errors import LabError
from playtest_engine.games.shad.definition import GAME
from playtest_lab.cli import run
from tests.engine.games.shad.boards import EXAMPLE, position, start

seeded = settings(derandomize=True, max_examples=80, deadline=None)


def test_loading_takes_the_board_from_the_text_and_starts_the_score_again():
    match = start(EXAMPLE, width=12, piece_points=5)
    assert (match.position(), match.score(), match.length()) == (EXAMPLE, 0, 0)
    assert match.view(0)["drop"]["score"] == 9 * 5 - 4 - 1


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + EXAMPLE.replace("\n", "\r\n") + "\r\n",
        EXAMPLE.replace("\n", "\r"),
        EXAMPLE.replace(" ", "\t"),
        EXAMPLE.replace(" ", "\u00a0").replace("-", "–"),
        "\n\n  " + EXAMPLE.replace(" ", "   ").replace("\n", " \n\n"),
        f"```text\n{EXAMPLE}\n```",
        EXAMPLE.replace("spots: R", "Spots : r").replace("R=24 Y=24", "Y = 24 R=24"),
    ],
)
def test_untidy_text_reads_as_clean_text_does(text):
    assert start(text).position() == EXAMPLE


@pytest.mark.parametrize(
    ("old", "new", "refusal"),
    [
        (EXAMPLE, " \n", "Line 1: the position is empty"),
        ("a a d c", "a z d c", "Line 4: 'z' is not a piece"),
        ("a a d c", "aa a d c", "Line 4: 'aa' is not a piece"),
        ("a a d c", "abc a d c", "Line 4: 'abc' is not a piece"),
        ("a a d c", "\n\na d c", "Line 6: the first row has 6 pieces, but this one has 5"),
        ("c d c d c d\nd", "c d\nd", "Line 1: a row has 6 to 16 pieces, but this one has 2"),
        ("a a a d . d\n", "", "Line 5: a board has 6 to 12 rows, but this has 5"),
        ("a a a d . d\n", "a a a d . d\n" * 8, "Line 13: a board has at most 12 rows"),
        ("G -", "G", "Line 7: the board has 6 columns, but spots: lists 5"),
        ("G -", "P -", "Line 7: 'P' is not a spot"),
        ("spots:", "spots", "Line 7: spots needs a colon"),
        ("spots:", "spot:", "Line 7: 'spot' is not one of spots, orders or moves"),
        ("spots: R - B Y G -\n", "", "Line 8: the position ends without its spots: line"),
        (" V=8", "", "Line 8: there is no order for V"),
        ("V=8", "R=8", "Line 8: the order for R is given twice"),
        ("V=8", "RY=8", "Line 8: 'RY=8' is not an order"),
        ("V=8", "V=100", "Line 8: the order for V must be a whole number from 0 to 99"),
        ("moves: 8", "moves: -1", "Line 9: moves must be a whole number"),
        ("moves: 8", "moves: ²", "Line 9: moves must be a whole number"),
        ("moves: 8", "moves: 8\nmoves: 8", "Line 10: moves: was already given on line 9"),
        ("moves: 8", " " * 20_000, "too long to be a position"),
        ("R=24 Y=24 B=24 O=8 G=1 V=8", "R=0 Y=0 B=0 O=0 G=0 V=0", "nothing left to play"),
        (EXAMPLE, position("/".join(["X P X P X P"] * 4), "R"), "at most 20 scissors and pins, not 24"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_refusal_names_the_line_and_the_cause(old, new, refusal):
    with pytest.raises(LabError, match=refusal):
        start(EXAMPLE.replace(old, new, 1))


def test_the_most_tools_allowed_fit_in_the_list_of_actions():
    rows = [["ab"[(x + y) % 2] for x in range(16)] for y in range(12)]
    for x in range(1, 15, 3):
        for y in range(1, 12, 3):
            rows[y][x] = "P"
    assert len(start(position("/".join(map(" ".join, rows)), "R")).actions(0)) == 330 + 20 * 8 + 1


@seeded
@given(st.integers(0, 999), st.integers(6, 16), st.integers(6, 12))
def test_a_written_position_reads_back(seed, width, height):
    options = {"width": width, "height": height, "patterns": 8, "secondary_spots": seed % 4}
    text = GAME.start(GAME.settings(options=options), seed).position()
    assert start(text).position() == text


@seeded
@given(
    st.integers(0, len(EXAMPLE)),
    st.integers(0, 12),
    st.text(max_size=6) | st.text("ab*XP:=-9 \n", max_size=6),
)
def test_damaged_text_loads_or_is_refused_by_line(at, cut, inserted):
    try:
        match = start(EXAMPLE[:at] + inserted + EXAMPLE[at + cut :])
    except LabError as refusal:
        assert str(refusal).startswith("Line ") and str(refusal).isprintable()
    else:
        assert start(match.position()).view(0) == match.view(0)


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.txt"
        path.write_text(text, encoding=encoding)
        return str(path)

    return save


def test_shad_drop_prints_a_line_of_json_for_each_file(saved, capsys):
    files = [saved(EXAMPLE, "utf-8-sig"), saved(EXAMPLE, "utf-16"), saved(position(". a", "R", moves=30))]
    assert run(["shad-drop", *files, "--json"]) == 0
    first, second, undyed = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == second
    assert (first["score"], first["orders"]) == (25, {"R": 18, "Y": 24, "B": 24, "O": 8, "G": 0, "V": 6})
    assert (undyed["score"], undyed["groups"]) == (0, [])


def test_shad_drop_itemises_under_patched_rules(saved, capsys):
    assert run(["shad-drop", saved(EXAMPLE), "--set", "mixing=whole_group", "--set", "waste_cost=1"]) == 0
    assert [line.strip() for line in capsys.readouterr().out.splitlines()[1:]] == [
        "Pattern a (8 purple): 32",
        "Pattern b (2 green): 4",
        "1 extra piece: -1",
        "Moves: -1",
        "Score: 34",
        "Orders left: R=24 Y=24 B=24 O=8 G=0 V=0",
    ]


def test_shad_drop_names_the_bad_file_and_prints_no_scores(saved, tmp_path, capsys):
    for bad, cause in (
        (saved(EXAMPLE.replace("X", "Q")), "line 6: 'Q' is not a piece"),
        (saved("a " * 50_000), "it is too large"),
        (str(tmp_path / "missing.txt"), "it cannot be read"),
        (str(tmp_path), "it cannot be read"),
    ):
        assert run(["shad-drop", saved(EXAMPLE), bad, "--json"]) == 2
        printed = capsys.readouterr()
        assert (printed.out, printed.err.count("\n")) == ("", 1)
        assert printed.err.startswith(f"{bad}: {cause}")
