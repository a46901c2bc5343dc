"""The boards in real JupyterLab."""

import os
import secrets
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.board_harness import settle
from tests.serving import free_port

CELLS = [
    "import playtest_lab as lab\n"
    'board = lab.play("seven-up", options={"hand_size": 2}, seed=1, speed="fast")\n'
    "board",
    "lab.replay(board, move=1)",
]
# JupyterLab would otherwise look for news, updates and extensions on the internet.
OFFLINE = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
# As on a busy laptop, anywidget's two seconds run out before the board has loaded. It logs an error.
BUSY_BROWSER = """
const timeout = AbortSignal.timeout.bind(AbortSignal);
AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 0 : ms);
addEventListener("unhandledrejection", (event) => {
  if (String(event.reason).includes("Failed to initialize model")) event.preventDefault();
});
"""


def answers(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request("GET", "/api")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()


@pytest.fixture
def notebook_url(tmp_path):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELLS)], metadata=kernel)
    nbformat.write(notebook, tmp_path / "boards.ipynb")
    port, token = free_port(), secrets.token_hex()
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = os.environ | {name: str(tmp_path / name.lower()) for name in folders} | {"JUPYTER_TOKEN": token}
    settings = tmp_path / "jupyter_config_dir/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}', encoding="utf-8")
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    server = subprocess.Popen([*command, f"--port={port}", *OFFLINE], cwd=tmp_path, env=env)
    try:
        deadline = time.monotonic() + 300
        while not answers(port):
            assert server.poll() is None and time.monotonic() < deadline, "JupyterLab did not start."
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/lab/tree/boards.ipynb?token={token}"
    finally:
        with suppress(psutil.NoSuchProcess):
            for kernel in psutil.Process(server.pid).children(recursive=True):
                kernel.kill()
        server.kill()
        server.wait()


def test_play_and_replay_in_jupyterlab(new_page, notebook_url):
    page = new_page(reduced_motion="reduce")
    page.set_default_timeout(180_000)
    page.add_init_script(BUSY_BROWSER)
    page.goto(notebook_url)
    cells = page.locator(".jp-Notebook .jp-CodeCell")
    page.get_by_text("| Idle").wait_for()
    cells.first.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    settle(page)

    board = cells.first.locator(".stage")
    board.locator("[data-first]").focus()
    # In the notebook itself, this key would cut the cell.
    page.keyboard.press("x")
    while not board.locator(".ending").count():
        before = board.get_attribute("data-move")
        page.keyboard.press("Enter")
        expect(board).not_to_have_attribute("data-move", before)
        settle(page)
    expect(cells).to_have_count(2)
    ending = board.locator(".ending span").inner_text()

    cells.last.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    replay = cells.last.locator(".stage")
    expect(replay.get_by_text("Move 1 of")).to_be_visible()
    replay.get_by_label("Last move").click()
    expect(replay.locator(".ending span")).to_have_text(ending)
