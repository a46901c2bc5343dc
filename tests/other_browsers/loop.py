"""The whole loop in Firefox and WebKit, outside the default run. docs/architecture.md has the command.

Playwright drives only its own builds of these browsers, so this uses the system's, through WebDriver.
"""

import os
import shutil
import time
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.browser.loop_steps import SETTLED
from tests.browser.table_pages import READY
from tests.serving import Server

BUG = "I hold <b>too many</b> cards & *never* choose"
PREDICTION = "Games end two rounds sooner."
# Boards are inside shadow roots, which WebDriver's own searches do not enter.
FIND = """const [selector, text] = arguments;
const hosts = [...document.querySelectorAll("*")].filter((each) => each.shadowRoot);
const roots = [document, ...hosts.map((each) => each.shadowRoot)];
return roots.flatMap((root) => [...root.querySelectorAll(selector)]).find((each) =>
  each.getClientRects().length && !each.disabled && !each.closest('[data-stale="true"]')
  && `${each.getAttribute("aria-label")} ${each.textContent}`.includes(text));"""
WATCH = """window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));"""


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.fail(f"Install {names[0]}.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), WebKitService(program("WebKitWebDriver")))


class Visitor:
    def __init__(self, driver):
        self.driver = driver

    def until(self, done, what, seconds=120):
        return WebDriverWait(self.driver, seconds, 0.2, [WebDriverException]).until(lambda _: done(), what)

    def find(self, selector, text="", seconds=120):
        found = lambda: self.driver.execute_script(FIND, selector, text)  # noqa: E731
        return self.until(found, f"{selector} {text}", seconds)

    def see(self, text, seconds=120):
        self.find('[data-testid="stMain"]', text, seconds)

    def press(self, text, selector='button, [data-testid="stMain"] a'):
        def click():
            control = self.find(selector, text)
            self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", control)
            control.click()
            return True

        self.until(click, text)

    def look(self, name):
        self.find(SETTLED)
        if folder := os.environ.get("PLAYTEST_LAB_SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder) / f"{self.driver.name}-{name}.png")
        assert not self.driver.execute_script(FIND, '[data-testid="stAlertContentError"]', "")
        assert self.driver.execute_script("return faults") == []

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(WATCH)

    def move(self):
        before = self.find(READY).get_attribute("data-move")
        # A second tap this soon would count as a double tap.
        time.sleep(0.7)
        self.press("", f"{READY} [data-first]:not(.shad-field), {READY} .shad-button.left")
        self.find(f'.stage:not([data-move="{before}"])')


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as running:
        yield running


@pytest.fixture(params=[firefox, webkit])
def visitor(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield Visitor(driver)
        if folder := os.environ.get("PLAYTEST_LAB_SCREENSHOTS"):
            driver.save_screenshot(Path(folder) / f"{driver.name}-last.png")


def test_a_guest_goes_round_the_loop_and_moves_in_every_game(server, visitor):
    visitor.open(server.url)
    visitor.press("Play 7 UP 7 DOWN")
    visitor.move()
    visitor.find(READY)
    visitor.look("play")
    visitor.press("Log a bug")
    visitor.find("dialog textarea").send_keys(BUG)
    visitor.press("Save the bug")
    visitor.press("Patch it")

    visitor.press("Quick options", "[role=tab]")
    visitor.press("cards to each player", "summary, button")
    visitor.find('input[aria-label="Hand size"]').send_keys(Keys.END, Keys.BACKSPACE, "5", Keys.ENTER)
    visitor.find("ins")
    visitor.find("[data-draft-tracked]", "Your prediction").send_keys(PREDICTION)
    visitor.look("patch")
    visitor.press("Save the patch")
    visitor.press("Compare with bots")
    visitor.see("The result will be attached")
    visitor.press("", ".st-key-run-experiment button")
    visitor.see("Attached to patch", seconds=600)
    visitor.find(".js-plotly-plot")
    visitor.look("comparison")

    visitor.press("Decide: keep, revert or revise")
    visitor.find("[data-draft-tracked]", "What the test showed").send_keys("It is shorter.")
    visitor.press("Yes, it is fixed", "label, button")
    visitor.press("Keep", '[data-testid="stMain"] button')
    visitor.see("kept")
    visitor.look("journal")
    for words in (BUG, PREDICTION, "It is shorter."):
        visitor.see(words)

    visitor.press("Report", '[data-testid="stSidebarNavLink"]')
    address = visitor.find("a[href]", "PDF").get_attribute("href")
    read = (
        "fetch(arguments[0]).then((answer) => answer.text()).then((text) => arguments[1](text.slice(0, 4)))"
    )
    visitor.driver.set_script_timeout(120)
    assert visitor.driver.execute_async_script(read, address) == "%PDF"
    visitor.look("report")

    visitor.driver.set_window_size(500, 800)
    for game in ("five-in-hand", "color-collector", "shad"):
        visitor.open(f"{server.url}/play?game={game}")
        visitor.move()
        visitor.look(game)


def test_a_guest_adds_a_rule_in_their_own_words_and_plays_it(server, visitor):
    visitor.driver.set_window_size(500, 800)
    visitor.open(server.url)
    visitor.press("Change a rule")
    words = visitor.find(".ed-own :is(input, textarea)")
    words.send_keys("When someone plays a queen, the next player draws 2 cards")
    visitor.press("next player draws", ".ed-results .ed-sentence")
    visitor.find("ins", "next player draws")
    visitor.look("editor")
    visitor.find("[data-draft-tracked]", "Your prediction").send_keys(PREDICTION)
    visitor.press("Save the patch")
    visitor.press("Play it")
    visitor.move()
    visitor.find(READY)
    visitor.look("rulebook-board")
