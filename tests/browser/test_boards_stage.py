"""The stage and the replay, which all games share."""

import pytest
from playwright.sync_api import expect

from playtest_engine.errors import IllegalMove
from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_engine.recording import frames
from tests.browser.board_harness import finish, focused, local_table, move_by, serve_board, settle, tab_to

WORDINGS = {
    "{seat:0} plays 4♣.": "You play 4♣.",
    "{seat:0} has the lead, so {seat:1} passes.": "You have the lead, so Ben passes.",
    "{seat:1} passes, so {seat:0} passes.": "Ben passes, so you pass.",
    "{seat:0}'s card beat {seat:1}'s.": "Your card beat Ben's.",
    "{seat:1} gave {seat:0} loops.": "Ben gave you loops.",
    "{seat:0} was stuck. {seat:0} tries again.": "You were stuck. You try again.",
    "{seat:2} won.": "$& {seat:0} won.",
}


@pytest.fixture
def table():
    return local_table("seven-up", hand_size=4)


@pytest.fixture
def page(new_page, table):
    with serve_board(table) as url:
        page = new_page(reduced_motion="reduce", base_url=url)
        page.goto("/")
        settle(page)
        yield page


def test_the_viewer_is_called_you(page):
    worded = page.evaluate(
        """async (texts) => {
            const { withNames } = await import("/boards/words.js");
            return texts.map((text) => withNames(text, ["Ana", "Ben", "$& {seat:0}"], 0));
        }""",
        list(WORDINGS),
    )
    assert worded == list(WORDINGS.values())


def test_a_double_tap_makes_one_move(page, table):
    twice = "(card) => { card.click(); card.click(); }"
    move_by(page, table, lambda: page.locator("[data-first]").evaluate(twice))
    assert table.frames[-1]["turn"] == 1
    expect(page.get_by_role("alert", include_hidden=True)).to_be_empty()


def test_a_refused_move_is_explained_and_can_be_made_again(page, table, monkeypatch):
    def refuse(_move):
        raise IllegalMove("Not <b>now</b>.")

    with monkeypatch.context() as patch:
        patch.setattr(table, "play", refuse)
        page.locator("[data-first]").click()
        expect(page.get_by_role("alert")).to_have_text("Not <b>now</b>.")
    move_by(page, table, page.locator("[data-first]").click)
    assert table.frames[-1]["turn"] == 1


def test_keys_move_between_cards_and_stay_inside_the_stage(page, table):
    assert len(table.frames[-1]["actions"]) > 1
    tab_to(page, "[data-first]")
    page.evaluate("window.heard = []; addEventListener('keydown', (event) => heard.push(event.key))")
    page.keyboard.press("r")
    page.keyboard.press("ArrowRight")
    assert focused(page, '.held[aria-disabled="false"]:not([data-first])')
    assert page.evaluate("heard") == []


def test_a_move_does_not_take_focus_from_elsewhere(page, table):
    page.get_by_role("button", name="New game").focus()
    move_by(page, table, lambda: page.locator("[data-first]").dispatch_event("click"))
    assert focused(page, ".stage-toolbar button")


def test_the_browser_rebuilds_the_same_frames_as_the_engine(page, table):
    steps = finish(table).replay()["steps"]
    for viewer in (0, PUBLIC, EVERYTHING):
        rebuilt = page.evaluate(
            "async ([steps, viewer]) => (await import('/boards/replay.js')).framesOf(steps, viewer)",
            [steps, viewer],
        )
        assert rebuilt == frames(table.steps, viewer)


def test_a_replay_steps_scrubs_and_plays(page, table):
    last = len(finish(table).steps) - 1
    page.goto("/replay?at=3")
    settle(page, 3)
    page.get_by_label("Previous move").click()
    settle(page, 2)
    assert page.locator(".open-hand").count() == 4
    page.get_by_label("Seen as").select_option(label="A spectator")
    expect(page.locator(".open-hand")).to_have_count(0)
    page.get_by_role("slider").fill(str(last - 2))
    settle(page, last - 2)
    page.get_by_role("button", name="Play", exact=True).click()
    settle(page, last)
    expect(page.get_by_text(f"Move {last} of {last}")).to_be_visible()
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
