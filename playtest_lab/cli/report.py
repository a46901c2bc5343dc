"""`playtest-lab report`: a lab report as a file."""

from pathlib import Path
from typing import Annotated

import typer

from playtest_engine.errors import LabError
from playtest_engine.wording import either, quoted


def report(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Ends in .pdf, .docx, .html or .ipynb.")],
    example: Annotated[bool, typer.Option("--example", help="Report on a worked example.")] = False,
    game: Annotated[str, typer.Option(help="Whose worked example.")] = "seven-up",
) -> None:
    """Write the lab report of a worked example, with its figures computed afresh."""
    if not example:
        raise LabError("Add --example for the worked example; your own report is on the app's Report page.")

    from playtest_lab.classroom.journal.example import example_snapshot
    from playtest_lab.reports import FORMATS, build_report, render

    # Checked first, since the figures can take a minute.
    format = out.suffix.lower().removeprefix(".")
    if format not in FORMATS:
        suffixes = either([f".{each}" for each in FORMATS])
        raise LabError(f"The name {quoted(out.name)} must end in {suffixes}, which picks the format.")
    try:
        if not out.parent.is_dir():
            raise LabError(f"There is no folder {out.parent} to write the report in.")
        rendered = render(build_report(example_snapshot(game)), format)
        out.write_bytes(rendered.data)
    except OSError as error:
        raise LabError(f"The report cannot be written to {out}: {error.strerror}.") from None
    for warning in rendered.warnings:
        typer.echo(warning, err=True)
    typer.echo(f"Wrote {out}")


COMMANDS = {"report": report}
