"""`playtest-lab notebooks`: the lab notebooks, as files of your own."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer


def notebooks(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Copy the lab notebooks and example games into a folder. Files that are already there are kept."""
    from playtest_lab.notebook.starter_files import copy_notebooks

    for path, written in copy_notebooks(folder).items():
        print(f"Wrote {path}" if written else f"Kept {path}, which was already there")
    if not (find_spec("jupyterlab") and find_spec("anywidget")):
        print("They need JupyterLab and anywidget: install Playtest Lab's `notebook` extra.")
    print(f'Open them with: jupyter lab "{folder}"')


COMMANDS = {"notebooks": notebooks}
