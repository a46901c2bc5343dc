from playwright.sync_api import expect

from playtest_engine.catalog import template_ref
from playtest_lab.classroom import journal, tables
from playtest_lab.classroom.tables import Place
from tests.browser.board_harness import assert_accessible
from tests.browser.table_pages import button, stored_moves, wait_for_board
from tests.free_moves import PICNIC
from tests.table_window import ME, OPEN

DOUBLE_TAP_MS = 700


def seated(server, new_page, actor, table_id, **options):
    page = server.sign_in(new_page(reduced_motion="reduce", **options), actor)
    if options.get("width"):
        page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{server.url}/play?table={table_id}")
    wait_for_board(page)
    return page


def touch(page, name):
    page.locator(".stage-board").get_by_role("button", name=name).first.click()


def logged(page, text):
    expect(page.locator(".stage-log")).to_contain_text(text)


def test_two_people_play_a_free_table_to_its_end(server, new_page):
    store, room = server.store, server.room
    table_id = tables.open_table(store, room.ana, journal.start_game(store, room.ana, PICNIC).id, [ME, OPEN])
    tables.join_table(store, room.ben, table_id)
    ana = seated(server, new_page, room.ana, table_id, width=360, has_touch=True)
    ben = seated(server, new_page, room.ben, table_id, dark=True)

    # A card that Ana has picked up stays picked while Ben draws out of turn.
    ana.locator(".hand .piece").last.tap()
    card = ana.locator(".free-cue b").inner_text()
    touch(ben, "Deck:")
    button(ben, "More…").click()
    button(ben, "Draw").click()
    logged(ana, "Ben draws a card from the deck.")
    touch(ana, "Discard pile:")
    logged(ben, f"Ana moves {card} from Ana's hand to the discard pile.")
    expect(button(ana, "Undo")).to_be_disabled()

    ana.locator(".hand .piece").last.tap()
    button(ana, "Face down").tap()
    touch(ana, "Table")
    logged(ben, "Ana moves a card from Ana's hand face down to the table.")
    ana.locator(".hand .piece").last.tap()
    touch(ana, "Give it to Ben")
    logged(ben, "to your hand.")

    touch(ana, "Change your coins")
    button(ana, "+1").dblclick()
    logged(ben, "Ana changes Ana's coins from 4 to 5.")
    button(ben, "Undo").click()
    logged(ana, "Ben undoes this: you change your coins from 4 to 5.")

    touch(ana, "die not rolled")
    button(ana, "Roll").tap()
    logged(ben, "Ana rolls")
    touch(ana, "Space 1")
    assert_accessible(ana, within='[class*="st-key-table-"]')
    touch(ana, "Space 5")
    logged(ben, "Ana moves Ana's pawn from space 1 to space 5.")
    button(ana, "End my turn").tap()
    logged(ben, "It is your turn.")

    ben.locator(".hand .piece").first.press("Enter")
    ben.keyboard.press("Escape")
    expect(ben.locator(".hand .picked")).to_have_count(0)
    button(ben, "Finish…").press("Enter")
    ben.keyboard.press("Enter")
    button(ben, "End the game").press("Enter")
    expect(ana.locator(".stage-status")).to_contain_text("You win!")


def test_a_free_move_changes_what_may_be_played(server, new_page):
    store, room = server.store, server.room
    version = journal.start_game(store, room.ana, PICNIC + "On your turn:\n  Play a card.\n")
    table_id = tables.open_table(store, room.ana, version.id, [ME, Place("bot", "random")], pace="instant")
    ana = seated(server, new_page, room.ana, table_id, width=360)
    button(ana, "Make a free move").click()
    touch(ana, "Deck:")
    button(ana, "More…").click()
    button(ana, "Draw").click()
    logged(ana, "Free move: you draw")
    button(ana, "Back to the game").click()
    expect(ana.locator(".hand .glows")).to_have_count(5)
    ana.locator(".hand .glows").last.click()
    logged(ana, "Random bot plays")
    assert [seat for seat, _ in stored_moves(server, table_id)] == [0, 0, 1]


def test_one_device_follows_the_turn_marker(server, new_page):
    version = journal.start_game(server.store, server.room.ana, "Game: Stack\nPieces:\n  A standard deck.")
    page = server.sign_in(new_page(360), server.room.ana)
    page.goto(f"{server.url}/tables?version={version.id}")
    expect(page.get_by_text("Bots cannot play this game yet")).to_be_visible()
    page.get_by_text("Pass and play").click()
    expect(page.get_by_label("Name in seat 2")).to_be_visible()
    button(page, "Open the table").click()
    button(page, "I am Ana: show my hand").click()
    page.wait_for_timeout(DOUBLE_TAP_MS)
    touch(page, "Deck:")
    button(page, "More…").click()
    button(page, "Deal…").click()
    button(page, "3").click()
    expect(page.locator(".hand .piece")).to_have_count(3)
    button(page, "End my turn").click()
    expect(button(page, "I am Player 2: show my hand")).to_be_visible()


def test_a_turn_ends_after_a_free_move_that_was_made_offline(server, new_page):
    store, room = server.store, server.room
    table_id = tables.open_table(store, room.ana, journal.start_game(store, room.ana, PICNIC).id, [ME, OPEN])
    tables.join_table(store, room.ben, table_id)
    ana = seated(server, new_page, room.ana, table_id)
    ana.context.set_offline(True)
    expect(ana.locator('.stage[data-link="down"]')).to_be_visible()
    ana.locator(".hand .piece").last.click()
    touch(ana, "Discard pile:")
    button(ana, "End my turn").click()
    ana.context.set_offline(False)
    logged(ana, "to the discard pile.")
    expect(ana.locator(".stage-status")).to_contain_text("Ben has the turn")


def test_a_shared_device_does_not_point_at_the_last_player_s_choice(server, new_page):
    text = """Game: Bids
Players: 2
Pieces:
  Each player has a bid.
On your turn:
  Everyone at once:
    Choose your bid from 1 to 3.
"""
    version = journal.start_game(server.store, server.room.ana, text)
    table_id = tables.open_table(
        server.store, server.room.ana, version.id, [ME, Place("person", label="Zoë")]
    )
    page = server.sign_in(new_page(), server.room.ana)
    page.goto(f"{server.url}/play?table={table_id}")
    button(page, "I am Ana: show my hand").click()
    page.locator(".buttons button").last.press("Enter")
    button(page, "I am Zoë: show my hand").click()
    expect(page.locator(".stage-status")).to_contain_text("Your move, Zoë")
    expect(page.locator(".buttons [data-first]")).to_contain_text("1")


def test_a_shared_device_goes_on_to_the_next_player_after_a_lost_connection(server, new_page):
    version = journal.start_game(server.store, server.room.ana, template_ref("ladders").source)
    places = [ME, Place("person", label="Zoë")]
    table_id = tables.open_table(server.store, server.room.ana, version.id, places)
    page = server.sign_in(new_page(), server.room.ana)
    page.goto(f"{server.url}/play?table={table_id}")
    expect(page.locator(".stage-status")).to_contain_text("Your move, Ana")
    page.locator(".die").click()
    expect(page.locator(".stage-log")).to_contain_text("roll")
    page.context.set_offline(True)
    expect(page.locator('.stage[data-link="down"]:not([data-busy])')).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator(".stage-status")).to_contain_text("Your move, Zoë")
