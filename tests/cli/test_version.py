"""`playtest-lab --version`."""

import tomllib
from pathlib import Path

import playtest_lab as lab
from playtest_lab.cli import run


def test_the_command_and_the_package_give_the_projects_version(capsys):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    assert run(["--version"]) == 0
    assert capsys.readouterr().out == f"playtest-lab {project['version']}\n"
    assert lab.__version__ == project["version"]
