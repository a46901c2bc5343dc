"""`serve`, which starts the app, and `compile`."""

import os
import re
import signal
import sys
import tempfile
from contextlib import ExitStack
from typing import Annotated
from urllib.parse import urlsplit

import typer

from playtest_engine.errors import LabError
from playtest_lab.cli import windows_loop
from playtest_lab.cli.data import DataOption
from playtest_lab.cli.network import choose_port, lan_addresses
from playtest_lab.shipped_files import shipped


def serve(
    port: Annotated[
        int | None,
        typer.Option(
            min=1, max=65535, envvar="PLAYTEST_LAB_PORT", help="Default: the first free one from 8501."
        ),
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let other devices on this network join.")] = False,
    host: Annotated[
        str, typer.Option(envvar="PLAYTEST_LAB_HOST", help="The address to listen on, behind a proxy.")
    ] = "127.0.0.1",
    demo: Annotated[bool, typer.Option("--demo", help="Open a sample class, apart from real work.")] = False,
    url: Annotated[
        str | None, typer.Option(help="The address that students open, such as a proxy's. Its path is kept.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the app in a browser.")] = True,
    data: DataOption = None,
) -> None:
    """Start the app."""
    from streamlit.web.cli import main as streamlit

    from playtest_lab.classroom.store import DATA_VARIABLE, data_folder
    from playtest_lab.web import site, welcome

    host = "0.0.0.0" if lan else host
    port = choose_port(host, port)
    url = url or site.announced_address()
    prefix = path_prefix(url) if url else os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")
    if lan and not url:
        url = f"http://{_choose_lan_address(port)}:{port}/{prefix}"
    os.environ[site.ADDRESS_VARIABLE] = url
    os.environ[welcome.OPEN_VARIABLE] = "yes" if browser and sys.stdout.isatty() else ""
    os.environ[DATA_VARIABLE] = str(data_folder(data))
    settings = {
        "server.address": host,
        "server.port": port,
        "server.baseUrlPath": prefix,
        "server.headless": "true",
        "browser.serverAddress": urlsplit(url).hostname or "localhost",
        "browser.gatherUsageStats": "false",
    }
    windows_loop.use_on_windows()
    with ExitStack() as stack:
        # The server stops cleanly and then repeats the signal; exiting by exception lets us tidy up too.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        if demo:
            _fill_demo(stack.enter_context(tempfile.TemporaryDirectory(prefix="playtest-lab-demo-")))
        # Streamlit's own command line is the one way in that reads the shipped configuration.
        flags = [f"--{name}={value}" for name, value in settings.items()]
        try:
            streamlit(["run", str(shipped("app.py")), *flags], prog_name="streamlit", standalone_mode=False)
        except BaseException as error:
            if not isinstance(error.__cause__ or error, KeyboardInterrupt):
                raise


def _fill_demo(folder: str) -> None:
    from playtest_lab.classroom.database import DATABASE_VARIABLE
    from playtest_lab.classroom.people.sample import mark_as_sample
    from playtest_lab.classroom.store import DATA_VARIABLE
    from playtest_lab.demo import fill_demo
    from playtest_lab.web import site

    os.environ.update({DATA_VARIABLE: folder, DATABASE_VARIABLE: "", site.DEMO_VARIABLE: "yes"})
    print("Preparing the sample class…", flush=True)
    mark_as_sample(site.store())
    fill_demo(site.store())


def path_prefix(url: str) -> str:
    match = re.fullmatch(
        r"https?://(?:[\w.-]+|\[[\dA-Fa-f:]+\])(?::\d{1,5})?((?:/[\w.~-]+)*)/?", url, re.ASCII
    )
    if not match:
        raise LabError(f"{url!r} is not an address like https://games.example.edu/playtest.")
    return match[1].strip("/")


def _choose_lan_address(port: int) -> str:
    addresses = lan_addresses()
    if not addresses:
        print("This computer is on no network, so no other device can join. Connect it and start again.")
        return "localhost"
    if len(addresses) > 1:
        others = " or ".join(f"--url http://{address}:{port}" for address in addresses[1:])
        print(f"This computer is on several networks. If phones cannot connect, add {others}.")
    return addresses[0]


def compile_games() -> None:
    """Compile the games now, so that the first experiments need not wait."""
    from playtest_engine.catalog import built_in_games
    from playtest_lab.classroom.experiments.runs import interpreter

    for game in [interpreter(), *built_in_games().values()]:
        game.prepare()
    print("The games are compiled.")


COMMANDS = {"serve": serve, "compile": compile_games}
