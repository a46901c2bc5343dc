"""Commands for writing your own game."""

from typing import Annotated

import typer


def new_game(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Write a small working game to NAME.py, to start from."""
    from playtest_lab.own_games import write_new_game

    path = write_new_game(name)
    print(f"Wrote {path}. Change it, then run: playtest-lab check-game {path}")


def check_game(path: Annotated[str, typer.Argument(metavar="PATH")]) -> None:
    """Play a game's file under many options, and explain any fault. Exits with 1 if there is one."""
    from playtest_engine.conformance import Nonconforming
    from playtest_lab import own_games

    try:
        print(own_games.check_game(path))
    except Nonconforming as fault:
        print(fault)
        raise typer.Exit(1) from None


COMMANDS = {"new-game": new_game, "check-game": check_game}
