"""The `playtest-lab` command. Each module here offers `COMMANDS`, and imports its heavy parts late."""

import importlib
import io
import pkgutil
import sys
from collections.abc import Sequence

import typer

import playtest_lab
from playtest_engine.catalog import game_commands
from playtest_engine.errors import LabError

BAD_INPUT = 2


def build_app() -> typer.Typer:
    about = "Teach game design by playtesting. --version prints this release's number."
    app = typer.Typer(help=about, add_completion=False, rich_markup_mode=None)
    commands = game_commands()
    for module in pkgutil.iter_modules(__path__):
        commands |= getattr(importlib.import_module(f"{__name__}.{module.name}"), "COMMANDS", {})
    for name in sorted(commands, key=lambda name: (name != "serve", name)):
        app.command(name)(commands[name])
    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command and give its exit status. With no command named, serve."""
    if list(arguments) == ["--version"]:
        print(f"playtest-lab {playtest_lab.__version__}")
        return 0
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        arguments = ["serve", *arguments]
    try:
        status = build_app()(list(arguments), prog_name="playtest-lab", standalone_mode=False)
    except LabError as error:
        return _refuse(str(error))
    except typer.TyperException as error:
        return _refuse(error.format_message())
    except typer.Abort:
        return 130
    return status if isinstance(status, int) else 0


def _refuse(sentence: str) -> int:
    print(sentence, file=sys.stderr)
    return BAD_INPUT


def main() -> None:
    # A Windows pipe would otherwise fail on card suits and on most names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    sys.exit(run(sys.argv[1:]))
