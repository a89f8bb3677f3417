"""`courtroom serve` on a free loopback port, with its own store, and Chromium to drive it.

with dashboard(tmp_path / "home") as server, chromium() as browser:
    page = new_page(browser)
    page.goto(server.address("Verdict", hearing=hearing_id))

Under tests/ui/, the fixtures `server` and `page` do this. `server.store` is the store that the pages read.
The benchmark and the screenshots use this file too, so it has annotations.
"""

import os
import re
import shutil
import socket
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from courtroom.store import Store
from tests.support.command import COMMAND
from tests.support.waiting import PATIENCE, wait_until

_LIST_MILLISECONDS = 8000


@dataclass
class Dashboard:
    home: Path
    port: int
    process: subprocess.Popen[bytes]

    @cached_property
    def store(self) -> Store:
        return Store(self.home / "courtroom.sqlite")

    @property
    def log(self) -> str:
        return (self.home / "server.log").read_text(encoding="utf-8")

    def address(self, page: str = "", **parameters: str) -> str:
        query = f"?{urlencode(parameters)}" if parameters else ""
        return f"http://127.0.0.1:{self.port}/{page.replace(' ', '_')}{query}"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def dashboard(
    home: Path,
    environment: Mapping[str, str] | None = None,
    *,
    port: int | None = None,
    cwd: Path | None = None,
    command: Sequence[str] = (*COMMAND, "serve", "--port"),
) -> Iterator[Dashboard]:
    """The port is added to `command`. The rule bench is the default, so that no model server is looked for."""
    home.mkdir(parents=True, exist_ok=True)
    port = port or free_port()
    own = {"COURTROOM_HOME": str(home), "JUDGE_PROVIDER": "rules", "STREAMLIT_SERVER_HEADLESS": "true"}
    with (home / "server.log").open("w") as log:
        variables = {**os.environ, **own, **(environment or {})}
        process = subprocess.Popen([*command, str(port)], env=variables, cwd=cwd, stdout=log, stderr=log)
    server = Dashboard(home, port, process)
    try:
        wait_until(lambda: process.poll() is not None or "URL: " in server.log)
        assert process.poll() is None, server.log
        yield server
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE)
        finally:
            process.kill()


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


def new_page(browser: Browser, theme: Literal["light", "dark"] = "light", height: int = 900) -> Page:
    """A tab 1280 pixels wide, which can reach only loopback."""
    context = browser.new_context(viewport={"width": 1280, "height": height}, color_scheme=theme, timezone_id="UTC")
    context.set_default_timeout(PATIENCE * 1000)
    context.route(lambda url: not is_local(url), lambda route: route.abort())
    return context.new_page()


def act_between_runs(page: Page) -> None:
    """Hold every action and expectation while the script runs: until it ends, old elements stand beside their heirs."""
    page.add_locator_handler(page.locator("[data-test-script-state=running]"), lambda: None)


def requests_of(page: Page) -> list[str]:
    """A list that gains each address that the page asks for from now on."""
    addresses: list[str] = []
    page.on("request", lambda request: addresses.append(request.url))
    return addresses


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in (None, "127.0.0.1", "localhost")


def settled(page: Page) -> None:
    """Wait until the page's script has run to its end, and what it drew is loaded."""
    expect(page.locator(".court").first).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.locator("[data-testid=stSkeleton]:visible, [data-stale=true]:visible")).to_have_count(0)


def open_page(page: Page, title: str) -> None:
    """Go there by the sidebar."""
    page.get_by_test_id("stSidebar").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", level=1).first).to_contain_text(title)
    settled(page)


def press(within: Page | Locator, button: str) -> None:
    within.get_by_role("button", name=button).first.click()


def finish_double_click(button: Locator) -> None:
    """Its second half alone, as when the page was drawn again after the first."""
    button.first.hover()
    button.page.mouse.down(click_count=2)
    button.page.mouse.up(click_count=2)


def choose(page: Page, label: str | re.Pattern[str], option: str, typed: bool = False) -> None:
    """A list closes when the page scrolls or is drawn again, so it is opened until the option has been clicked."""
    field = page.get_by_role("combobox", name=label)

    def chosen() -> bool:
        field.scroll_into_view_if_needed()
        if typed:
            field.clear()
            field.fill(option)
        elif field.get_attribute("aria-expanded") != "true":
            field.click()
        wanted = page.get_by_role("option", name=option).first
        with suppress(PlaywrightTimeout):
            wanted.wait_for(timeout=_LIST_MILLISECONDS)
            wanted.click(timeout=_LIST_MILLISECONDS)
            return True
        return False

    wait_until(chosen)


def upload(page: Page, label: str, path: Path) -> None:
    field = page.get_by_test_id("stFileUploader").filter(has_text=label).first
    field.locator("input[type=file]").set_input_files(path)
    expect(field.get_by_role("button", name=f"Remove {path.name}")).to_be_visible()
    settled(page)


def heatmap_cells(page: Page) -> Locator:
    """The cells that hold any text, row by row."""
    return page.locator(".js-plotly-plot .textpoint text")


def hover_over(mark: Locator) -> Locator:
    """The label that Plotly shows for a mark. It draws a chart more than once, and a redraw forgets the pointer."""
    label = mark.page.locator(".hoverlayer .hovertext")

    def shown() -> bool:
        mark.page.mouse.move(0, 0)
        mark.hover(force=True)
        return label.is_visible()

    expect(mark).to_be_visible()
    wait_until(shown)
    return label


def click_cell(page: Page, position: int) -> None:
    heatmap_cells(page).nth(position).click(force=True)


def downloaded(page: Page, button: str) -> str:
    with page.expect_download() as download:
        press(page, button)
    return Path(download.value.path()).read_text(encoding="utf-8")
