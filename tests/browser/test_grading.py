"""The grading form in a browser: drafts of numbers, and refusals that can be seen."""

import pytest
from playwright.sync_api import expect

from playtest_lab.classroom import journal, teaching
from playtest_lab.reports.hand_ins import hand_in_report
from tests.browser.loop_steps import look, see, settle, write
from tests.browser.test_journal import opened
from tests.labs import set_lab

NO_DRAFTS = "!Object.keys(localStorage).some((name) => name.includes('draft'))"


@pytest.fixture
def assigned(server):
    assigned = set_lab(server.store, server.room)
    journal.version_for(server.store, server.room.ana, "seven-up")
    hand_in_report(server.store, server.room.ana, assigned)
    return assigned


@pytest.fixture
def page(server, new_page, assigned):
    page = opened(server, new_page, server.room.instructor, f"grading?assignment={assigned}")
    write(page, "Comment for the group", "Well argued.")
    settle(page)
    return page


def number(page, name):
    return page.get_by_role("spinbutton", name=name)


def save(page):
    page.get_by_role("button", name="Save", exact=True).click()


def saved_points(server, assigned):
    sheet = teaching.grade_sheet(server.store, server.room.instructor, assigned)
    return {each.student.name: each.points for each in sheet.for_gradebook() if each.points is not None}


def test_typed_and_stepped_numbers_outlive_a_refresh_and_a_restart(server, page, assigned):
    number(page, "Bugs").fill("4.5")
    number(page, "Bugs").press("ArrowUp")
    page.get_by_test_id("stNumberInputStepDown").last.click()
    number(page, "Patches").fill("0")
    page.reload()
    for name, value in (("Bugs", "5.5"), ("Patches", "0"), ("Adjustment for Ben", "-1")):
        expect(number(page, name)).to_have_value(value, timeout=20_000)
    page.get_by_role("tab", name="Grades and release").click()
    see(page, "Students see no grade yet.")
    settle(page)
    page.get_by_role("tab", name="Mark").click()
    expect(number(page, "Bugs")).to_have_value("5.5")
    settle(page)
    number(page, "Adjustment for Ana").fill("2")
    server.restart()
    expect(page.locator('[data-test-connection-state="CONNECTED"]')).to_be_attached()
    settle(page)
    save(page)
    see(page, "Saved the marks of Foxes.")
    page.wait_for_function(NO_DRAFTS)
    assert saved_points(server, assigned) == {"Ana": 7.5, "Ben": 4.5}


def test_a_draft_does_not_replace_a_mark_that_was_saved_since(server, page, assigned):
    number(page, "Bugs").fill("5")
    marks = {"bugs": (2, ""), "patches": (1, "")}
    teaching.save_grade(server.store, server.room.assistant, assigned, server.room.ana.group_id, marks)
    page.reload()
    see(page, "Your unsaved draft was 5.")
    expect(number(page, "Bugs")).to_have_value("2")
    number(page, "Bugs").scroll_into_view_if_needed()
    look(page, "grading-draft-overtaken")


def test_a_mark_above_the_maximum_is_refused_beside_the_button(server, page, assigned):
    number(page, "Bugs").fill("7")
    number(page, "Patches").fill("3")
    save(page)
    refusal = page.get_by_test_id("stAlertContentError")
    expect(refusal).to_contain_text("'Bugs' must be from 0 to 6, not 7", timeout=20_000)
    expect(refusal).to_be_in_viewport()
    expect(number(page, "Bugs")).to_have_value("7")
    number(page, "Bugs").fill("6")
    save(page)
    see(page, "Saved the marks of Foxes.")
    expect(page.get_by_label("Comment for the group")).to_have_value("Well argued.")
    assert saved_points(server, assigned) == {"Ana": 9, "Ben": 9}
