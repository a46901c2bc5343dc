"""An instructor sets up a class and students join it, as they would."""

import re

from playwright.sync_api import expect

from playtest_lab.classroom import people
from playtest_lab.classroom.people.codes import in_fours  # noqa

PASSPHRASE = "seven red loops"
AWKWARD = "**Zoë** ![x](http://example.invalid/x.png) www.example.invalid a@example.invalid"
MORE = ":red[a] $x$ :smile: :material/home: <b>b</b> -> -- `c` # d"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fill(page, label, text):
    page.get_by_role("textbox", name=label, exact=True).fill(text)


def big_code(page, key):
    return page.locator(f".st-key-big-code-{key} code").inner_text().strip()


def shown(locator):
    return locator.inner_text().replace("\u2060", "")


def test_from_the_key_to_a_group_and_back_on_another_device(server, new_page, shot):
    teacher = new_page()
    teacher.goto(server.url)
    expect(teacher.get_by_role("button", name="Play 7 UP 7 DOWN")).to_be_visible()
    shot(teacher, "home")
    teacher.get_by_role("link", name="Set up a class").click()
    (before,) = [each["value"] for each in teacher.context.cookies() if each["name"] == "playtest_lab"]
    fill(teacher, "Instructor key", server.instructor_key)
    fill(teacher, "Your name", "Ida")
    fill(teacher, "New passphrase", PASSPHRASE)
    shot(teacher, "key")
    press(teacher, "Set the passphrase")
    fill(teacher, "Class name", MORE)
    press(teacher, "Create the class")
    code = big_code(teacher, "class")
    assert people.recognise(server.store, before) is None
    assert shown(teacher.get_by_role("heading", level=1)) == MORE

    phone = new_page(width=375, dark=True)
    phone.goto(f"{server.url}/join?code={code}")
    fill(phone, "Your name", AWKWARD)
    shot(phone, "join")
    press(phone, "Join")
    personal_code = big_code(phone, "personal")
    assert AWKWARD in shown(phone.get_by_test_id("stAlert"))
    expect(phone.get_by_test_id("stAlert").locator("a, img")).to_have_count(0)
    shot(phone, "joined")
    press(phone, "I have saved it")
    fill(phone, "Group name", "Foxes")
    shot(phone, "findgroup")
    press(phone, "Start the group")
    assert re.fullmatch(r"\w{6}", big_code(phone, "group"))
    shot(phone, "group")
    expect(teacher.get_by_text("1 student joined")).to_be_visible()
    shot(teacher, "class")
    for tab in ("Groups", "Students", "Staff", "Settings"):
        teacher.get_by_role("tab", name=tab).click()
        shot(teacher, tab)
    teacher.get_by_role("link", name="Data").click()
    shot(teacher, "data")

    server.restart()
    phone.reload()
    expect(phone.get_by_role("heading", name="Foxes")).to_be_visible()
    laptop = new_page(dark=True)
    laptop.goto(f"{server.url}/join")
    laptop.get_by_role("tab", name="I have joined before").click()
    fill(laptop, "Personal code", personal_code.lower())
    press(laptop, "Sign in")
    expect(laptop.get_by_text("· Foxes")).to_be_visible()
    shot(laptop, "student")
    p = new_page(width=375)
    p.goto(server.url)
    expect(p.get_by_role("button", name="Play 7 UP 7 DOWN")).to_be_visible()
    shot(p, "homephone")


import pytest


@pytest.fixture
def shot():
    def take(page, name):
        page.wait_for_timeout(1500)
        page.screenshot(path=f"/tmp/shell-{name}.png")

    return take
