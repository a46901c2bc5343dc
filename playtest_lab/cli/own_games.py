"""Commands for writing your own game."""

import json
import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from playtest_engine.errors import LabError
from playtest_engine.language.files import is_rules_file, template_names
from playtest_engine.wording import counted


def new_game(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    template: Annotated[
        str | None, typer.Option("--from", metavar="TEMPLATE", help=f"One of {', '.join(template_names())}.")
    ] = None,
) -> None:
    """Write a working game to start from: NAME.rules in sentences with --from, or else NAME.py in Python."""
    from playtest_engine.experiments.command_line import command_line
    from playtest_lab.own_games import write_new_game, write_rulebook

    if template is None and is_rules_file(name):
        template = "blank"
    path = write_new_game(name) if template is None else write_rulebook(name, template)
    print(f"Wrote {path}. Change it, then run: {command_line(['playtest-lab', 'check-game', str(path)])}")


def check_game(
    path: Annotated[str, typer.Argument(metavar="PATH", help="A .rules or .py file.")],
    as_json: Annotated[bool, typer.Option("--json", help="For a rulebook: print only JSON.")] = False,
) -> None:
    """Explain a game's errors, and find the gaps in a rulebook. Exits with 1 if there is an error."""
    from playtest_engine.conformance import Nonconforming
    from playtest_engine.language.checkup import RulebookCheck, errors_summary
    from playtest_engine.language.problems import RulebookError
    from playtest_lab import own_games

    try:
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            checked = own_games.check_game(path)
    except RulebookError as error:
        in_words = f"{path} has {counted(len(error.problems), 'error')}.\n\n{error}"
        print(json.dumps(errors_summary(error.problems)) if as_json else in_words)
        raise typer.Exit(1) from None
    except Nonconforming as fault:
        print(fault)
        raise typer.Exit(1) from None
    if not as_json:
        print(checked)
    elif isinstance(checked, RulebookCheck):
        print(json.dumps(checked.summary()))
    else:
        raise LabError(f"--json is for rulebooks, and {path} is written in Python. {checked}")


COMMANDS = {"new-game": new_game, "check-game": check_game}
