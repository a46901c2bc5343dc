"""What only a browser shows: drafts, live sharing, colliding edits, uploads and the address."""

from playwright.sync_api import expect

from playtest_lab.classroom import journal
from tests.browser.loop_steps import press, write
from tests.journal_scenes import jpeg


def opened(server, new_page, who, address, width=375):
    page = new_page(width)
    server.sign_in(page, who)
    page.goto(f"{server.url}/{address}")
    return page


def assert_fits_a_phone(page, label):
    box = page.get_by_label(label, exact=True).bounding_box()
    assert box["x"] + box["width"] <= 375


def test_a_draft_outlives_a_refresh_and_a_restart_and_the_bug_reaches_a_teammate(server, new_page):
    room = server.room
    version = journal.version_for(server.store, room.ana, "seven-up", "initial")
    ana = opened(server, new_page, room.ana, f"journal?journal={version.journal_id}")
    press(ana, "Log a bug")
    write(ana, "What happened?", "Twelve cards are too many")
    ana.reload()
    expect(ana.get_by_label("What happened?")).to_have_value("Twelve cards are too many")
    write(ana, "What did you expect?", "A hand I can hold")
    server.restart()
    expect(ana.get_by_label("What did you expect?")).to_have_value("A hand I can hold")

    ben = opened(server, new_page, room.ben, f"journal?journal={version.journal_id}")
    expect(ben.get_by_text("Next: Play a game")).to_be_visible()
    press(ana, "Save the bug")
    expect(ben.get_by_text("Next: Patch bug 1")).to_be_visible()
    expect(ben.get_by_text("A hand I can hold")).to_be_visible()
    ben.close()

    press(ana, "Patch this bug")
    ana.get_by_role("tab", name="Quick options").click()
    ana.get_by_text("Deal 12 cards to each player", exact=True).click()
    ana.get_by_role("spinbutton", name="Hand size").fill("7")
    ana.keyboard.press("Enter")
    expect(ana.locator("ins")).to_have_text("7")
    write(ana, "Your prediction, and why", "Games end sooner")
    ana.reload()
    expect(ana.locator("ins")).to_have_text("7")
    expect(ana.get_by_label("Your prediction, and why")).to_have_value("Games end sooner")
    assert_fits_a_phone(ana, "Your prediction, and why")
    press(ana, "Save the patch")
    expect(ana.get_by_role("button", name="Compare with bots")).to_be_visible()
    ana.wait_for_function("!Object.keys(localStorage).some((name) => name.includes('draft'))")


def test_two_people_editing_one_bug_both_keep_their_words(server, new_page):
    room = server.room
    version = journal.start_paper_prototype(server.store, room.ana, "Moths", "Fly.")
    bug = journal.log_bug(server.store, room.ana, version.id, "Unclear")
    page = opened(server, new_page, room.ana, f"journal?entry={bug}")
    press(page, "Edit")
    write(page, "What happened?", "Ana's words")
    journal.edit_entry(server.store, room.ben, bug, {"happened": "Ben's words"})
    page.reload()
    expect(page.get_by_label("What happened?")).to_have_value("Ana's words")
    press(page, "Save changes")
    expect(page.get_by_text("Both texts are kept")).to_be_visible()
    expect(page.locator(".jn-lead")).to_have_text("Ben's words [Written at the same time:] Ana's words")


def test_a_paper_prototype_takes_a_photo_a_game_and_a_spreadsheet_and_travels_in_an_archive(server, new_page):
    page = opened(server, new_page, server.room.cy, "paper")
    write(page, "Title", "Lanterns")
    assert_fits_a_phone(page, "Title")
    write(page, "Rules", "1. Light a lantern.")
    page.locator("input[type=file]").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": jpeg()}
    )
    expect(page.get_by_text("a.jpg")).to_be_visible()
    press(page, "Keep it on paper")
    press(page, "Record a game")
    page.get_by_text("Seat 2", exact=True).click()
    page.get_by_role("spinbutton", name="Turns").fill("14")
    assert_fits_a_phone(page, "Note (optional)")
    press(page, "Save this game")
    expect(page.get_by_text("14 turns, won by seat 2")).to_be_visible()

    page.get_by_role("tab", name="Spreadsheet").click()
    sheet = "Nos parties\n\nRounds;Minutes;Winner;Note\n10;7,5;1;serré\n12;8;2;\n".encode("cp1252")
    page.locator("input[type=file]").set_input_files(
        {"name": "r.csv", "mimeType": "text/csv", "buffer": sheet}
    )
    press(page, "Save 2 games")
    expect(page.get_by_text("3 games of v1 lasted 12.0 turns")).to_be_visible()

    page.get_by_role("link", name="Journal of Lanterns").click()
    page.get_by_text("More", exact=True).last.click()
    press(page, "Export this journal")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the archive").click()
    page.keyboard.press("Escape")
    page.get_by_text("Import a journal").click()
    page.locator("input[type=file][accept*=zip]").set_input_files(
        {"name": "j.zip", "mimeType": "application/zip", "buffer": download.value.path().read_bytes()}
    )
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("First rules · imported")).to_be_visible()
    copy = journal.snapshot(
        server.store, server.room.cy, journal.list_journals(server.store, server.room.cy)[0].id
    )
    assert (len(copy.photos), copy.results[1].games[0]["minutes"], copy.results[1].games[0]["note"]) == (
        1,
        7.5,
        "serré",
    )
