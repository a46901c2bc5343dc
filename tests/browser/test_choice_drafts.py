from playwright.sync_api import expect

from playtest_lab.classroom import journal, tables
from tests.browser.test_journal import opened, press, write


def test_a_bugs_kind_and_severity_outlive_a_refresh(server, new_page):
    version = journal.start_paper_prototype(server.store, server.room.ana, "Moths", "Fly.")
    page = opened(server, new_page, server.room.ana, f"journal?journal={version.journal_id}")
    press(page, "Log a bug")
    write(page, "What happened?", "It drags")
    for choice in ("pacing", "blocker"):
        page.locator("button[data-variant]", has_text=choice).click()
    page.wait_for_function("Object.keys(localStorage).filter((name) => name.includes('draft')).length == 3")
    page.reload()
    expect(page.get_by_label("What happened?")).to_have_value("It drags")
    for choice in ("pacing", "blocker"):
        expect(page.locator("button[data-selected]", has_text=choice)).to_be_visible()
    press(page, "Save the bug")
    page.wait_for_function("!Object.keys(localStorage).some((name) => name.includes('draft'))")
    (bug,) = journal.snapshot(server.store, server.room.ana, version.journal_id).bugs
    assert (bug.kind, bug.severity) == ("pacing", "blocker")


def test_a_surveys_answers_outlive_a_refresh(server, new_page):
    store, ana = server.store, server.room.ana
    version = journal.version_for(store, ana, "seven-up")
    page = opened(server, new_page, ana, f"play?table={tables.play_out(store, [ana], version.id, 1)}")
    write(page, "The best moment", "The last card")
    write(page, "The worst moment", "The wait")
    fours = page.locator(".st-key-afterwards button[data-variant]", has_text="4")
    fours.first.click()
    fours.last.click()
    page.wait_for_function("Object.keys(localStorage).filter((name) => name.includes('draft')).length == 4")
    page.reload()
    expect(page.get_by_label("The best moment")).to_have_value("The last card")
    expect(page.get_by_label("The worst moment")).to_have_value("The wait")
    expect(page.locator(".st-key-afterwards button[data-selected]")).to_have_text(["4", "4"])
    press(page, "Send answers")
    page.wait_for_function("!Object.keys(localStorage).some((name) => name.includes('draft'))")
    (survey,) = journal.snapshot(store, ana, version.journal_id).surveys
    assert (list(survey.ratings.values()), survey.best, survey.worst) == ([4, 4], "The last card", "The wait")
