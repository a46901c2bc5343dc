"""Installs Playtest Lab into .venv and opens it. `python start.py test` runs the tests instead.

Other arguments go to `playtest-lab`. This file needs nothing but Python.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(requirements: str) -> None:
    """Does nothing, and so needs no network, when these requirements are already installed."""
    names = dict.fromkeys((requirements, "requirements.txt", "pyproject.toml"))
    wanted = str(ROOT).encode() + b"".join((ROOT / name).read_bytes() for name in names)
    receipt = ENVIRONMENT / f"installed-{requirements}"
    if PYTHON.exists() and receipt.exists() and receipt.read_bytes() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}. This takes a few minutes, once.", file=sys.stderr, flush=True)
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call(
        [PYTHON, "-m", "pip", "install", "--quiet", "-r", requirements], cwd=ROOT, stdout=sys.stderr
    ):
        sys.exit("The installation failed, for the reason above. Run this again once that is mended.")
    receipt.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is what tells an older Python so)
        sys.exit(f"Playtest Lab needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    install("requirements-dev.txt" if testing else "requirements.txt")
    command = (
        ["pytest", "-n", "auto", "--maxprocesses", "8", "--dist", "loadfile", *arguments[1:]]
        if testing
        else ["playtest_lab", *arguments]
    )
    with subprocess.Popen([PYTHON, "-m", *command], cwd=ROOT if testing else None) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue  # The child gets the same Ctrl-C, and shuts down in order.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
