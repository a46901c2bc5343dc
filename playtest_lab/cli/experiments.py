"""The commands in which bots play: simulate, compare, diagnose, sweep, suggest, skill and tournament."""

import inspect
import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from playtest_engine.arguments import FIXED_ARGUMENTS
from playtest_engine.errors import LabError
from playtest_engine.options import read_pairs

Words = list[str] | None
Targets = Annotated[str, Option(metavar="TEXT", help="Such as '8 to 12 rounds, no seat above 30%'.")]


def run(
    game: Annotated[str, Argument(metavar="GAME", help="A game's id, a template, or a .rules or .py file.")],
    preset: Annotated[str | None, Option(metavar="P", help="Start from these rules.")] = None,
    options: Annotated[
        Words, Option("--set", metavar="NAME=VALUE", help="Change an option. Repeats.")
    ] = None,
    bots: Annotated[str | None, Option(metavar="B,B,...", help="One for each seat, or one for all.")] = None,
    games: Annotated[int | None, Option(metavar="N", help="By default, as many as suit the bots.")] = None,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same games.")] = 1,
    rotate: Annotated[bool, Option("--rotate", help="Move the bots one seat on after each game.")] = False,
    workers: Annotated[int | None, Option(metavar="N", help="Local cores to use. Same results.")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print only JSON.")] = False,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Also write the results as a table.")] = None,
    **particular: Any,
) -> None:
    from playtest_lab.experiment_api import Run, experiment

    if csv and not csv.absolute().parent.is_dir():
        raise LabError(f"There is no folder {csv.parent} to write {csv.name} in.")
    given = Run(preset=preset, options=read_pairs(options or []), games=games, seed=seed)
    given.update(Run(workers=workers, scheduler=scheduler))
    if bots is not None:
        given["bots"] = bots
    if rotate:
        given["rotate"] = True
    # A student's game may print, and standard output is for the result.
    with redirect_stdout(sys.stderr):
        result = experiment(game=game, run=given, guarded=True, **particular)
    if csv:
        _write_csv(csv, result)
    if as_json:
        print(json.dumps(result.summary(), allow_nan=False))
    else:
        _print_exhibit(result.exhibit())


def simulate(targets: Targets = "") -> dict[str, Any]:
    """Measure one version of a game."""
    return {"targets": targets or ()}


def compare(
    patch: Annotated[
        Words, Option(metavar="NAME=VALUE", help="An option that the patch changes. Repeats.")
    ] = None,
    versus: Annotated[
        Words, Option(metavar="NAME=VALUE,...", help="A further patch to compare. Repeats.")
    ] = None,
    house_rule: Annotated[
        Words, Option(metavar="SENTENCE", help="A rule to add, in the rule language. Repeats.")
    ] = None,
    other: Annotated[
        Words, Option("--with", metavar="OTHER.rules", help="Another rulebook. Repeats.")
    ] = None,
    brief: Annotated[bool, Option("--brief", help="Skip each option alone, and other bots.")] = False,
    metric: Annotated[
        str, Option(metavar="NAME", help="What to tell first, such as fairness or luck.")
    ] = "length",
    targets: Targets = "",
) -> dict[str, Any]:
    """Compare the rules with and without a patch or house rules, or with another rulebook."""
    if versus and not patch:
        raise LabError("Say what the patch changes, with --patch NAME=VALUE.")
    patches = [read_pairs(patch), *(read_pairs(each.split(",")) for each in versus or [])] if patch else []
    changed = {"patch": patches, "house_rules": house_rule or (), "other": other or ()}
    return changed | {"explain": not brief, "metric": metric, "targets": targets or ()}


def diagnose() -> dict[str, Any]:
    """Look for likely design bugs. Each kind of bot in --bots plays; a mixed table always rotates."""
    return {}


def sweep(
    vary: Annotated[
        Words, Option(metavar="NAME=V1,V2", help="An option or bot parameter. Once or twice.")
    ] = None,
    metric: Annotated[str, Option(metavar="NAME", help="What to tabulate. --json has them all.")] = "length",
) -> dict[str, Any]:
    """Try a range of values for one or two options."""
    return {"vary": _ranges(vary), "metric": metric}


def suggest(
    targets: Targets = "",
    vary: Annotated[Words, Option(metavar="NAME[=V1,V2]", help="Change only these options. Repeats.")] = None,
) -> dict[str, Any]:
    """Search for the smallest patches that meet targets."""
    return {"targets": targets, "vary": _ranges(vary)}


def explore(
    timed: Annotated[
        str,
        Option(metavar="LENGTH:MINUTES,...", help="Games that people played, for an estimate in minutes."),
    ] = "",
) -> dict[str, Any]:
    """Show how the lead moves, what winners do, and how long a player waits."""
    return {"timed": [each.split(":") for each in timed.split(",") if each.strip()]}


def skill() -> dict[str, Any]:
    """Weigh skill against luck."""
    return {}


def tournament() -> dict[str, Any]:
    """Play each bot against a table of each other, seats rotating. --bots names the entrants."""
    return {}


def _ranges(written: Words) -> dict[str, list[str]]:
    ranges: dict[str, list[str]] = {}
    for each in written or []:
        name, _, values = each.partition("=")
        ranges.setdefault(name.strip(), []).extend(filter(None, map(str.strip, values.split(","))))
    return ranges


def _write_csv(file: Path, result: Any) -> None:
    from playtest_engine.experiments.frames import summary_table
    from playtest_lab.classroom.sheets.writer import csv_bytes

    header, rows = summary_table(result.request.kind, result.summary())
    try:
        file.write_bytes(csv_bytes(header, rows))
    except OSError as error:
        raise LabError(f"{file} cannot be written ({error.strerror}).") from None


def _print_exhibit(exhibit: Any) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    console = Console(markup=False, highlight=False, emoji=False)
    console.print(exhibit.title, style="dim")
    console.print(exhibit.headline + "\n", style="bold")
    findings = [chart.finding for chart in exhibit.pictures if chart.finding]
    for point in (*exhibit.points, *findings):
        console.print(point + "\n")
    for grid in exhibit.grids:
        table = Table(title=grid.title, title_justify="left", box=box.SIMPLE_HEAD)
        for heading in grid.header:
            table.add_column(heading, overflow="fold")
        for row in grid.rows:
            table.add_row(*row)
        console.print(table)
    console.print("\n".join([*exhibit.notes, exhibit.method]), style="dim")


def _command(particular: Callable[..., dict[str, Any]]) -> Callable[..., None]:
    """A command with the flags of `run`, and those that `particular` turns into its own arguments."""
    kind, own = particular.__name__, inspect.signature(particular).parameters
    game, *flags, _ = inspect.signature(run).parameters.values()
    shared = [flag for flag in flags if flag.name not in FIXED_ARGUMENTS.get(kind, ())]

    def command(**given: Any) -> None:
        arguments = particular(**{name: given.pop(name) for name in own})
        run(kind=kind, **given, **arguments)

    command.__doc__ = particular.__doc__
    command.__signature__ = inspect.Signature([game, *own.values(), *shared])  # type: ignore[attr-defined]
    command.__annotations__ = run.__annotations__ | particular.__annotations__
    return command


COMMANDS = {
    each.__name__: _command(each)
    for each in (simulate, compare, diagnose, sweep, suggest, explore, skill, tournament)
}
