"""A roommate with a phone and no account."""

from playwright.sync_api import expect

from playtest_lab.classroom import journal, playtest_links
from playtest_lab.classroom.link_room import OUTSIDE
from tests.browser.loop_steps import photograph, press, see
from tests.browser.table_pages import button, wait_for_board


def test_two_roommates_play_and_answer_until_the_link_is_revoked(server, new_page):
    store, ana = server.store, server.room.ana
    version = journal.version_for(store, ana, "seven-up")
    address = f"{server.url}/lab/try/{playtest_links.share_by_link(store, ana, version.id)}"
    sam, kim = new_page(360), new_page(dark=True)
    sam.goto(address)
    photograph(sam, "link-rules")
    sam.get_by_label("Your first name").fill("Sam")
    sam.get_by_text("Play with friends").click()
    sam.get_by_label("On which devices?").select_option("many")
    photograph(sam, "link-play")
    press(sam, "Open a table")
    see(sam, "Waiting for 1 more player")
    photograph(sam, "link-waiting")
    kim.goto(sam.locator(".address").inner_text())
    press(kim, "Take a seat")
    for page in (kim, sam):
        wait_for_board(page)
    expect(sam.locator(".address")).to_have_count(0)
    photograph(sam, "link-board")
    photograph(kim, "link-board-wide")

    press(sam, "Log a bug")
    sam.get_by_label("What happened?").fill("Who starts?")
    press(sam, "Save the bug")
    see(sam, "sent to the game’s designers")
    press(sam, "Stop the game")
    press(sam, "Stop as unfinished")
    sam.get_by_role("group", name="I would like to play this again.").get_by_label("4").check()
    sam.get_by_label("The worst moment").fill("Waiting.")
    sam.reload()
    expect(sam.get_by_label("The worst moment")).to_have_value("Waiting.")
    press(sam, "Rate this game")
    photograph(sam, "link-survey")
    press(sam, "Send answers")
    see(sam, "The designers have your answers")
    button(sam, "Replay").click()
    see(sam, "Step to any move")
    photograph(sam, "link-replay")

    shown = journal.snapshot(store, ana, version.journal_id)
    [bug], [survey], [playtest] = shown.bugs, shown.surveys, shown.playtests
    assert (bug.author, bug.from_group, bug.evidence[0].table_id) == ("Sam", OUTSIDE, playtest.table_id)
    assert (survey.ratings, survey.worst, playtest.players) == (
        {"fun": 4},
        "Waiting.",
        ["Sam", "Playtester 2"],
    )
    [link] = playtest_links.list_links(store, ana, version.journal_id)
    playtest_links.revoke_link(store, ana, link.id)
    see(kim, "This playtest link does not work now")
    photograph(kim, "link-revoked")
