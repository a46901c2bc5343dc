"""A long replay loads in parts."""

from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

from playtest_lab.classroom import experiments
from tests.browser.table_pages import button, wait_for_board
from tests.table_window import long_simulated_game


def test_a_long_replay_loads_what_is_looked_at_outlasts_lost_wifi_and_branches(server, new_page):
    ana = server.room.ana
    game = long_simulated_game(server.store, ana)
    experiments.shut_down()
    page, fetched = server.sign_in(new_page(width=375), ana), []
    page.on("request", lambda request: "/lab/replays/" in request.url and fetched.append(request.url))
    page.goto(f"{server.url}/replay?{urlencode(game)}&move=3")
    stage, count = page.locator(".stage"), page.locator(".replay-count")
    expect(stage).to_have_attribute("data-move", "3")
    assert len(fetched) == 1
    last = int(count.inner_text().split()[-1])

    page.route("**/lab/replays/**", lambda route: route.abort())
    button(page, "Last move").click()
    expect(count).to_contain_text("Loading")
    expect(page.get_by_text("has not arrived yet")).to_be_visible()
    page.unroute("**/lab/replays/**")
    expect(stage).to_have_attribute("data-move", str(last))

    page.get_by_label("Seen as").select_option("2")
    button(page, "Previous move").click()
    expect(stage).to_have_attribute("data-move", str(last - 1))
    assert parse_qs(urlsplit(fetched[-1]).query) == {"viewer": ["2"]}
    page.get_by_label("Move", exact=True).fill(str(last - 40))
    button(page, "What if?").click()
    wait_for_board(page)
    assert int(stage.get_attribute("data-move")) >= last - 40
