"""Rulebooks on one core: playing against the built-in game and OpenSpiel's C++, and checking a text.

Each figure is a ratio of medians, in CPU time, of laps that take turns. Needs `pip install open_spiel`.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import pyspiel

from playtest_engine import language
from playtest_engine.catalog import find_game
from playtest_engine.game import Game
from playtest_engine.language.game import rulebook_game
from playtest_engine.language.problems import RulebookError
from playtest_engine.language.text.parser import parse

TEMPLATES = Path(language.__file__).parent / "templates"
GAMES = 20_000
_edits = count(2)


def template(name: str) -> str:
    return (TEMPLATES / f"{name}.rules").read_text(encoding="utf-8")


def ours(game: Game) -> Callable[[], object]:
    settings = game.settings()
    game.prepare()
    return partial(game.simulate, settings, game.lineup(settings, ["random"]), 1, 0, GAMES, False)


def openspiel(name: str) -> Callable[[], object]:
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    return lambda: [pyspiel.evaluate_bots(game.new_initial_state(), bots, seed) for seed in range(GAMES)]


def text_of(lines: int) -> str:
    """Hearts, made up to that many lines with house rules that all differ."""
    start = [line for line in template("hearts").splitlines() if line.strip()]
    rules = (
        f"When a player plays a {2 + n % 9}, the player with the highest score loses {n + 1}."
        if n % 2
        else f"At the end of each round, each player who has {n + 2} hearts scores 1."
        for n in range(lines - len(start))
    )
    return "\n".join([*start, *rules])


def check_after_edit(text: str) -> None:
    rulebook_game(text.replace("lasts 13 rounds", f"lasts {next(_edits)} rounds"))


def check_afresh(text: str) -> None:
    parse.cache_clear()
    rulebook_game(text)


def refuse(text: str) -> None:
    with suppress(RulebookError):
        check_afresh(text)
        raise AssertionError("This text should have been refused.")


def hostile_texts() -> dict[str, str]:
    start = template("pig")
    doubling = "".join(f"To do a{n}:\n  Do a{n + 1}.\n  Do a{n + 1}.\n" for n in range(15))
    tangle = " of your score or".join(f" the number{' of' * (n % 2)}" for n in range(9))
    return {
        "too long": start * 400,
        "steps that multiply": f"{start}{doubling}To do a15:\n  Roll the die.\nOn your turn:\n  Do a0.",
        "300 tangled lines": start + "".join(f"When{tangle} is {n}, you win.\n" for n in range(300)),
        "900 lines of nonsense": start + "".join(f"Flurb the {n} wibbles quickly.\n" for n in range(900)),
    }


def medians(laps: dict[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    times: dict[str, list[float]] = {name: [] for name in laps}
    for _ in range(rounds + 1):
        for name, lap in laps.items():
            began = time.process_time()
            lap()
            times[name].append(time.process_time() - began)
    return {name: statistics.median(seconds[1:]) for name, seconds in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    laps = {"built-in": ours(find_game("seven-up"))}
    laps |= {name: ours(rulebook_game(template(name))) for name in ("seven-up", "connect-four", "hearts")}
    laps |= {name: openspiel(name) for name in ("connect_four", "hearts(pass_cards=false)")}
    laps["edit"] = partial(check_after_edit, text_of(60))
    seconds = medians(laps, rounds)
    for name, rival in (
        ("seven-up", "built-in"),
        ("connect-four", "connect_four"),
        ("hearts", "hearts(pass_cards=false)"),
    ):
        speeds = f"{GAMES / seconds[name]:,.0f} against {GAMES / seconds[rival]:,.0f} games a second"
        print(f"{name}.rules against {rival}: {seconds[rival] / seconds[name]:.2f} ({speeds})")
    ratio = seconds["edit"] / seconds["built-in"]
    print(
        f"Checking 60 lines after an edit: {seconds['edit'] * 1000:.0f} ms, {ratio:.2f} of {GAMES:,} "
        "built-in games"
    )
    afresh = medians({str(lines): partial(check_afresh, text_of(lines)) for lines in (60, 600)}, rounds)
    print(f"Afresh: {afresh['60']:.2f} s for 60 lines, {afresh['600'] / afresh['60']:.1f} times that for 600")
    refusals = medians({name: partial(refuse, text) for name, text in hostile_texts().items()}, 1)
    print("Refused in:", ", ".join(f"{name} {took:.2f} s" for name, took in refusals.items()))


if __name__ == "__main__":
    main()
