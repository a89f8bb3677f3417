"""`courtroom serve` on a free loopback port, with its own store, and Chromium to drive it.

with dashboard(tmp_path / "home") as server, chromium() as browser:
    page = new_page(browser)
    page.goto(server.address("Verdict", hearing=hearing_id))

Under tests/ui/, the fixtures `server` and `page` do this. `server.store` is the store that the pages read.
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect, sync_playwright

from courtroom.store import Store

PATIENCE = 90  # Seconds after which a wait has surely failed, even on a busy machine.
_COURTROOM = (sys.executable, "-P", "-c", "import sys; from courtroom.cli import main; sys.exit(main())")


@dataclass
class Dashboard:
    home: Path
    port: int
    process: subprocess.Popen

    @cached_property
    def store(self):
        return Store(self.home / "courtroom.sqlite")

    @property
    def log(self):
        return (self.home / "server.log").read_text(encoding="utf-8")

    def address(self, page="", **parameters):
        query = f"?{urlencode(parameters)}" if parameters else ""
        return f"http://127.0.0.1:{self.port}/{page.replace(' ', '_')}{query}"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def dashboard(home, environment=None, *, port=None, cwd=None, command=(*_COURTROOM, "serve")):
    """The rule bench is the default, so that no model server is looked for unless `environment` names one."""
    home.mkdir(parents=True, exist_ok=True)
    port = port or free_port()
    own = {"COURTROOM_HOME": str(home), "JUDGE_PROVIDER": "rules", "STREAMLIT_SERVER_HEADLESS": "true"}
    with (home / "server.log").open("w") as log:
        process = subprocess.Popen(
            [*command, f"--port={port}"], env=os.environ | own | (environment or {}), cwd=cwd, stdout=log, stderr=log
        )
    server = Dashboard(home, port, process)
    try:
        wait_until(lambda: process.poll() is not None or f":{port}" in server.log)
        assert process.poll() is None, server.log
        yield server
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE)
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.1)


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


def new_page(browser, theme="light", height=900):
    """A tab 1280 pixels wide. It can reach only loopback; `page.requested` lists all that it asked for."""
    context = browser.new_context(viewport={"width": 1280, "height": height}, color_scheme=theme, timezone_id="UTC")
    context.set_default_timeout(PATIENCE * 1000)
    context.route(lambda url: not is_local(url), lambda route: route.abort())
    page = context.new_page()
    page.requested = []
    context.on("request", lambda request: page.requested.append(request.url))
    return page


def is_local(url):
    return urlsplit(url).hostname in (None, "127.0.0.1", "localhost")


def settled(page):
    """Wait until the page's script has run to its end, and what it drew is loaded."""
    expect(page.locator(".court").first).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.locator("[data-testid=stSkeleton]:visible, [data-stale=true]:visible")).to_have_count(0)


def open_page(page, title):
    """Go there by the sidebar."""
    page.get_by_test_id("stSidebar").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", level=1).first).to_contain_text(title)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).first.click()


def upload(page, label, path):
    field = page.get_by_test_id("stFileUploader").filter(has_text=label).first
    with page.expect_response(lambda response: "/upload_file/" in response.url):
        field.locator("input[type=file]").set_input_files(path)
    expect(field.get_by_role("button", name=f"Remove {Path(path).name}")).to_be_visible()


def heatmap_cells(page):
    """The cells that hold any text, row by row."""
    return page.locator(".js-plotly-plot .textpoint text")


def click_cell(page, position):
    """Plotly takes clicks on a sheet that lies over the cells, and only at a point that it is hovering."""
    cell = heatmap_cells(page).nth(position)
    expect(cell).to_be_visible()
    cell.hover(force=True)
    expect(page.locator(".hoverlayer .hovertext")).to_be_visible()
    page.mouse.down()
    page.mouse.up()


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).first.click()
    return Path(download.value.path()).read_text(encoding="utf-8")
