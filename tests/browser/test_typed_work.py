"""Text survives what teammates do, bugs land on the right move, and a double tap does one thing."""

from unittest.mock import patch

from playwright.sync_api import expect

from playtest_lab.classroom import archives, journal, tables
from playtest_lab.classroom.tables import Place
from tests.browser.loop_steps import follow, look, menu, press, see, settle, write
from tests.browser.table_pages import button, control, stored_moves, wait_for_board
from tests.table_window import BOT, ME, OPEN, until

UNSAVED = "Your unsaved text"


def opened(server, new_page, who, address, width=360):
    page = server.sign_in(new_page(width, reduced_motion="reduce", has_touch=True), who)
    page.goto(f"{server.url}/{address}")
    return page


def table_for(server, places):
    options = {"players": 2, "hand_size": 26, "decks": 1}
    version = journal.version_for(server.store, server.room.ana, "seven-up", options=options)
    with patch("secrets.randbelow", return_value=7_316_402_958_113_864_021):
        return version, tables.open_table(server.store, server.room.ana, version.id, places, pace="instant")


def test_a_verdict_stays_when_a_teammate_answers_first_or_deletes_the_patch(server, new_page):
    store, room = server.store, server.room
    base = journal.start_paper_prototype(store, room.ana, "Moths", "Roll.")
    made = journal.add_patch(store, room.ana, base.id, {}, "Faster.", rulebook="Roll twice.")
    journal.answer_paper_survey(store, room.ana, made.version.id, {"fun": 4})
    ana = opened(server, new_page, room.ana, f"journal?entry={made.entry_id}")
    write(ana, "What the test showed", "It dragged")
    journal.edit_entry(store, room.ben, made.entry_id, {"verdict": "keep", "reason": "Fine"})
    see(ana, "A teammate has just chosen")
    expect(ana.get_by_label("What the test showed")).to_have_value("It dragged")

    journal.delete_entry(store, room.ben, made.entry_id)
    expect(ana.get_by_label(UNSAVED)).to_have_value("It dragged")
    look(ana, "unsaved-text")
    ana.reload()
    expect(ana.get_by_label(UNSAVED)).to_have_value("It dragged")
    journal.restore_entry(store, room.ben, made.entry_id)
    press(ana, "Discard")
    expect(ana.get_by_label(UNSAVED)).to_have_count(0)


def test_text_shows_as_unsaved_only_if_its_writer_neither_left_nor_saved(server, new_page):
    store, room = server.store, server.room
    theirs = journal.version_for(store, room.cy, "shad")
    journal.publish(store, room.cy, theirs.id)
    ours = journal.version_for(store, room.ben, "five-in-hand")

    def nothing_shows():
        settle(ben)
        ben.wait_for_timeout(3000)
        assert ben.get_by_label(UNSAVED).count() == 0, ben.evaluate("JSON.stringify(localStorage)")

    ben = opened(server, new_page, room.ben, f"journal?journal={ours.journal_id}&write=note", 1280)
    write(ben, "Note", "Left on purpose")
    press(ben, "Five in Hand")
    nothing_shows()
    press(ben, "Note")
    expect(ben.get_by_label("Note", exact=True)).to_have_value("Left on purpose")
    press(ben, "Save the note")
    see(ben, "Design journal")
    nothing_shows()

    ben.goto(f"{server.url}/gallery?version={theirs.id}")
    ben.locator("textarea[data-draft-tracked]").first.fill("A long review")
    journal.unpublish(store, room.cy, theirs.id)
    press(ben, "Send the review")
    expect(ben.get_by_label(UNSAVED)).to_have_value("A long review")
    menu(ben, "Journal")
    see(ben, "Design journal")
    expect(ben.get_by_label(UNSAVED)).to_have_value("A long review")


