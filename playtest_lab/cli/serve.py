"""`serve`: start the app."""

import os
import re
import signal
import socket
import sys
import tempfile
from contextlib import ExitStack
from ipaddress import IPv4Address
from typing import Annotated
from urllib.parse import urlsplit

import typer

from playtest_engine.errors import LabError
from playtest_lab.cli.data import DataOption
from playtest_lab.shipped_files import shipped

FIRST_PORT = 8501
_ADAPTERS_TO_NOWHERE = ("docker", "br-", "veth", "vmnet", "vmware", "vbox", "virbr", "tun", "utun", "bridge")


def serve(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Default: the first free one from 8501.")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let other devices on this network join.")] = False,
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

    host = "0.0.0.0" if lan else "127.0.0.1"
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


def choose_port(host: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else range(FIRST_PORT, FIRST_PORT + 100):
        with socket.socket() as trial:
            # On Windows this option would let the trial share a port that is in use.
            if os.name != "nt":
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                trial.bind((host, port))
            except OSError:
                continue
            return port
    raise LabError(f"Port {wanted or FIRST_PORT} is in use or not allowed; choose another with --port.")


def path_prefix(url: str) -> str:
    match = re.fullmatch(
        r"https?://(?:[\w.-]+|\[[\dA-Fa-f:]+\])(?::\d{1,5})?((?:/[\w.~-]+)*)/?", url, re.ASCII
    )
    if not match:
        raise LabError(f"{url!r} is not an address like https://games.example.edu/playtest.")
    return match[1].strip("/")


def lan_addresses() -> list[str]:
    """This machine's addresses, likeliest first. They are read from its adapters; no host is asked."""
    import psutil

    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_ADAPTERS_TO_NOWHERE), IPv4Address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def _choose_lan_address(port: int) -> str:
    addresses = lan_addresses()
    if not addresses:
        print("This computer is on no network, so no other device can join. Connect it and start again.")
        return "localhost"
    if len(addresses) > 1:
        others = " or ".join(f"--url http://{address}:{port}" for address in addresses[1:])
        print(f"This computer is on several networks. If phones cannot connect, add {others}.")
    return addresses[0]


COMMANDS = {"serve": serve}
