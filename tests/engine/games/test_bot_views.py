"""The keys that the manual promises to students' bots. Boards may add others, and never drop these."""

import re
from pathlib import Path

import pytest

import playtest_lab as lab
from playtest_engine.catalog import built_in_games

ROOT = Path(__file__).parents[3]
PROMISED = {
    "seven-up": (
        "round phase die parity deck discards top_discard players",
        "cards hand played stuck",
    ),
    "five-in-hand": ("turn phase goal active attack deck discards top_discard players", "cards hand"),
    "color-collector": (
        "turn phase colors needed box active partner offerer declined players",
        "hand goal giving owes",
    ),
    "shad": ("rows spots orders score moves free_moves actions_left drop", ""),
}
CARD_KEYS = {"seven-up": {"name", "value"}, "five-in-hand": {"name"}}


def views_of(game, **options):
    seen = []

    def spy(view, memory, actions):
        seen.append(view)
        return actions[len(seen) % len(actions)]

    lab.simulate(game, bots=spy, options=options, games=1)
    return seen


@pytest.mark.parametrize("game", built_in_games())
def test_a_bot_gets_the_keys_that_the_manual_lists(game):
    keys, for_each_player = (words.split() for words in PROMISED[game])
    manual = (ROOT / "docs" / "notebooks.md").read_text(encoding="utf-8")
    (row,) = [line for line in manual.splitlines() if line.startswith(f"| `{game}` |")]
    assert re.findall(r"`(\w+)`", row.split("|", 2)[2]) == keys + for_each_player
    cap = next(
        name for name in built_in_games()[game].options if re.fullmatch("max_(round|turn|action)s", name)
    )
    for view in views_of(game, **{cap: 3}):
        assert {"seat", *keys} <= view.keys()
        assert all(set(for_each_player) <= player.keys() for player in view.get("players", []))
        if game in CARD_KEYS:
            assert all(CARD_KEYS[game] <= card.keys() for card in view["players"][view["seat"]]["hand"])
        if view.get("drop"):
            assert {"score", "orders"} <= view["drop"].keys()


def test_a_bot_in_a_plain_game_gets_its_options_its_seat_and_what_is_declared():
    view = views_of(ROOT / "examples" / "mule_pass.py", max_turns=2)[1]
    assert view.keys() == {"max_turns", "players", "mules", "trail", "slide", "mules_at", "dice"} | {
        "seat",
        "turn_number",
    }
    assert (view["seat"], view["turn_number"]) == (1, 2)