def test_an_old_bug_draft_offers_its_move_and_the_bug_survives_an_export(server, new_page):
    version, table_id = table_for(server, [ME, BOT])
    page = opened(server, new_page, server.room.ana, f"play?table={table_id}")
    expect(control(page)).to_be_visible()
    press(page, "Log a bug")
    then = page.locator("#bug-title").inner_text()
    page.get_by_label("What happened?").fill("Half a thought")
    press(page, "Back to the game")
    control(page).press("Enter")
    until(lambda: page.wait_for_timeout(20) or stored_moves(server, table_id, 0))
    expect(control(page)).to_be_visible()
    press(page, "Log a bug")
    expect(page.locator("#bug-title")).not_to_have_text(then)
    now = page.locator("#bug-title").inner_text()
    expect(button(page, then.replace("a bug", "it"))).to_be_visible()
    look(page, "bug-draft")
    press(page, "Start a new bug")
    expect(page.get_by_label("What happened?")).to_have_value("")
    page.get_by_label("What happened?").fill("A new one")
    press(page, "Save the bug")
    see(page, "Bug logged")
    bug = journal.snapshot(server.store, server.room.ana, version.journal_id).bugs[-1]
    assert f"Log a bug at move {bug.evidence[0].move}" == now

    page.goto(f"{server.url}/journal?journal={version.journal_id}&part=more")
    press(page, "Export this journal")
    see(page, "The hidden cards of 1 unfinished game")
    look(page, "export")
    data = archives.export_archive(server.store, server.room.ana, version.journal_id)
    copy = archives.import_archive(server.store, server.room.guest, data)
    entry = journal.snapshot(server.store, server.room.guest, copy).bugs[-1]
    guest = opened(server, new_page, server.room.guest, f"journal?entry={entry.id}", 1280)
    follow(guest, "Replay: Move")
    expect(guest.locator(".stage")).to_have_attribute("data-move", str(bug.evidence[0].move))
    look(guest, "partial-replay")
    expect(button(guest, "What if?")).to_have_count(0)


def test_a_bug_at_a_classmates_table_is_found_and_edited_by_its_writer(server, new_page):
    version, table_id = table_for(server, [ME, OPEN])
    tables.join_table(server.store, server.room.cy, table_id)
    cy = opened(server, new_page, server.room.cy, f"play?table={table_id}")
    wait_for_board(cy)
    press(cy, "Log a bug")
    cy.get_by_label("What happened?").fill("Who strats?")
    press(cy, "Save the bug")
    cy.get_by_role("button", name="Open in the journal").press("Enter")
    see(cy, "Sent to other groups")
    cy.get_by_text("Edit", exact=True).click()
    write(cy, "What happened", "Who starts?")
    look(cy, "sent")
    press(cy, "Save changes")
    see(cy, "Saved.")
    assert (
        journal.snapshot(server.store, server.room.ana, version.journal_id).bugs[-1].happened == "Who starts?"
    )


def test_a_double_tap_on_show_my_hand_makes_no_move(server, new_page):
    _, table_id = table_for(server, [ME, Place("person", label="Zoë")])
    page = opened(server, new_page, server.room.ana, f"play?table={table_id}")
    expect(button(page, "I am Ana: show my hand")).to_be_visible()
    # Both taps are made up, with one time and place, so that the machine's speed cannot part them.
    page.evaluate("""() => {
        const tap = () => new MouseEvent('click', { bubbles: true, detail: 1, clientX: 180, clientY: 300 });
        window.taps = [tap(), tap()];
    }""")
    tap = "(target) => target.dispatchEvent(window.taps.shift())"
    button(page, "I am Ana: show my hand").evaluate(tap)
    control(page).evaluate(tap)
    page.wait_for_timeout(1000)
    assert stored_moves(server, table_id) == []
    control(page).tap()
    expect(page.get_by_text("Pass the device to Zoë")).to_be_visible()


def test_a_double_tap_on_what_if_makes_one_game(server, new_page):
    actor = server.room.outsider
    version = journal.version_for(server.store, actor, "seven-up")
    played = tables.play_out(server.store, [actor], version.id, 1)
    page = opened(server, new_page, actor, f"replay?table={played}&move=2", 1280)
    button(page, "What if?").dblclick(delay=40)
    see(page, "a branch from move 2")
    settle(page)
    assert len(tables.my_tables(server.store, actor, finished=0)) == 1
