"""From Home on a phone to a tested house rule, counting the taps that the page receives."""

from playwright.sync_api import expect

from tests.browser.editor_steps import ready
from tests.browser.loop_steps import COMPILING_MS, look, see, settle

MOST_TAPS = 12


def test_a_house_rule_is_added_and_tested_in_twelve_taps(server, new_page):
    page, taps = new_page(360, has_touch=True, is_mobile=True), []
    page.set_viewport_size({"width": 360, "height": 640})
    page.expose_function("countTap", lambda: taps.append(page.url))
    page.add_init_script("addEventListener('touchstart', () => countTap(), true)")

    def tap(control):
        settle(page)
        control.first.tap()

    page.goto(server.url)
    game = page.locator(".st-key-home-games > div").filter(has_text="7 UP 7 DOWN")
    tap(game.get_by_role("link", name="Change a rule"))
    ready(page)
    look(page, "house-rule-1-patch")
    words = page.get_by_role("textbox", name="Add a rule in your own words")
    tap(words)
    expect(words).to_be_focused()
    words.fill("When someone plays a queen, the next player draws 2 cards")
    offer = page.locator(".ed-results .ed-sentence").first
    sentence = offer.inner_text().rstrip(".")
    look(page, "house-rule-2-offers")
    assert "queen" in sentence.lower() and "next player draws" in sentence
    tap(offer)
    expect(page.locator("ins", has_text=sentence)).to_be_visible()
    look(page, "house-rule-3-added")
    onward = page.get_by_role("link", name="Next: read and predict")
    expect(onward).to_be_in_viewport()
    tap(onward)
    expect(page.locator("ins", has_text=sentence)).to_be_in_viewport()
    look(page, "house-rule-3-read")
    tap(page.get_by_text("Longer", exact=True))
    tap(page.get_by_text("1 round", exact=True))
    tap(page.locator("[data-draft-tracked]").and_(page.get_by_label("Your prediction, and why")))
    page.keyboard.insert_text("More cards to get rid of.")
    look(page, "house-rule-4-prediction")
    tap(page.get_by_role("button", name="Save and test"))
    see(page, "You predicted about 1 round longer.", timeout=COMPILING_MS)
    look(page, "house-rule-5-result")
    print(f"{len(taps)} taps")
    assert 0 < len(taps) <= MOST_TAPS
