"""Reviewing a stored class in Chromium: the time from a click until the page has been drawn."""

from pathlib import Path
from statistics import median

from playwright.sync_api import Locator, Page, expect

from tests.support.browser import chromium, dashboard, new_page, settled

_MOVES = 5
# Timed inside the page, since Playwright's own waits look only every so often.
_START_WATCH = """() => {
    const app = document.querySelector('[data-testid=stApp]');
    let began;
    window.clickSeconds = null;
    addEventListener('pointerup', () => began = performance.now(), {capture: true, once: true});
    const watch = new MutationObserver(() => {
        if (!began || app.dataset.testScriptState !== 'notRunning') return;
        watch.disconnect();
        requestAnimationFrame(() => window.clickSeconds = (performance.now() - began) / 1000);
    });
    watch.observe(app, {attributeFilter: ['data-test-script-state']});
}"""


def click_seconds(home: Path) -> dict[str, float]:
    with dashboard(home) as server, chromium() as browser:
        page = new_page(browser)
        page.goto(server.address("Docket", tab="Review"))
        times = {
            "Review, skip to the next": median(_press(page, "Skip") for _ in range(_MOVES)),
            "Review, accept and go to the next": median(_press(page, ", and next") for _ in range(_MOVES)),
        }
        _press(page, "0 pt")
        page.get_by_label("Reason").fill("It does not run.")
        times["Review, a score and the offer of its group"] = _press(page, "Set the score")
        expect(page.locator(".st-key-card_alike")).to_be_visible()
        if page.get_by_text("Show them").count():
            times["Review, show the group"] = _click(page, page.get_by_text("Show them"))
        times["Review, score the group"] = _press(page, "Give them")
        if "Traceback" in server.log:  # A page that fails is quick, and must not pass for speed.
            raise RuntimeError(server.log)
    return times


def _press(page: Page, button: str) -> float:
    return _click(page, page.get_by_role("button", name=button).first)


def _click(page: Page, target: Locator) -> float:
    settled(page)
    page.evaluate(_START_WATCH)
    target.click()
    seconds = float(page.wait_for_function("window.clickSeconds", polling=100).json_value())
    settled(page)
    return seconds
