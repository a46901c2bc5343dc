"""An instructor sets up a class and students join it, as they would."""

import re
import zipfile

from playwright.sync_api import expect

from playtest_lab.classroom import journal, people

PASSPHRASE = "seven red loops"
AWKWARD = "**Zoë** ![x](http://127.0.0.1/x.png) www.example.invalid a@example.invalid"
MORE = ":red[a] $x$ :smile: :material/home: <b>b</b> -> -- `c` # d"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fill(page, label, text):
    page.get_by_role("textbox", name=label, exact=True).fill(text)


def big_code(page, key):
    return page.locator(f".st-key-big-code-{key} code").inner_text().strip()


def shown(locator):
    return locator.inner_text().replace("\u2060", "")


def test_from_the_key_to_a_group_and_back_on_another_device(server, new_page):
    teacher = new_page()
    teacher.goto(server.url)
    expect(teacher.get_by_role("button", name="Play 7 UP 7 DOWN")).to_be_visible()
    teacher.get_by_role("link", name="Set up a class").click()
    (before,) = [each["value"] for each in teacher.context.cookies() if each["name"] == "playtest_lab"]
    fill(teacher, "Instructor key", server.instructor_key)
    fill(teacher, "Your name", "Ida")
    fill(teacher, "New passphrase", PASSPHRASE)
    press(teacher, "Set the passphrase")
    fill(teacher, "Class name", MORE)
    press(teacher, "Create the class")
    code = big_code(teacher, "class")
    assert people.recognise(server.store, before) is None
    assert shown(teacher.get_by_role("heading", level=1)) == MORE

    phone = new_page(width=375, dark=True)
    phone.goto(f"{server.url}/join?code={code}")
    fill(phone, "Your name", AWKWARD)
    press(phone, "Join")
    personal_code = big_code(phone, "personal")
    assert AWKWARD in shown(phone.get_by_test_id("stAlert"))
    expect(phone.get_by_test_id("stAlert").locator("a, img")).to_have_count(0)
    press(phone, "I have saved it")
    fill(phone, "Group name", "Foxes")
    press(phone, "Start the group")
    assert re.fullmatch(r"\w{6}", big_code(phone, "group"))
    expect(teacher.get_by_text("1 student joined")).to_be_visible()

    phone.reload()
    expect(phone.get_by_role("heading", name="Foxes")).to_be_visible()
    laptop = new_page(dark=True)
    laptop.goto(f"{server.url}/join")
    laptop.get_by_role("tab", name="I have joined before").click()
    fill(laptop, "Personal code", personal_code.lower())
    press(laptop, "Sign in")
    expect(laptop.get_by_text("· Foxes")).to_be_visible()


def test_signing_out_leaves_nothing_for_back_or_another_tab(server, new_page):
    ana = server.room.ana
    version = journal.version_for(server.store, ana, "seven-up")
    journal.log_bug(server.store, ana, version.id, "Ana's private words")
    page = server.sign_in(new_page(), ana)
    other_tab = page.context.new_page()
    for tab in (page, other_tab):
        tab.goto(f"{server.url}/journal?journal={version.journal_id}")
        expect(tab.get_by_text("Ana's private words").first).to_be_visible()
    page.goto(f"{server.url}/group")
    page.evaluate("localStorage.setItem('playtest-lab:draft', 'unsent')")
    page.get_by_role("button", name="Sign out").click()
    press(page, "Sign out of this browser")
    expect(page.get_by_text("Every game starts out broken.")).to_be_visible()
    assert page.evaluate("localStorage.getItem('playtest-lab:draft')") is None
    page.go_back()
    for tab in (page, other_tab):
        expect(tab.get_by_text("You are a guest")).to_be_visible()
        expect(tab.get_by_text("private to its group")).to_be_visible()
        expect(tab.get_by_text("Ana's private words")).to_have_count(0)


def test_an_export_cannot_be_fetched_again_after_signing_out(server, new_page):
    page = server.sign_in(new_page(), server.room.instructor)
    page.goto(f"{server.url}/data")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the class").click()
    with zipfile.ZipFile(download.value.path()) as export:
        assert b"Ana" in export.read("students.csv")
    page.get_by_role("button", name="Sign out").click()
    press(page, "Sign out of this browser")
    expect(page.get_by_text("Who made these games")).to_be_visible()
    assert not page.request.get(download.value.url).ok


def test_a_deep_link_to_a_cold_server_shows_a_guest_nothing(server, new_page):
    version = journal.version_for(server.store, server.room.cy, "seven-up")
    journal.log_bug(server.store, server.room.cy, version.id, "Cy's private words")
    server.restart()
    page = new_page()
    page.goto(f"{server.url}/journal?journal={version.journal_id}")
    expect(page.get_by_text("private to its group")).to_be_visible()
    expect(page.get_by_text("You are a guest")).to_be_visible()
    expect(page.get_by_text("Cy's private words")).to_have_count(0)
