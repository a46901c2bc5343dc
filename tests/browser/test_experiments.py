"""Experiments in a real browser."""

from playwright.sync_api import expect

from playtest_lab.classroom import journal
from playtest_lab.classroom.sheets.results import GameResult
from tests.browser.loop_steps import look, press, see

COMPILING_MS = 600_000


def test_a_comparison_leads_to_replays_and_a_csv(server, new_page):
    ana = server.room.ana
    first = journal.version_for(server.store, ana, "seven-up", "initial")
    patch = journal.add_patch(server.store, ana, first.id, {"hand_size": 7}, "Shorter games.")
    page = new_page()
    server.sign_in(page, ana)
    page.goto(f"{server.url}/experiments?version={patch.version.id}&patch={patch.entry_id}")
    page.locator(".st-key-run-experiment button").click()
    expect(page.get_by_text("Attached to patch 1")).to_be_visible(timeout=COMPILING_MS)
    expect(page.get_by_text("Games went from")).to_be_visible()
    page.get_by_text("More pictures").click()
    expect(page.locator(".js-plotly-plot:visible")).to_have_count(4)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert "v2" in download.value.path().read_text("utf-8-sig")
    page.locator(".js-plotly-plot").nth(1).locator(".bars").last.locator(".point").nth(3).click(force=True)
    page.get_by_role("link", name="Watch a game of").first.click()
    expect(page.locator(".stage")).to_be_visible()


def test_a_long_run_survives_a_reload_and_can_be_cancelled_on_a_phone(server, new_page):
    version = journal.version_for(server.store, server.room.cy, "seven-up")
    page = new_page(width=375)
    server.sign_in(page, server.room.cy)
    page.goto(f"{server.url}/experiments?version={version.id}&tool=skill")
    page.get_by_text("Number of games and seed").click()
    page.get_by_label("Games", exact=True).fill("30000")
    page.keyboard.press("Enter")
    page.locator(".st-key-run-experiment button").click()
    expect(page.get_by_text("Early results")).to_be_visible(timeout=COMPILING_MS)
    page.reload()
    expect(page.get_by_text("games so far")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("This run was cancelled")).to_be_visible()


def test_a_rule_in_words_shows_at_the_table_and_keep_asks_about_the_bug(server, new_page):
    store, ben = server.store, server.room.ben
    first = journal.version_for(store, ben, "five-in-hand")
    bug = journal.log_bug(store, ben, first.id, "Seat 1 always wins")
    patch = journal.add_patch(
        store, ben, first.id, {}, "Fairer.", [bug], words="Seat 1 skips their first draw"
    )
    for width in (1280, 360):
        page = server.sign_in(new_page(width), ben)
        page.goto(f"{server.url}/play?version={patch.version.id}")
        expect(page.locator(".stage-board > *").first).to_be_visible()
        expect(page.locator(".st-key-worded-rules").get_by_text("skips their first draw")).to_be_in_viewport()
        look(page, "worded-rule")
    journal.add_results(store, ben, patch.version.id, [GameResult(20)])
    page.goto(f"{server.url}/journal?entry={patch.entry_id}")
    press(page, "Keep")
    see(page, "say whether each of its bugs is fixed")
    page.get_by_text("Not yet").click()
    press(page, "Keep")
    see(page, "kept")
    assert journal.snapshot(store, ben, first.journal_id).bugs[0].status == "open"
