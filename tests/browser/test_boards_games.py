"""What each game's board adds: its own controls, and what it must not give away."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from playtest_engine.games.color_collector.state import ASK, GIVE, PARTNER, TAKE
from tests.browser.board_harness import assert_accessible, finish, local_table, move_by, serve_board, settle


@pytest.fixture
def show(new_page):
    with ExitStack() as servers:

        def open_board(table, path="", motion="reduce"):
            page = new_page(reduced_motion=motion)
            page.goto(servers.enter_context(serve_board(table)) + path)
            page.wait_for_selector(".stage[data-move]")
            return page

        yield open_board


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def last_move(table):
    return next(step["move"] for step in reversed(table.steps) if step["seat"] == table.seat)


def collector_at(phase, suits=lambda view: True, **options):
    """The first seeded game in which the person has a move in `phase`, stopped there."""

    def reached(frame):
        return frame["view"]["phase"] == phase and suits(frame["view"])

    tables = (
        local_table("color-collector", seed, setup="dealt", max_turns=15, **options) for seed in range(50)
    )
    return next(table for table in tables if reached(finish(table, reached).frames[-1]))


def test_seven_up_explains_a_card_that_does_not_fit_and_recaps_the_round(show):
    table = local_table("seven-up")
    view = table.frames[-1]["view"]
    misfit = next(card for card in view["players"][0]["hand"] if card["value"] % 2 != view["die"] % 2)
    page = show(table, motion="no-preference")
    page.locator(f'.held[data-key="{misfit["name"]}-1"]').click(force=True)
    expect(page.get_by_role("alert")).to_contain_text(f"{misfit['name']} is worth {misfit['value']}")
    assert table.frames[-1]["turn"] == 0
    assert page.locator(".seat .card[aria-label]").count() == 0
    while table.frames[-1]["length"] == 1:
        move_by(page, table, page.locator("[data-first]").click)
    expect(page.locator(".recap-part").first).to_contain_text("Highest")
    expect(page.locator(".recap")).to_contain_text("Lowest: drew 1")


def test_hidden_hand_sizes_look_alike_whatever_is_held(show):
    table = local_table("five-in-hand", seat=2, hand_sizes="hidden", bots=["hoarder"])
    assert [player["cards"] for player in table.recorder.match.view(-2)["players"]] == [1, 1, 1, 0]
    racks = show(table).locator(".rack").evaluate_all("(all) => all.map((rack) => rack.innerHTML)")
    assert racks == ["?"] * 3


def test_shown_hands_grow(show):
    table = local_table("five-in-hand", bots=["hoarder"])
    page = show(table, motion="no-preference")
    expect(page.locator(".rack .card")).to_have_count(0)
    move_by(page, table, button(page, "Skip").click)
    expect(page.locator(".rack .card")).to_have_count(3)
    expect(page.locator(".held")).to_have_count(2)


def test_grab_for_me_finishes_the_scramble_and_the_goal_can_be_covered(show):
    table = local_table("color-collector", bots=["open"])
    page = show(table)
    move_by(page, table, page.get_by_role("button", name="Grab blue").click)
    assert last_move(table) == [ASK + 4]
    button(page, "Grab for me").click()
    expect(page.locator(".my-loops .loop")).to_have_count(7)
    settle(page)
    assert table.frames[-1]["turn"] == 7
    view = table.frames[-1]["view"]
    goal = view["colors"][view["players"][0]["goal"]]
    expect(page.locator(".my-goal")).to_contain_text(f"of 5 {goal}")
    page.locator(".goal").click()
    expect(page.locator(".my-goal")).not_to_contain_text(goal)


def test_an_offer_is_built_by_tapping_and_sent_as_one_move(show):
    table = collector_at("partner")
    page = show(table)
    move_by(page, table, page.get_by_role("button", name="Trade with Bot 3").click)
    assert last_move(table) == [PARTNER + 2]
    view = table.frames[-1]["view"]
    names = view["colors"]
    first, second, *_ = (color for color, held in enumerate(view["players"][0]["hand"]) if held)
    wanted = next(color for color in range(7) if color not in (first, second))
    button(page, f"Give {names[first]}").click()
    button(page, f"Ask for {names[first]}").click(force=True)
    expect(page.get_by_role("alert")).to_have_text(f"You cannot both give and ask for {names[first]}.")
    button(page, f"Give {names[second]}").click()
    for _ in range(3):
        button(page, f"Ask for {names[wanted]}").click()
    expect(button(page, "Send offer")).to_be_disabled()
    button(page, f"Take back {names[wanted]}").click()
    assert_accessible(page)
    move_by(page, table, button(page, "Send offer").click)
    assert last_move(table) == [GIVE + first, GIVE + second, ASK + wanted, ASK + wanted]
    expect(page.locator(".history").get_by_role("img", name=f"2 {names[wanted]}").first).to_be_attached()


@pytest.mark.parametrize("switch", [False, True])
def test_a_handover_takes_one_tap_and_a_switch_one_more(show, switch):
    table = collector_at("handover", lambda view: sum(view["players"][0]["owes"]) == 1)
    view = table.frames[-1]["view"]
    me = view["players"][0]
    given = me["owes"].index(1)
    page = show(table)
    if switch:
        given = next(color for color, held in enumerate(me["hand"]) if held and color != given)
        button(page, f"Give {view['colors'][given]}").click()
    move_by(page, table, page.get_by_role("button", name="Hand over").click)
    assert last_move(table) == [GIVE + given]


def test_a_switch_is_drawn_exactly_like_an_honest_handover(show):
    table = collector_at("inspect")
    view = table.frames[-1]["view"]
    partner = view["players"][view["partner"] or view["active"]]
    agreed, shapes = partner["owes"], []
    for put_forward in (agreed, agreed[1:] + agreed[:1]):
        partner["giving"] = put_forward
        page = show(table)
        shown = page.locator(".compared .handful").evaluate_all("(all) => all.map((each) => each.ariaLabel)")
        assert (shown[0] == shown[1]) == (put_forward == agreed)
        outline = "(all) => all.map((each) => [each.localName, each.className, each.innerText])"
        shapes.append(page.locator(".mat :not(svg, svg *)").evaluate_all(outline))
    assert shapes[0] == shapes[1]
    assert_accessible(page)
    move_by(page, table, button(page, "Take the loops").click)
    assert last_move(table) == [TAKE]
