"""Shad's board, by keys, mouse and touch."""

from playwright.sync_api import expect

from playtest_engine.games.shad.definition import GAME
from playtest_engine.games.shad.pieces import CUT, DROP, KINDS, column_of, row_of
from playtest_engine.local_table import LocalTable
from tests.browser.board_harness import assert_accessible, move_by, serve_board, settle, tab_to
from tests.engine.games.shad.boards import EXAMPLE, position

BINGO = position("b c . . . g/a a a a P h/a a a a c d/a a a a d c/a a a a X b", "R----Y", R=16)


def table_at(text):
    return LocalTable(GAME, GAME.settings(), seed=1, position=text)


def shown_rows(page, width=6):
    pieces = page.locator(".shad-cell .shad-piece").evaluate_all(
        "(all) => all.map((each) => each.dataset.piece)"
    )
    return [" ".join(pieces[at : at + width]) for at in range(0, len(pieces), width)]


def corner(page, x, y):
    """Where the four pieces meet whose top left one is in column x and row y, counting from 1."""
    cell = page.locator(".shad-cell").first.bounding_box()
    return cell["x"] + x * cell["width"], cell["y"] + y * cell["height"]


def last_move(table):
    return next(
        each["label"] for each in table.frames[-2]["actions"] if [each["id"]] == table.steps[-1]["move"]
    )


def test_a_whole_game_by_keyboard(new_page):
    options = {
        "width": 6,
        "height": 6,
        "primary_order": 4,
        "secondary_order": 2,
        "scissors_percent": 0,
        "pin_percent": 0,
    }
    table, page = LocalTable(GAME, GAME.settings(options=options), seed=2), new_page(reduced_motion="reduce")
    with serve_board(table) as url:
        page.goto(url)
        settle(page)
        assert_accessible(page)
        tab_to(page, ".shad-field")
        x = y = 2
        while not table.frames[-1]["outcome"]:
            (action,) = table.recorder.match.bot_move(0, GAME.bot("greedy"))
            block, kind = divmod(action, KINDS)
            assert kind < CUT
            if action != DROP:
                right, down = column_of(block) - x, 4 - row_of(block) - y
                for key, count in {"Right": right, "Left": -right, "Down": down, "Up": -down}.items():
                    for _ in range(count):
                        page.keyboard.press(f"Arrow{key}")
                x, y = x + right, y + down
            move_by(page, table, lambda key="d" if action == DROP else "xz"[kind]: page.keyboard.press(key))
            assert table.steps[-1]["move"] == [action]
            assert shown_rows(page) == table.frames[-1]["view"]["rows"]
        view = table.frames[-1]["view"]
        expect(page.locator(".shad-over")).to_contain_text(f"Every order filled!{view['score']} points")
        scores = page.locator(".shad-past summary b").all_inner_texts()
        assert sum(int(score.replace("−", "-")) for score in scores) == view["score"]
        assert_accessible(page)

        page.goto(url + f"replay?at={len(table.frames) - 1}")
        settle(page, table.frames[-1]["n"])
        assert page.locator(".shad-past summary b").all_inner_texts() == scores
        expect(page.locator(".shad-button")).to_have_count(0)


def test_rotations_show_before_the_table_answers_and_a_refusal_takes_them_back(new_page):
    table, page, held = table_at(EXAMPLE), new_page(), []
    with serve_board(table) as url:
        page.goto(url)
        settle(page)
        page.route(url, lambda route: held.append(route))
        with page.expect_request(url):
            page.mouse.click(*corner(page, 3, 5))
        page.mouse.click(*corner(page, 5, 5), button="right")
        turned = ["a a a a d b", "a a X d . b"]
        assert (shown_rows(page)[-2:], len(table.frames)) == (turned, 1)
        with page.expect_request(url):
            held.pop().continue_()
        settle(page, 1)
        assert shown_rows(page)[-2:] == turned
        held.pop().fulfill(json={"error": "The table is busy."})
        expect(page.locator(".stage-notice")).to_have_text("The table is busy.")
        assert shown_rows(page) == table.frames[-1]["view"]["rows"]


def test_tools_a_call_and_a_hint_by_touch_on_a_phone(new_page):
    table, page = table_at(BINGO), new_page(375, dark=True, has_touch=True)
    with serve_board(table) as url:
        page.goto(url)
        settle(page)
        expect(page.locator(".shad-next")).to_contain_text("16 red Bingo48 × 3.5")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert_accessible(page)

        page.touchscreen.tap(*corner(page, 1, 1))
        move_by(page, table, lambda: page.touchscreen.tap(*corner(page, 1, 1)))
        assert (last_move(table), len(table.frames)) == ("Rotate A1 right", 2)

        page.get_by_role("button", name="Pin").tap()
        page.touchscreen.tap(*corner(page, 5, 3.5))
        expect(page.locator(".shad-going")).to_have_count(2)
        move_by(page, table, page.get_by_role("button", name="Pin here").tap)
        assert last_move(table) == "Pin E4 to F4 in E3"

        page.get_by_role("button", name="Cut").tap()
        page.touchscreen.tap(*corner(page, 5, 5))
        move_by(page, table, page.get_by_role("button", name="Cut here").tap)
        assert last_move(table) == "Cut E5"

        # The call is on show for a moment only, so it is noted as it appears.
        page.locator(".shad-calls").evaluate(
            "(calls) => new MutationObserver(() => (window.called ||= calls.textContent))"
            ".observe(calls, { childList: true })"
        )
        call = table.frames[-1]["view"]["drop"]["groups"][0]["call"]
        move_by(page, table, page.get_by_role("button", name="Drop").tap)
        assert call and page.evaluate("called").startswith(call)
        assert shown_rows(page) == table.frames[-1]["view"]["rows"]

        page.get_by_role("button", name="Hint").tap()
        expect(page.locator(".shad-cue")).to_contain_text("Hint: ", timeout=30_000)
        move_by(page, table, page.get_by_role("button", name="Do it").tap)
        assert len(table.frames) == 6


def test_tools_by_keyboard_and_positions_as_text(new_page):
    table, page = table_at(BINGO), new_page(reduced_motion="reduce")
    with serve_board(table) as url:
        page.goto(url)
        settle(page)
        page.get_by_text("Copy or load a position").click()
        text = page.get_by_label("Position", exact=True)
        expect(text).to_have_value(BINGO)
        text.fill(EXAMPLE.replace("X", "<b>"))
        page.get_by_role("button", name="Load and play").click()
        expect(page.locator(".shad-more [role=status]")).to_contain_text("Line 6: '<b>' is not a piece")
        text.fill(EXAMPLE)
        page.get_by_role("button", name="Load and play").click()
        expect(page.locator(".shad-title")).to_have_text("Next drop+25")
        assert_accessible(page)

        page.locator(".shad-field").focus()
        for key in ("c", "Escape", "c", "ArrowRight"):
            page.keyboard.press(key)
        move_by(page, table, lambda: page.keyboard.press("Enter"))
        assert last_move(table) == "Cut D5"
        expect(text).to_have_value(table.frames[-1]["position"])
