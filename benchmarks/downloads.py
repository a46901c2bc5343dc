"""What one phone downloads to open Home and play a game, counted by real Chromium."""

import shutil
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

PHONE: Any = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}


def measure_visits(url: str) -> dict[str, float | None]:
    """Megabytes, or None without Chromium."""
    first = second = None
    if chromium := shutil.which("chromium") or shutil.which("google-chrome"):
        with sync_playwright() as playwright:
            first, second = visits(playwright.chromium.launch(executable_path=chromium), url)
    return {"first_visit_mb": first, "second_visit_mb": second}


def visits(browser: Browser, url: str) -> tuple[float, float]:
    with browser.new_context(**PHONE) as phone:
        phone.set_default_timeout(120_000)
        return _visit(phone.new_page(), url), _visit(phone.new_page(), url)


def _visit(page: Page, url: str) -> float:
    """Files count as sent, with their headers. Socket messages count at their full size."""
    sizes: list[float] = []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))
    page.goto(url)
    page.get_by_role("button", name="Play 7 UP 7 DOWN").click()
    page.locator('.stage-status[data-mood="yours"]').wait_for()
    page.evaluate("document.fonts.ready.then(() => {})")
    page.close()
    return round(sum(sizes) / 1e6, 3)
