"""Serves a LocalTable and its board on loopback, with no Streamlit.

with serve_board(LocalTable(game, game.settings(), seed=1)) as url:
    page.goto(url)                     # play; ?pace=500 gives the bots thinking time
    page.goto(url + "replay?at=3")     # the game so far
    settle(page)                       # wait until the board has caught up
"""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from axe_playwright_python.sync_playwright import Axe

from playtest_engine.board_files import STAGE_CSS, board_paths, read_board_file
from playtest_engine.catalog import find_game
from playtest_engine.errors import LabError
from playtest_engine.local_table import LocalTable

PAGE = """<!doctype html>
<html lang="en" style="color-scheme: light dark"><title>Board</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width, initial-scale=1">
<body style="margin: 16px; background: light-dark(#fff, #0e1117)"><main><div id="host"></div></main>
<script type="module">
import { createLocalTable } from "/boards/local.js";
import { createReplay } from "/boards/replay.js";
const ask = async (request) => (await fetch("/", { method: "POST", body: JSON.stringify(request) })).json();
const text = async (path) => (await fetch(`/${path}`)).text();
const paths = await ask({ type: "paths" });
const board = await import(`/${paths.board}`);
const css = (await text(paths.stage)) + (await text(paths.css));
const root = document.querySelector("#host").attachShadow({ mode: "open" });
const query = new URLSearchParams(location.search);
if (location.pathname === "/replay") {
  createReplay(root, { board, css, ...(await ask({ type: "replay" })), at: query.get("at") ?? 0 });
} else {
  await createLocalTable(root, { board, css, ask, pace: Number(query.get("pace")) });
}
</script></html>"""


@contextmanager
def serve_board(table, paths=None):
    """Yields the address. `paths` replaces the game's own board, as in `board_files.GENERIC`."""
    lock = threading.Lock()
    paths = {"stage": STAGE_CSS, **(paths or board_paths(table.game.ref))}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            path = self.path.partition("?")[0].lstrip("/")
            if path in ("", "replay"):
                return self.reply(PAGE.encode(), "text/html; charset=utf-8")
            try:
                return self.reply(*read_board_file(path))
            except LabError:
                return self.send_error(404)

        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            with lock:
                own = {"paths": lambda: paths, "replay": table.replay}.get(request["type"])
                body = json.dumps(own() if own else table.answer(request))
            self.reply(body.encode(), "application/json")

        def reply(self, body, media_type):
            self.send_response(200)
            self.send_header("Content-Type", media_type)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def settle(page, move=None):
    """Wait until the stage is at rest: at frame `move`, or else at the person's turn or the game's end."""
    if move is not None:
        page.wait_for_selector(f'.stage[data-move="{move}"]:not([data-busy])')
    else:
        moods = ", ".join(f'[data-mood="{mood}"]' for mood in ("yours", "won", "over"))
        page.wait_for_selector(f".stage:not([data-busy]) .stage-status:is({moods})")


def local_table(game, seed=1, seat=0, bots=None, **options):
    game = find_game(game) if isinstance(game, str) else game
    return LocalTable(game, game.settings(options=options), bots, seed, seat)


def finish(table, until=lambda frame: False):
    """Follow the hints to the end of the game, or to the first of the person's turns that suits `until`."""
    while not table.frames[-1]["outcome"] and not until(table.frames[-1]):
        table.play(table.hint())
    return table


def move_by(page, table, act):
    """Call `act`, which makes a move on the page, and wait until the bots' answers have been shown."""
    # A page that is still loading posts too.
    with page.expect_response(lambda sent: (sent.request.post_data_json or {}).get("type") == "play"):
        act()
    settle(page, table.frames[-1]["n"])


def focused(page, selector):
    return page.evaluate(
        "(selector) => !!document.activeElement.shadowRoot?.activeElement?.matches(selector)", selector
    )


def tab_to(page, selector):
    for _ in range(40):
        if focused(page, selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"The Tab key never reaches {selector}.")


def assert_accessible(page, within=None):
    options = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
    results = Axe().run(page, context=within, options=options)
    assert results.violations_count == 0, results.generate_report()


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    outside = page.locator(".felt").evaluate(
        """(felt) => [...felt.querySelectorAll("button, .card, .seat, .loop")].filter((each) => {
            const [inner, outer] = [each, felt].map((element) => element.getBoundingClientRect());
            return inner.left < outer.left || inner.right > outer.right;
        }).length"""
    )
    assert outside == 0
