"""Takes the manual's pictures in the sample class: `python -m tests.browser.manual_pictures`."""

import re
import shutil
import tempfile
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from playtest_lab.cli.serve import compile_games
from tests.browser.conftest import CHROMIUM_FLAGS, PATIENCE_MS
from tests.browser.loop_steps import follow, press, see, settle
from tests.serving import Server

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
PHONE = {"width": 390, "height": 700}
LAPTOP = {"width": 1200, "height": 800}
ANIMATIONS_MS = 2500
NO_SAMPLE_NOTICE = ":has(> .st-key-sample) { display: none; }"
ROW = """
body { display: inline-flex; gap: 24px; margin: 0; padding: 16px 24px 24px; background: #12453e; }
figure { margin: 0; }
figcaption { margin-bottom: 12px; color: white; font: bold 22px sans-serif; text-align: center; }
img { display: block; width: 390px; border-radius: 16px; }
"""


def visit(browser, server, size, button):
    page = browser.new_page(viewport=size, base_url=server.url, device_scale_factor=1.25)
    page.set_default_timeout(PATIENCE_MS)
    page.goto("/")
    press(page, button)
    expect(page).to_have_url(re.compile("/dashboard|/assignments"))
    return page


def shot(page, top=None):
    """`top` is scrolled to just under the editor's bar."""
    settle(page)
    page.add_style_tag(content=NO_SAMPLE_NOTICE)
    if top:
        top.evaluate("(part) => { part.style.scrollMarginTop = '170px'; part.scrollIntoView(); }")
    page.mouse.move(0, 0)
    page.wait_for_timeout(ANIMATIONS_MS)
    return page.screenshot()


def save(name, png):
    Image.open(BytesIO(png)).save(FOLDER / f"{name}.webp", quality=85)


def save_row(browser, name, shots):
    page = browser.new_page(device_scale_factor=1.25)
    figures = "".join(
        f'<figure><figcaption>{title}</figcaption><img src="data:image/png;base64,{b64encode(png).decode()}">'
        "</figure>"
        for title, png in shots.items()
    )
    page.set_content(f"<!doctype html><style>{ROW}</style>{figures}")
    save(name, page.locator("body").screenshot())
    page.close()


def own_game(page):
    page.goto("/make")
    follow(page, "Go on with")
    expect(page.locator('.ed[data-state="saved"]')).to_be_visible()
    rulebook = shot(page, page.locator(".ed-row", has_text="On your turn").first)
    version = urlsplit(page.url).query
    page.goto(f"/play?{version}")
    see(page, "Log a bug")
    board = shot(page)
    page.goto(f"/experiments?{version}")
    follow(page, "Compare:")
    see(page, "You predicted")
    return {"Write the rules": rulebook, "Play them": board, "Test a patch": shot(page)}


def loop(page):
    press(page, "Next:")
    see(page, "Ask for help")
    lab = shot(page)
    page.goto("/play?game=seven-up")
    see(page, "Log a bug")
    board = shot(page)
    page.goto("/journal")
    see(page, "Design journal")
    return {"Follow your lab": lab, "Play, and log bugs": board, "Keep a journal": shot(page)}


def take_all(browser, server):
    page = visit(browser, server, LAPTOP, "Look as the instructor")
    see(page, "Herons")
    save("dashboard", shot(page))
    page.set_viewport_size(LAPTOP | {"height": 600})
    page.goto("/discussion")
    page.get_by_text("Patches", exact=True).first.click()
    see(page, "A flag points to")
    expect(page.get_by_text("Bots are still playing")).to_have_count(0)
    save("discussion", shot(page))
    page.close()
    page = visit(browser, server, PHONE, "Look as a student")
    save_row(browser, "loop", loop(page))
    save_row(browser, "overview", own_game(page))


if __name__ == "__main__":
    compile_games()  # Or the sample class would have no results.
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", "--demo") as server,
        sync_playwright() as playwright,
    ):
        take_all(
            playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS), server
        )
