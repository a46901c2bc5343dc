"""A real server on loopback, and real Chromium. A missing browser is a failure only in CI."""

import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.serving import Server

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One server, with its own data, for the tests of a file."""
    with Server(tmp_path_factory.mktemp("server") / "data") as running:
        yield running


# Playwright keeps an event loop running in this thread, which would upset later tests that start one.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        found = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
        path = found or playwright.chromium.executable_path
        if not Path(path).exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)(
                "Install Chromium to run the browser tests."
            )
        chromium = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser of its own. A request to another host or a script error fails the test."""
    contexts, faults = [], []

    def check_host(url):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https", "ws", "wss") and parts.hostname not in (
            "127.0.0.1",
            "localhost",
            "lab.localhost",
        ):
            faults.append(f"A request went to another host: {url}")

    def check_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def watch(page):
        page.on("pageerror", lambda error: faults.append(f"Script error: {error}\n{error.stack}"))
        page.on("websocket", lambda socket: check_host(socket.url))
        page.on("console", check_console)

    def open_page(width=1280, dark=False, **options):
        size = {"width": width, "height": 900 if width > 600 else 740}
        context = browser.new_context(viewport=size, color_scheme="dark" if dark else "light", **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", lambda request: check_host(request.url))
        context.on("page", watch)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults, "\n".join(faults)
