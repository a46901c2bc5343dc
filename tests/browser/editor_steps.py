"""The rulebook editor, used as a person does: by tapping words and choices, and typing only names."""

import re

from playwright.sync_api import expect


def ready(page):
    """The server has the last edit, and has read it."""
    expect(page.locator('.ed[data-state="saved"]')).to_be_visible()


def sheet(page):
    return page.locator("dialog.ed-sheet[open]")


def row(page, sentence, nth=0):
    ready(page)
    return page.locator(".ed-row").filter(has=page.locator(".ed-words", has_text=sentence)).nth(nth)


def tap_word(page, sentence, word, nth=0):
    row(page, sentence, nth).locator(".ed-word").get_by_text(word, exact=True).first.click()


def pick(page, words):
    """The first choice in the open sheet that starts with these words."""
    sheet(page).get_by_role("button", name=re.compile(f"^{re.escape(words)}")).first.click()


def give(page, words):
    """Types a name or a number in the sheet's box."""
    box = sheet(page).locator(".ed-form .ed-field")
    box.fill(words)
    box.press("Enter")


def change(page, sentence, word, to):
    tap_word(page, sentence, word)
    give(page, to)
    expect(sheet(page)).to_have_count(0)


def add_after(page, sentence, nth=0):
    row(page, sentence, nth).get_by_role("button", name="Add a sentence after").click()


def add_under(page, heading):
    """In a block that does nothing yet."""
    row(page, heading).locator("xpath=..").get_by_role("button", name="Add what happens").first.click()


def line_menu(page, sentence, action, nth=0):
    row(page, sentence, nth).get_by_role("button", name="Move or change the line").click()
    pick(page, action)


def text_of(page):
    ready(page)
    page.get_by_role("tab", name="Text", exact=True).click()
    text = page.get_by_label("The rulebook as text").input_value()
    page.get_by_role("tab", name="Rules", exact=True).click()
    return text
