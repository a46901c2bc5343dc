"""What lies behind the editor, on a real server. A plain text box stands in for the editor's page."""

import json

from playwright.sync_api import expect

from playtest_engine.language.files import template_ref
from playtest_lab.classroom import journal, tables
from playtest_lab.web.editor.connection import sync_config
from tests.browser.loop_steps import COMPILING_MS, press, see
from tests.classroom.experiments.test_draft_checks import RUNS_OUT

PIG = template_ref("pig").source
PAGE = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="/lab/editor/client/margin.css"><script type="module">
import { conflictsPanel } from "/lab/editor/client/conflicts.js";
import { marginSummary } from "/lab/editor/client/margin.js";
import { connect } from "/lab/editor/client/sync.js";
import { tryItPanel } from "/lab/editor/client/try_it.js";
const host = (window.host = connect(CONFIG));
const [box, state] = ["textarea", "output"].map((tag) => document.createElement(tag));
const draw = () => ([box.value, state.value] = [host.text(), host.state()]);
box.oninput = () => host.apply(box.value);
host.subscribe(draw);
draw();
document.body.append(box, state, conflictsPanel(host), marginSummary(host), tryItPanel(host));
</script>"""


def open_draft(server, page, actor, version_id):
    def serve(route):
        config = sync_config(actor, journal.open_rulebook_draft(server.store, actor, version_id))
        route.fulfill(body=PAGE.replace("CONFIG", json.dumps(config)), content_type="text/html")

    page.route("**/draft", serve)
    server.sign_in(page, actor).goto(f"{server.url}/draft")
    expect(page.locator("textarea")).to_be_visible()
    return page


def change(page, old, new):
    box = page.locator("textarea")
    assert old in box.input_value()
    box.fill(box.input_value().replace(old, new, 1))


def all_show(pages, text):
    for page in pages:
        expect(page.locator("textarea")).to_have_value(text)
        expect(page.locator("output")).to_have_text("saved")


def test_a_draft_outlasts_conflicts_lost_answers_a_restart_and_a_teammates_patch(server, new_page):
    room, v1 = server.room, journal.start_game(server.store, server.room.ana, PIG).id
    both = ana, ben = [open_draft(server, new_page(), actor, v1) for actor in (room.ana, room.ben)]
    change(ana, "is 100", "is 50")
    all_show(both, text := PIG.replace("is 100", "is 50"))

    ben.context.set_offline(True)
    change(ben, "shows 1", "shows 2")
    expect(ben.locator("output")).to_have_text("offline")
    change(ben, "Game: Pig", "Game: Hog")
    change(ana, "shows 1", "shows 3")
    expect(ana.locator("output")).to_have_text("saved")
    ben.context.set_offline(False)
    see(ana, "Two people changed the same sentence.")
    ana.locator(".conflict-wording", has_text="shows 2").get_by_role("button").click()
    all_show(both, text := text.replace("shows 1", "shows 2").replace("Game: Pig", "Game: Hog"))

    # The server has the edit, its answer is lost, and a teammate takes the edit back.
    ben.route("**/edit", lambda route: (route.fetch(), route.abort()))
    change(ben, "Game: Hog", "Game: Sow")
    expect(ana.locator("textarea")).to_have_value(text.replace("Game: Hog", "Game: Sow"))
    change(ana, "Game: Sow", "Game: Hog")
    expect(ana.locator("output")).to_have_text("saved")
    ben.unroute_all(behavior="wait")
    all_show(both, text)

    server.kill()
    change(ben, "is 50", "is 40")
    expect(ben.locator("output")).to_have_text("offline")
    ben.goto("about:blank")
    server.start()
    v2 = journal.add_patch(server.store, room.ana, v1, {}, "Shorter games.", text=text).version
    journal.discard_rulebook_draft(server.store, room.ana, v1, v2.id, text)
    ben.unroute_all()
    open_draft(server, ben, room.ben, v2.id)
    ana.evaluate("dispatchEvent(new Event('online'))")
    all_show(both, text.replace("is 50", "is 40"))
    assert ana.evaluate("host.moved().version") == v2.id
    assert ben.evaluate("localStorage.length") == 0


def test_edits_that_several_closed_tabs_left_are_sent_in_the_order_in_which_they_were_made(server, new_page):
    ana = server.room.ana
    version_id = journal.start_game(server.store, ana, PIG).id
    page = new_page()
    page.route("**/edit", lambda route: route.abort())
    open_draft(server, page, ana, version_id)
    for target in range(100, 106):
        change(page, f"is {target}", f"is {target + 1}")
        page.reload()
    page.unroute("**/edit")
    all_show([page], PIG.replace("is 100", "is 106"))


def test_the_margin_shows_a_gap_and_try_it_plays_the_unsaved_rules(server, new_page):
    cy, tic_tac_toe = server.room.cy, template_ref("tic-tac-toe").source
    version = journal.start_game(server.store, cy, tic_tac_toe)
    page = open_draft(server, new_page(360, has_touch=True), cy, version.id)
    see(page, "They found no gaps.", timeout=COMPILING_MS)
    table = page.locator(".try-board")
    page.get_by_label("Who plays").select_option("mine")
    expect(page.get_by_label("Whose cards to show")).to_have_value("0")
    table.get_by_role("button", name="Row 1, column 1").tap()
    expect(page.get_by_label("Whose cards to show")).to_have_value("1")

    page.locator("textarea").fill(RUNS_OUT)
    see(page, "They found 1 gap in the rules.")
    see(page, "Bots played without 1 rule in words.")
    expect(page.get_by_role("row", name="Length in turns")).to_contain_text("higher")
    press(page, "Watch it happen")
    expect(page.locator("dialog .stage-log")).to_contain_text("do not say what happens")
    press(page, "Close")

    expect(table.locator(".stage")).to_have_attribute("data-move", "1")
    press(page, "Restart with the new rules")
    expect(table.locator(".stage")).to_have_attribute("data-move", "0")
    change(page, "Draw 10 cards.", "Fly away.")
    see(page, "Bots will play when the rulebook has no errors.")
    table.scroll_into_view_if_needed()
    see(page, "These rules cannot be played yet.")
    assert not tables.recorded_games(server.store, cy, version.id) and not tables.my_tables(server.store, cy)
