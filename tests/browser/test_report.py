"""Writing a report together, over a connection that drops."""

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from playtest_lab.classroom import journal, outlines


@pytest.fixture
def open_report(server, new_page):
    version = journal.version_for(server.store, server.room.ana, "seven-up")
    if version.number == 1:  # An empty journal has too few sections for a list of contents.
        journal.add_patch(server.store, server.room.ana, version.id, {"hand_size": 5}, "Shorter.")
    journal_id = version.journal_id

    def open_as(actor, **options):
        page = server.sign_in(new_page(**options), actor)
        page.goto(f"{server.url}/report?journal={journal_id}")
        return page

    open_as.prose = lambda: outlines.get_outline(server.store, server.room.ana, journal_id).prose
    return open_as


def box(page, section):
    return page.get_by_label(f"Your words for {section}")


def status(page, section):
    return box(page, section).locator("+ p")


def test_typed_prose_reaches_the_preview_and_the_pdf(server, open_report):
    page = open_report(server.room.ana)
    box(page, "Introduction").press_sequentially("Our <b>rules</b> are quicker.")
    box(page, "Introduction").blur()
    preview = page.frame_locator("iframe[title='Preview of the report']")
    expect(preview.locator("#introduction")).to_contain_text("Our <b>rules</b> are quicker.")
    preview.get_by_role("link", name="Version history").click()
    expect(preview.locator("#versions")).to_be_in_viewport()
    with page.expect_download() as download:
        page.get_by_role("link", name="PDF").click()
    assert download.value.suggested_filename == "7-up-7-down-lab-report.pdf"
    assert "Our <b>rules</b> are quicker." in PdfReader(download.value.path()).pages[0].extract_text()
    with page.expect_download() as download:
        page.get_by_role("button", name="Rule sheet").click()
    assert len(PdfReader(download.value.path()).pages) == 1


def test_text_typed_offline_survives_a_reload_and_a_teammates_edit(server, open_report):
    ana, ben = open_report(server.room.ana, width=375), open_report(server.room.ben)
    ana.route("**/prose/*", lambda route: route.abort())
    box(ana, "Reflections").fill("Ana typed this with no network.")
    expect(status(ana, "Reflections")).to_contain_text("No connection")
    box(ana, "Reflections").fill("Ana typed this with no network, and more.")
    box(ben, "Reflections").fill("Ben got here first.")
    expect(status(ben, "Reflections")).to_have_text("Saved")
    ana.reload()
    expect(box(ana, "Reflections")).to_have_value("Ana typed this with no network, and more.")
    ana.unroute("**/prose/*")
    both = "Ben got here first.\n\nAna typed this with no network, and more."
    expect(box(ana, "Reflections")).to_have_value(both)
    assert open_report.prose()["reflections"] == both
    assert ana.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_refused_text_stays_in_its_box(server, open_report):
    page = open_report(server.room.ben)
    box(page, "The game").fill("word " * 4100)
    expect(status(page, "The game")).to_contain_text("the limit is 20,000")
    page.reload()
    expect(box(page, "The game")).to_have_value("word " * 4100)
    box(page, "The game").fill("Shorter.")
    expect(status(page, "The game")).to_have_text("Saved")
