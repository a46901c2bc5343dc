"""The preview asks about columns, encodings and maxima before anything is saved."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from playtest_lab.classroom import journal, teaching
from tests.browser.loop_steps import look, press, see, settle
from tests.browser.test_running_a_class import choose
from tests.classroom.sheets.samples import sample
from tests.labs import LAB, hand_in, set_lab


@pytest.fixture
def teacher(server, new_page):
    return server.sign_in(new_page(), server.room.instructor)


def upload(page, data):
    page.locator("input[type=file]").last.set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": data}
    )
    see(page, "What each column means")
    settle(page)


def test_a_roster_waits_for_an_answer_and_takes_another_encoding(server, teacher):
    teacher.goto(f"{server.url}/classes")
    press(teacher, "Import a roster")
    upload(teacher, "ID,Name,Team\n1,Jiří Dvořák,Red\n2,Paweł Wiśniewski,Red".encode("cp1250"))
    see(teacher, "only to number the rows")
    expect(teacher.get_by_role("button", name="Save 2 students")).to_be_disabled()
    choose(teacher, "Encoding", "Western European (Windows)")
    see(teacher, "Saving adds 2 students: Jiøí")
    choose(teacher, "Encoding", "Central European")
    choose(teacher, "ID", "Student id")
    teacher.get_by_text("These meanings are right", exact=True).click()
    look(teacher, "roster-columns")
    press(teacher, "Save 2 students")
    see(teacher, "2 students added")
    sheet = teaching.grade_sheet(server.store, server.room.instructor, set_lab(server.store, server.room))
    assert ("Jiří Dvořák", "1") in [(each.student.name, each.student.id) for each in sheet.for_gradebook()]


def test_a_gradebook_asks_for_its_maximum_and_about_a_near_name(server, teacher):
    store, room = server.store, server.room
    assigned = set_lab(store, room)
    hand_in(store, room.ana, assigned)
    teaching.save_grade(
        store, room.instructor, assigned, room.ana.group_id, {"bugs": (5, ""), "patches": (3, "")}
    )
    teacher.goto(f"{server.url}/grading?assignment={assigned}")
    teacher.get_by_role("tab", name="To your gradebook").click()
    upload(teacher, "Full name,Lab (Real)\nÁna,-\nBen,-\n".encode())
    choose(teacher, "The column for these grades", "Lab (Real)")
    maximum = teacher.get_by_role("spinbutton", name="The most points")
    expect(maximum).to_be_visible()
    expect(teacher.get_by_role("button", name="Download it")).to_have_count(0)
    maximum.fill("100")
    maximum.press("Enter")
    teacher.get_by_text("Ana in this class is Ána in the file").click()
    see(teacher, "Download it with 2 grades")
    look(teacher, "gradebook-maximum")
    with teacher.expect_download() as download:
        press(teacher, "Download it with 2 grades")
    assert Path(download.value.path()).read_text(encoding="utf-8").splitlines()[1:] == ["Ána,80", "Ben,80"]


def test_a_lab_file_names_its_encoding(server, teacher):
    teacher.goto(f"{server.url}/labs")
    teacher.get_by_text("Import a lab file").click()
    data = LAB.replace("A small lab", "Café lab").encode("cp1252")
    teacher.locator("input[type=file]").set_input_files(
        {"name": "a.md", "mimeType": "text/plain", "buffer": data}
    )
    see(teacher, "does not name its encoding")
    choose(teacher, "Encoding", "Cyrillic")
    see(teacher, "Cafй lab: ")


def test_results_ask_what_time_means(server, new_page):
    store, ana = server.store, server.room.ana
    version = journal.version_for(store, ana, "seven-up")
    page = server.sign_in(new_page(390), ana)
    page.goto(f"{server.url}/paper?journal={version.journal_id}")
    page.get_by_role("tab", name="Spreadsheet").click()
    upload(page, sample("results_time_of_day"))
    see(page, "may be the time of day")
    expect(page.get_by_role("button", name="Save 2 games")).to_be_disabled()
    page.get_by_text("These meanings are right", exact=True).click()
    look(page, "results-columns")
    press(page, "Save 2 games")
    see(page, "2 games saved")
    games = journal.snapshot(store, ana, version.journal_id).results[0].games
    assert [(game["length"], game["minutes"]) for game in games] == [(12, None), (9, None)]
