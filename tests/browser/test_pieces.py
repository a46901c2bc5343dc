"""The panel of pieces, on a phone: cards typed and pasted, a photo, painted boards, and the printed game."""

import io

from PIL import Image
from playwright.sync_api import expect

from playtest_lab.classroom import journal
from tests.browser.loop_steps import download, look, pdf_text, see

START = """Game: Reef
Goal: Bring up gold.
Players: 2

Pieces:
  Each player has 0 gold.  # keep this

On your turn:
  Gain 1 gold.

When you have 9 gold, you win.
"""
SHARK = 'Big "Shark" <b>#1'


def test_a_game_gets_its_pieces_by_tapping(server, new_page):
    ana = server.room.ana
    version = journal.start_game(server.store, ana, START)
    page = server.sign_in(new_page(360, has_touch=True), ana)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{server.url}/make?version={version.id}")
    page.get_by_role("tab", name="Pieces").tap()
    panel = page.locator(".pc")

    def tap(name):
        panel.get_by_role("button", name=name, exact=True).tap()

    def fill(label, words):
        panel.get_by_label(label, exact=True).fill(words)

    def space(name):
        return panel.get_by_role("button", name=name, exact=True)

    def shown(name):
        look(page, f"pieces-{name}")
        assert panel.evaluate("(panel) => panel.scrollWidth <= panel.clientWidth"), name

    tap("Deck of your own cards")
    fill("Name", SHARK)
    fill("How many", "many")
    fill("Text", "Lose your net. Ouch!")
    panel.get_by_label("blue", exact=True).tap()
    panel.get_by_label("fish", exact=True).tap()
    tap("Add and next")
    see(page, "must be a whole number")
    shown("refused")
    fill("How many", "8")
    expect(panel.locator(".pc-preview")).to_contain_text(SHARK)
    tap("Add and next")
    see(page, f"Added {SHARK}.")
    fill("Name", "Pearl")
    fill("Its value", "3")
    photo = io.BytesIO()
    Image.radial_gradient("L").save(photo, "PNG")
    panel.get_by_label("Choose a photo").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": photo.getvalue()}
    )
    expect(panel.locator(".pc-preview img")).to_have_js_property("naturalWidth", 256)
    panel.locator("h3:visible").scroll_into_view_if_needed()
    shown("card")
    tap("Add")

    tap("Paste cards")
    panel.locator("textarea").fill(
        "Card\tQty\tValue\tColour\tIcon\nCoin\t20\t1\tYellow\tcoin\nChest\t11\t5\tbrown\tchest"
    )
    see(page, "31 cards in 2 rows.")
    shown("paste")
    tap("Add to the deck")
    expect(panel.get_by_role("heading", name="The deck")).to_contain_text("40 cards")
    shown("deck")

    tap("Pawns")
    tap("Add")
    tap("Track")
    tap("Add")
    tap("New kind of space")
    fill("Name", "trap")
    panel.get_by_label("skull", exact=True).tap()
    tap("Save")
    space("Space 8").scroll_into_view_if_needed()
    start, end = (space(name).bounding_box() for name in ("Space 2", "Space 5"))
    touch = page.context.new_cdp_session(page)
    for kind, box in (("touchStart", start), ("touchMove", end), ("touchEnd", None)):
        points = [{"x": box["x"] + 20, "y": box["y"] + 20}] if box else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    space("Space 5: trap").focus()
    for key in ("ArrowDown", "Space"):
        page.keyboard.press(key)
    panel.get_by_label("Start: pawn", exact=True).tap()
    space("Space 1").tap()
    expect(space("Space 1: Start: pawn")).to_be_visible()
    shown("track")
    tap("Done")

    tap("Rename gold")
    fill("New name", "Coins")
    tap("Rename everywhere")
    see(page, "“Coin” is already a name")
    fill("New name", "rubies")
    tap("Rename everywhere")
    see(page, "still say “gold”, in “Bring up gold”")
    shown("list")
    page.get_by_role("tab", name="Text").tap()
    text = page.get_by_label("The rulebook as text").input_value()
    for line in (
        "Each player has 0 rubies.  # keep this",
        "Gain 1 ruby.",
        'Spaces 2 to 5 and 11 are "trap" spaces.',
        "Each player has a pawn on space 1.",
    ):
        assert line in text

    journal.add_patch(server.store, ana, version.id, {}, "It has pieces now.", text=text)
    page.goto(f"{server.url}/journal?journal={version.journal_id}&part=rules")
    see(page, "Print and play")
    look(page, "pieces-journal")  # Until the page is whole, the button can still move.
    page.get_by_role("button", name="Print and play").tap()
    look(page, "pieces-print")
    printed = pdf_text(download(page, page.get_by_role("link", name="A4")))
    assert printed.count("Lose your net. Ouch!") == 8 and "40 cards for the deck" in printed
