"""What every game must do. Set UPDATE_PLAYTHROUGHS=1 after changing rules and their version on purpose."""

import os
from contextlib import suppress
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import sem

from playtest_engine.catalog import built_in_games
from playtest_engine.conformance import check_game
from playtest_engine.conformance.walk import Walk, cap_name, quick_bots
from playtest_engine.errors import LabError
from playtest_engine.game import EVERYTHING
from playtest_engine.recording import named
from tests.engine.games.helpers import Played

GAMES = built_in_games()
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
MULTIPLAYER = {name: game for name, game in GAMES.items() if game.seats(game.settings()) > 1}


@every_game
def test_it_conforms(game):
    cap = 12 if game.about.id in MULTIPLAYER else 3
    assert check_game(game, examples=16, cap=cap, compare_forms=True).games >= 12


@pytest.mark.parametrize("game", MULTIPLAYER.values(), ids=MULTIPLAYER)
def test_whole_games_are_the_same_compiled_and_uncompiled(game):
    """Long enough to reach reshuffles and endings. Shad's whole games are with its bots' tests."""
    cap = 40 if game.about.id == "color-collector" else 300
    bots = [bot for bot in quick_bots(game) if bot.name != "search"]
    for seed, (preset, bot) in enumerate(product(game.about.presets, bots)):
        settings = game.settings(preset, {cap_name(game): min(cap, game.options[cap_name(game)].default)})
        Walk(game, settings, seed).compare_forms(game.lineup(settings, [bot]))


@every_game
def test_its_cap_ends_a_game_as_unfinished(game):
    played = Played(game, "random", 20, **{cap_name(game): 1})
    assert (played.unfinished, set(played.length), played.by_seat.sum()) == (1, {1}, 0)


@every_game
def test_a_game_depends_only_on_the_seed_and_its_number(game):
    settings = game.settings(options={cap_name(game): 30})
    bots = game.lineup(settings)
    whole = game.simulate(settings, bots, 2**63 - 1, 0, 12, True)
    assert np.array_equal(whole[5:], game.simulate(settings, bots, 2**63 - 1, 5, 7, True), equal_nan=True)
    assert not np.array_equal(whole, game.simulate(settings, bots, 1, 0, 12, True), equal_nan=True)


def playthrough(game):
    """Every line of a game under each preset, then how a few games go for each bot."""
    names = [f"Seat {seat}" for seat in range(1, 9)]
    for preset in game.about.presets:
        settings = game.settings(preset, {cap_name(game): 25})
        yield f"# {preset}, seed 7, {game.about.default_bot} bots"
        match = game.start(settings, 7)
        for seat, move in [(None, None), *game.trace(settings, game.lineup(settings), 7, 0, False)]:
            if move:
                match.play(seat, move)
                yield f"{names[seat]} moves {move}"
            for event in match.take_events():
                if EVERYTHING in event.viewers:
                    words = named(event.text, names)
                    yield f"  {event.kind} {event.seat} {list(event.numbers)} {words}".rstrip()
        yield f"{match.outcome()}\n"
    settings = game.settings(options={cap_name(game): 25})
    for bot in quick_bots(game):
        yield f"# {bot} bots, seed 7"
        for index in range(3):
            moves = game.trace(settings, game.lineup(settings, [bot]), 7, index, False)
            yield f"game {index}: " + " ".join("+".join(map(str, move)) for _, move in moves)


@every_game
def test_rules_and_bots_play_as_stored_for_their_versions(game):
    """If a move or an event has changed, raise `version` or `bots_version`. New wording needs neither."""
    about = game.about
    path = (
        Path(__file__).parent
        / "playthroughs"
        / f"{about.id}.rules-{about.version}.bots-{about.bots_version}.txt"
    )
    text = "\n".join(playthrough(game)) + "\n"
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        path.write_text(text, encoding="utf-8")
    assert text.splitlines() == path.read_text(encoding="utf-8").splitlines()


@every_game
def test_every_option_shows_in_the_rulebook(game):
    for name, option in game.options.items():
        rulebooks = {preset: set() for preset in game.about.presets}
        for preset, value in product(
            rulebooks, option.choices or (option.low, option.low + 1, option.default)
        ):
            with suppress(LabError):
                rulebooks[preset].add(game.rulebook(game.settings(preset, {name: value})))
        assert max(map(len, rulebooks.values())) > 1, name
        assert option.help
        assert not any("{" in text for texts in rulebooks.values() for text in texts)


@pytest.mark.parametrize("game", MULTIPLAYER.values(), ids=MULTIPLAYER)
@pytest.mark.parametrize("best", [False, True], ids=["search", "own"])
def test_its_good_bots_clearly_beat_random(game, best):
    seats, games = game.seats(game.settings()), 400 if best else 200
    bot = game.about.best_bot if best else "search:budget=40"
    played = Played(game, " ".join([bot, *["random"] * (seats - 1)]), games, rotate=True)
    wins = played.shares[np.arange(games), -np.arange(games) % seats]
    assert wins.mean() - 2 * sem(wins) > 1 / seats + 0.03
