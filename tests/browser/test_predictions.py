"""From a bug to the answer, and into the pictures, on a phone."""

from playwright.sync_api import expect

from playtest_lab.classroom import journal
from tests.browser import loop_steps
from tests.browser.loop_steps import follow, look, press, see, settle


def tap(page, name):
    settle(page)
    page.get_by_text(name, exact=True).click()


def test_a_tapped_prediction_is_answered_on_one_screen(server, new_page):
    ana = server.room.ana
    first = journal.version_for(server.store, ana, "seven-up")
    page = server.sign_in(new_page(360), ana)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{server.url}/play?version={first.id}")
    press(page, "Log a bug")
    page.get_by_label("What happened?").fill("It drags.")
    page.locator("select[name=kind]").select_option("pacing")
    expect(page.locator("select[name=metric]")).to_have_value("length")
    look(page, "bug-at-the-table")
    press(page, "Save the bug")
    press(page, "Patch it")
    tap(page, "Shorter")
    tap(page, "3 rounds")
    look(page, "prediction")
    loop_steps.patch_number(page, "Hand size", 5, "Fewer cards to get rid of.")
    loop_steps.compare_with_bots(page)
    page.reload()
    answer = "You predicted about 3 rounds shorter. Games went from 7.5 to 5.4 rounds."
    expect(page.get_by_text(answer)).to_be_in_viewport(ratio=1)
    expect(page.locator(".js-plotly-plot").first).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Numbers in brackets")).to_be_hidden()
    look(page, "answer")
    tap(page, "All the numbers")
    see(page, "Numbers in brackets")

    press(page, "Look inside the games")
    see(page, "A player waits about", timeout=loop_steps.COMPILING_MS)
    look(page, "explore")
    follow(page, "Watch the close game")
    expect(page.locator(".stage")).to_be_visible()
