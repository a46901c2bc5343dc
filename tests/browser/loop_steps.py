"""The loop's steps, done through the pages as a person does them.

With PLAYTEST_LAB_SCREENSHOTS naming a folder, every page that is looked at is saved there.
"""

import os
from pathlib import Path

from playwright.sync_api import expect
from pypdf import PdfReader

from playtest_lab.classroom.membership.claims import SCREEN_SECONDS

OLD_BROWSER = Path(__file__).with_name("old_browser.js")
RULES = {"Hand size": "cards to each player", "Loser draws": "plays the lowest card"}
"""Words from the sentence that offers each option."""
COMPILING_MS = 600_000
SETTLED = '[data-test-script-state="notRunning"]:not(:has([data-stale="true"], [data-testid="stSkeleton"]))'


def settle(page):
    expect(page.locator(SETTLED)).to_be_attached()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_test_id("stMain").get_by_role("link", name=name).first.click()


def watch_the_room(teacher):
    """Returns once students must be let in. For a while after the Joining screen, they get in at once."""
    follow(teacher, "Watch the room")
    expect(teacher.get_by_role("heading", name="Dashboard")).to_be_visible()
    teacher.wait_for_timeout(1000 * SCREEN_SECONDS)


def see(page, text, **options):
    expect(page.get_by_text(text).filter(visible=True).first).to_be_visible(**options)


def write(page, label, text):
    """Types once the draft keeper is listening, and leaves the field uncommitted, as a person would."""
    page.locator("[data-draft-tracked]").and_(page.get_by_label(label, exact=True)).fill(text)


def menu(page, name):
    if page.get_by_test_id("stSidebar").get_attribute("data-collapsed") == "true":
        page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_test_id("stSidebarNav").get_by_text(name, exact=True).click()


def download(page, control):
    with page.expect_download() as started:
        control.click()
    return started.value.path()


def pdf_text(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def photograph(page, name):
    if folder := os.environ.get("PLAYTEST_LAB_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")


def look(page, name):
    """The page has been drawn without a fault, and needs no scrolling sideways."""
    settle(page)
    photograph(page, name)
    expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
    assert page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth"), name


def log_bug_at_the_board(page, happened):
    """Gives the move that the bug is kept with."""
    press(page, "Log a bug")
    move = page.locator("#bug-title").inner_text().split()[-1]
    page.get_by_label("What happened?").fill(happened)
    press(page, "Save the bug")
    expect(page.get_by_role("button", name="Patch it")).to_be_visible()
    return move


def patch_number(page, option, value, prediction):
    """From the patch form to the new patch in the journal."""
    page.get_by_role("tab", name="Quick options").click()
    page.get_by_role("button", name=RULES[option]).click()
    field = page.get_by_role("spinbutton", name=option)
    field.fill(str(value))
    field.press("Enter")
    expect(page.locator("ins").first).to_be_visible()
    write(page, "Your prediction, and why", prediction)
    look(page, "patch")
    press(page, "Save the patch")
    see(page, "How the rulebook changes")
    look(page, "patch-saved")


def compare_with_bots(page):
    """From a patch in the journal to its result."""
    press(page, "Compare with bots")
    see(page, "The result will be attached")
    look(page, "experiments")
    page.locator(".st-key-run-experiment button").click()
    see(page, "Attached to patch", timeout=COMPILING_MS)
    expect(page.locator(".js-plotly-plot").first).to_be_visible()
    look(page, "comparison")


def keep_the_patch(page, reason):
    """From a comparison to its verdict."""
    follow(page, "Decide: keep, revert or revise")
    write(page, "What the test showed", reason)
    look(page, "verdict")
    for answer in page.get_by_text("Yes, it is fixed").all():
        answer.click()
    press(page, "Keep")
    expect(page.get_by_text("kept", exact=True)).to_be_visible()


def pick(page, label, option):
    """Scrolling closes an open list, so the box is opened again if the scroll to it comes late."""
    box, wanted = page.get_by_role("combobox", name=label), page.get_by_role("option", name=option)
    box.scroll_into_view_if_needed()
    for _ in range(20):
        page.wait_for_timeout(300)
        if wanted.is_visible():
            break
        box.click()
    wanted.click()
