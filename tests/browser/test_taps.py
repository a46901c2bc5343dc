from playwright.sync_api import expect

from playtest_lab.classroom import journal
from tests.browser.loop_steps import press, see, settle, write
from tests.browser.test_journal import opened

# As on slow Wi-Fi: the first tap is still on its way when the second comes. Gives the requests made.
TWICE = """async (button) => {
  const send = WebSocket.prototype.send, held = [];
  WebSocket.prototype.send = function (data) { held.push([this, data.slice()]); };
  for (const pause of [600, 100]) {
    button.click();
    await new Promise((go) => setTimeout(go, pause));
  }
  WebSocket.prototype.send = send;
  for (const [socket, data] of held) socket.send(data);
  return held.length;
}"""
NOTE_THE_NEXT_RUN = """() => new MutationObserver(([change]) => {
  window.hasRun ||= change.target.dataset.testScriptState === "notRunning";
}).observe(document.body, { subtree: true, attributeFilter: ["data-test-script-state"] })"""


def in_the_journal(server, new_page):
    version = journal.start_paper_prototype(server.store, server.room.ana, "Moths", "Fly.")
    page = opened(server, new_page, server.room.ana, f"journal?journal={version.journal_id}")
    page.wait_for_function("window.playtestLabTaps")
    return page, version.journal_id


def test_a_double_tap_saves_once_and_says_so(server, new_page):
    page, journal_id = in_the_journal(server, new_page)
    press(page, "Log a bug")
    write(page, "What happened?", "It drags")
    save = page.get_by_role("button", name="Save the bug")
    settle(page)
    page.evaluate(NOTE_THE_NEXT_RUN)
    save.focus()  # Leaving the field sends its text, which is no part of the taps.
    page.wait_for_function("window.hasRun")
    assert save.evaluate(TWICE) == 1
    see(page, "The bug is in the journal.")
    expect(page.get_by_role("button", name="Patch this bug")).to_be_visible()
    expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
    assert len(journal.snapshot(server.store, server.room.ana, journal_id).bugs) == 1


def test_a_refused_form_can_be_sent_again_at_once(server, new_page):
    page, _ = in_the_journal(server, new_page)
    press(page, "Log a bug")
    press(page, "Save the bug")
    see(page, "Say what happened")
    settle(page)
    assert page.get_by_role("button", name="Save the bug").evaluate(TWICE) == 1


def test_each_tap_is_one_step_back(server, new_page):
    page, journal_id = in_the_journal(server, new_page)
    for button, shown in [("Log a bug", "What happened?"), ("Report", "Download")]:
        steps = page.evaluate("navigation.currentEntry.index")
        press(page, button)
        see(page, shown)
        settle(page)
        assert page.evaluate("navigation.currentEntry.index") == steps + 1
        page.go_back()
        see(page, "Design journal")
        settle(page)
        assert page.url.endswith(f"/journal?journal={journal_id}")
