"""`playtest-lab print-game`: a rulebook as a PDF to print and play."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from playtest_engine.catalog import find_game, rulebook_of
from playtest_engine.errors import LabError
from playtest_engine.options import read_pairs
from playtest_engine.wording import quoted


def print_game(
    game: Annotated[str, Argument(metavar="GAME.rules", help="A rulebook's file, or a template.")],
    out: Annotated[Path, Option(metavar="FILE.pdf", help="Where to write it.")],
    paper: Annotated[str, Option(metavar="SIZE", help="a4 or letter.")] = "a4",
    preset: Annotated[str | None, Option(metavar="P", help="Start from these rules.")] = None,
    options: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="Change an option. Repeats.")
    ] = None,
) -> None:
    """Write a rule sheet, with the cards, tokens and board to cut out."""
    from playtest_lab.classroom.journal.printables import Printable
    from playtest_lab.classroom.journal.rules import coded_rules
    from playtest_lab.reports.printouts import paper_named, render_printable

    if out.suffix.lower() != ".pdf":
        raise LabError(f"The name {quoted(out.name)} must end in .pdf.")
    size = paper_named(paper)
    found = find_game(game, paths=True, guarded=True)
    if (rulebook := rulebook_of(found)) is None:
        raise LabError(f"{found.about.title} has no rulebook in sentences, so its pieces cannot be printed.")
    settings = rulebook.settings(preset, read_pairs(options or []))
    version = replace(coded_rules(rulebook, settings), title=rulebook.about.title)
    rendered = render_printable(Printable(version), size)
    try:
        out.write_bytes(rendered.data)
    except OSError as error:
        raise LabError(f"{out} cannot be written: {error.strerror}.") from None
    for warning in rendered.warnings:
        typer.echo(warning, err=True)
    typer.echo(f"Wrote {out}")


COMMANDS = {"print-game": print_game}
