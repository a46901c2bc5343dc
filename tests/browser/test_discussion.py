"""The Discussion view on a projector."""

from playwright.sync_api import expect

from playtest_lab.classroom import journal, tables


def test_a_new_bug_appears_and_its_replay_has_names_only_while_they_are_shown(server, new_page):
    store, room = server.store, server.room
    first = journal.version_for(store, room.ana, "seven-up", options={"max_rounds": 3})
    tables.play_out(store, [room.ana, room.ben], first.id, seed=1)
    page = server.sign_in(new_page(), room.instructor)
    page.goto(f"{server.url}/discussion?show=Bugs")
    expect(page.get_by_text("No bugs yet")).to_be_visible()
    journal.log_bug(store, room.ana, first.id, "Ben waited.", kind="pacing")
    page.locator("summary", has_text="Pacing").click()
    expect(page.get_by_text("[name] waited.")).to_be_visible()

    page.get_by_role("button", name="Replay: Group A").click()
    for shown, hidden in (("Player 2", "Ben"), ("Ben", "Player 2"), ("Player 2", "Ben")):
        expect(page.get_by_text(shown).filter(visible=True).first).to_be_visible()
        expect(page.get_by_text(hidden)).to_have_count(0)
        page.get_by_text("Show names").click()
