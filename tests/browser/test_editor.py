"""The editor as a whole, on a phone, by a student who only taps and names things."""

from playwright.sync_api import expect

from playtest_lab.classroom import journal
from tests.browser.editor_steps import add_after, change, give, line_menu, pick, ready, row, tap_word, text_of
from tests.browser.loop_steps import COMPILING_MS, look, press, see, write
from tests.browser.table_pages import ENDED, READY, wait_for_board
from tests.engine.language.test_pieces_editing import DIVE, RACE

CARDS = (("Coin", "20", "1"), ("Pearl", "12", "3"), ("Shark", "8", ""))
BITER = "<i>Eel"


def test_a_push_your_luck_game_with_40_cards_is_made_and_played_without_the_text_tab(server, new_page):
    ana = server.room.ana
    page = server.sign_in(new_page(360, has_touch=True, reduced_motion="reduce"), ana)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{server.url}/make")
    page.get_by_role("tab", name="From blank").tap()
    write(page, "Name of your game", "Reef")
    press(page, "Start from blank")

    page.get_by_role("tab", name="Pieces").tap()
    press(page, "Deck of your own cards")
    panel = page.locator(".pc")
    for card in CARDS:
        for label, words in zip(("Name", "How many", "Its value"), card, strict=True):
            panel.get_by_label(label, exact=True).fill(words)
        panel.get_by_role("button", name="Add" if card == CARDS[-1] else "Add and next", exact=True).tap()
        see(page, f"Added {card[0]}.")
    expect(panel.get_by_role("heading", name="The deck")).to_contain_text("40 cards")
    press(page, "Choose how a turn goes")
    pick(page, "Push your luck")

    # It plays already. The rest makes it the student's own.
    change(page, "you win", "20", "6")
    tap_word(page, "If it is", "Shark")
    pick(page, "Rename")
    give(page, BITER)
    expect(row(page, f'8 "{BITER}" cards')).to_be_visible()
    add_after(page, "Discard your loot")
    pick(page, "Lose 1 point")
    line_menu(page, "Lose 1 point", "Move up")
    line_menu(page, "Lose 1 point", "Switch off")
    expect(row(page, "Lose 1 point")).to_contain_text("off")
    press(page, "Undo")
    ready(page)
    see(page, "No gaps in", timeout=COMPILING_MS)
    look(page, "editor-push-your-luck")

    press(page, "Save and play")
    wait_for_board(page)
    keep = page.locator(READY).get_by_role("button", name="Keep them", exact=True)
    while not page.locator(ENDED).count():
        expect(page.locator(f"{READY}, {ENDED}").first).to_be_visible()
        keep.evaluate_all("(found) => found[0]?.click()")
        page.wait_for_timeout(100)
    look(page, "editor-played")

    (made,) = journal.list_journals(server.store, ana)
    text = journal.open_rulebook_draft(server.store, ana, made.current_version_id).base_text
    assert "      Lose 1 point.\n      Discard your loot.\n" in text and "at least 6, you win" in text
    assert "Shark" not in text and "die" not in text
    assert "Goal: Be the first to reach 6 points." in text


def editor_of(server, new_page, text):
    version = journal.start_game(server.store, server.room.ana, text)
    page = server.sign_in(new_page(360, reduced_motion="reduce"), server.room.ana)
    page.goto(f"{server.url}/make?version={version.id}")

    def teammate(old, new):
        before = journal.open_rulebook_draft(server.store, server.room.ben, version.id).text
        with page.expect_response(lambda answer: "/look" in answer.url and new in answer.json()["text"]):
            journal.save_rulebook_draft(
                server.store, server.room.ben, version.id, before, before.replace(old, new, 1)
            )
            page.evaluate("dispatchEvent(new Event('online'))")
        ready(page)

    return page, teammate


def test_an_open_menu_or_card_keeps_to_its_line_and_to_what_a_teammate_changes_meanwhile(server, new_page):
    page, teammate = editor_of(server, new_page, DIVE)
    row(page, "Draw a card").get_by_role("button", name="Move or change the line").click()
    teammate("Game: Treasure Dive", "Game: Treasure Dive\nBy: Ben")
    pick(page, "Type it")
    give(page, "Draw 2 cards to your net.")
    text = DIVE.replace("Dive", "Dive\nBy: Ben").replace("Draw a card", "Draw 2 cards")
    assert text_of(page) == text

    tap_word(page, "End your turn", "End")
    teammate("By: Ben", "By: Ben\nNote: Swim.")
    pick(page, "Move, replace or delete")
    pick(page, "Delete")
    assert text_of(page) == text.replace("Ben", "Ben\nNote: Swim.").replace("    End your turn.\n", "")

    page.get_by_role("tab", name="Pieces").click()
    press(page, "Edit Coin")
    teammate("  A discard", '  "Coin" cards show the icon "coin".\n  A discard')
    page.locator(".pc").get_by_label("Text", exact=True).fill("Shiny")
    page.locator(".pc").get_by_role("button", name="Save", exact=True).click()
    see(page, "Saved Coin.")
    assert '"Coin" cards show the icon "coin" and the text "Shiny".' in text_of(page)


def test_a_stroke_of_paint_keeps_what_a_teammate_painted_during_it(server, new_page):
    page, teammate = editor_of(server, new_page, f"Game: Race\n{RACE}")
    page.get_by_role("tab", name="Pieces").click()
    press(page, "Paint the track")
    page.get_by_role("button", name="Space 7", exact=True).hover()
    page.mouse.down()
    teammate("3 and 4", "3 and 10")
    expect(page.locator(".pc-board.small .pc-space").nth(9)).to_have_text("mu")
    page.mouse.up()
    expect(page.get_by_role("button", name="Space 10: mud")).to_be_visible()
    assert 'Spaces 3, 7 and 10 are "mud" spaces.' in text_of(page)
