"""How the dashboard is served, when it is started in a student's folder."""

import socket

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.browser import choose, dashboard, press
from tests.support.hearings import hold_hearing, small_repository
from tests.support.repositories import write_files

STUDENTS_FILES = {
    "streamlit.py": "raise SystemExit('A student\\'s code ran.')",
    ".streamlit/config.toml": '[server]\nbaseUrlPath = "elsewhere"\n[client]\ntoolbarMode = "developer"\n',
    ".streamlit/secrets.toml": "[auth]\n",
}


@pytest.fixture(scope="module")
def cold_server(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("student"), STUDENTS_FILES)
    with dashboard(tmp_path_factory.mktemp("home"), cwd=folder) as server:
        yield server


def open_stream(server, host):
    """The connection is to our own server on loopback, whichever name the Host header gives."""
    with (
        socket.create_connection(("127.0.0.1", server.port)) as loopback,
        connect(f"ws://{host}/_stcore/stream", sock=loopback),
    ):
        pass


def test_it_listens_on_loopback_only(cold_server):
    connections = psutil.Process(cold_server.process.pid).net_connections()
    assert [one.laddr.ip for one in connections if one.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


def test_a_foreign_host_header_is_refused(cold_server):
    open_stream(cold_server, "localhost")
    with pytest.raises(InvalidStatus, match="403"):
        open_stream(cold_server, "foreign.invalid")


@pytest.mark.browser
def test_a_deep_link_opens_on_a_cold_server(page, cold_server, tmp_path):
    hearing_id, _ = hold_hearing(cold_server.store, small_repository(tmp_path / "work"))
    page.goto(cold_server.address("Judges", hearing=hearing_id, criterion="safety"))
    expect(page.locator(".criterion h2")).to_contain_text("Safety")
    expect(page.get_by_test_id("stSidebar").get_by_role("link", name="Verdict")).to_be_visible()
    expect(page.get_by_role("button", name="Deploy")).to_have_count(0)


@pytest.mark.browser
def test_shutting_down_stops_a_running_hearing_ready_to_resume(page, model, tmp_path):
    model.allow(2)
    with dashboard(tmp_path / "home", model.environment) as server:
        page.goto(server.address())
        page.get_by_role("textbox", name="Repository link").fill(str(small_repository(tmp_path / "work")))
        choose(page, "Bench", "Ollama")
        expect(page.get_by_text("is ready to run")).to_be_visible()
        press(page, "Start the hearing")
        model.wait_for(3)
    (hearing,) = server.store.hearings.search()
    assert (server.process.returncode, hearing.status) == (0, "stopped")
    assert len(server.store.votes.of(hearing.id)) == 2
