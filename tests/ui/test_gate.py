"""A real server that asks for sign-in. It listens on loopback only: sign-in, once set up, is enforced there too."""

import re
import sys
from contextlib import contextmanager
from html import unescape
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from courtroom.paths import shipped
from courtroom.ui.serving.gate.sign_ins import COOKIE
from tests.support.browser import dashboard, free_port, open_page, press, requests_of, settled
from tests.support.hearings import hold_hearing, small_repository
from tests.support.identity_provider import identity_provider, settings
from tests.support.waiting import PATIENCE

TEACHER = {"email": "Teacher@example.edu", "email_verified": True}
STUDENT = {"email": "student@example.edu", "email_verified": True}


def streamlit_run(home, script=None):
    flags = [f"--secrets.files={home / 'secrets.toml'}", "--server.port"]
    if script:  # It has not our config.toml beside it.
        flags = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", *flags]
    return {"command": [sys.executable, "-m", "streamlit", "run", str(script or shipped("app.py")), *flags]}


@pytest.fixture(scope="module")
def _provider():
    with identity_provider() as provider:
        provider.endpoints["end_session_endpoint"] = "/leave"
        yield provider


@pytest.fixture
def provider(_provider):
    _provider.claims, _provider.refusal = TEACHER, {}
    return _provider


@pytest.fixture(scope="module", params=["courtroom serve", "streamlit run"])
def court(request, _provider, tmp_path_factory):
    home, port = tmp_path_factory.mktemp("court"), free_port()
    (home / "secrets.toml").write_text(settings(f"http://127.0.0.1:{port}", _provider.url), encoding="utf-8")
    with dashboard(home, port=port, **(streamlit_run(home) if request.param == "streamlit run" else {})) as server:
        repository = small_repository(tmp_path_factory.mktemp("work"))
        hearing_id, _ = hold_hearing(server.store, repository, student="Private Person")
        server.verdict = server.address("Verdict", hearing=hearing_id)
        yield server
        assert "Traceback" not in server.log, server.log


@pytest.fixture
def client():
    with httpx.Client(follow_redirects=True, trust_env=False, timeout=PATIENCE) as client:
        yield client


def sign_in(client, page):
    """Press the first button of a page outside the gate."""
    action, destination = re.search(r'action="(.*?)".*?value="(.*?)"', page.text, re.DOTALL).groups()
    return client.get(action, params={"destination": unescape(destination)})


@contextmanager
def tab(court, cookie, origin=None):
    address, headers = f"ws://127.0.0.1:{court.port}/_stcore/stream", {"Cookie": f"{COOKIE}={cookie}"}
    with connect(address, origin=origin, additional_headers=headers, proxy=None, max_size=None) as stream:
        yield stream


def draw_verdict(stream, court):
    """Everything that the Verdict page sends to a tab."""
    asked = BackMsg(rerun_script={"page_name": "Verdict", "query_string": urlsplit(court.verdict).query})
    stream.send(asked.SerializeToString())
    sent = []
    while not (sent and sent[-1].HasField("script_finished")):
        sent.append(ForwardMsg.FromString(stream.recv(PATIENCE)))
    return "".join(map(str, sent))


@pytest.mark.parametrize("path", ["", "Verdict", "media/a.md", "_stcore/metrics", "_stcore/health/x", "static/x.js"])
def test_every_address_asks_for_sign_in(court, client, path):
    answer = client.get(f"http://127.0.0.1:{court.port}/{path}")
    assert answer.status_code == 401 and "Sign in" in answer.text


def test_a_proxy_may_ask_whether_the_server_is_up(court, client):
    assert client.get(court.address() + "_stcore/health").text == "ok"


def test_sign_out_ends_every_tab_and_the_cookie(court, provider, client):
    sign_in(client, client.get(court.address()))
    cookie = client.cookies[COOKIE]
    with tab(court, cookie) as other_tab:
        drawn = draw_verdict(other_tab, court)
        assert "Private Person" in drawn and "teacher@example.edu" in drawn
        assert client.post(court.address("auth/logout")).status_code == 401
        with pytest.raises(ConnectionClosed):
            draw_verdict(other_tab, court)
    assert client.get(court.verdict, headers={"Cookie": f"{COOKIE}={cookie}"}).status_code == 401
    with pytest.raises(InvalidStatus, match="403"), tab(court, cookie):
        pass


def test_signing_in_again_leaves_no_earlier_sign_in_behind(court, provider, client):
    door = client.get(court.address())
    sign_in(client, door)
    earlier = client.cookies[COOKIE]
    assert sign_in(client, door).status_code == 200
    assert client.get(court.verdict, headers={"Cookie": f"{COOKIE}={earlier}"}).status_code == 401


def test_another_sites_page_cannot_use_the_cookie(court, provider, client):
    sign_in(client, client.get(court.address()))
    with pytest.raises(InvalidStatus, match="403"), tab(court, client.cookies[COOKIE], origin="http://127.0.0.1:1"):
        pass


def test_renaming_the_settings_changes_nothing(court, provider, client):
    moved = (court.home / "secrets.toml").rename(court.home / "secrets.old")
    try:
        door = client.get(court.verdict)
        assert (door.status_code, sign_in(client, door).status_code) == (401, 200)
        with tab(court, client.cookies[COOKIE]) as stream:
            assert "Private Person" in draw_verdict(stream, court)
        with pytest.raises(InvalidStatus, match="403"), tab(court, ""):
            pass
    finally:
        moved.rename(court.home / "secrets.toml")


def test_a_link_survives_a_refusal_and_a_wrong_account(court, provider, client):
    provider.refusal = {"error": "access_denied", "error_description": "Your account is <locked>"}
    failed = sign_in(client, client.get(court.verdict))
    assert "Sign-in failed" in failed.text and "access_denied: Your account is &lt;locked&gt;" in failed.text

    provider.refusal, provider.claims = {}, STUDENT
    refused = sign_in(client, failed)
    assert refused.status_code == 403 and "student@example.edu is not a verified address" in refused.text
    with pytest.raises(InvalidStatus, match="403"), tab(court, client.cookies[COOKIE]):
        pass

    provider.claims = TEACHER
    arrived = sign_in(client, refused)
    assert (arrived.status_code, arrived.url) == (200, court.verdict)


@pytest.mark.parametrize(
    ("claims", "reason"),
    [
        (TEACHER | {"exp": 1}, "expired"),
        (TEACHER | {"aud": "another application"}, "aud"),
        (TEACHER | {"nonce": "of another attempt"}, "nonce"),
        ({}, "gave no e-mail address"),
    ],
)
def test_a_faulty_answer_from_the_provider_is_explained(court, provider, client, claims, reason):
    provider.claims = claims
    assert reason in re.search("<p>(.*)</p>", sign_in(client, client.get(court.address())).text)[1]
    assert client.get(court.verdict).is_client_error


def test_an_answer_that_this_browser_did_not_ask_for_is_explained_and_not_repeated(court, client):
    answer = client.get(court.address("oauth2callback", state="unknown", error="Ring this number"))
    assert "another browser" in answer.text and "Ring this number" not in answer.text


@pytest.mark.parametrize("destination", ["https://elsewhere.invalid/", "//elsewhere.invalid", ".elsewhere.invalid"])
def test_a_sign_in_leads_to_no_other_site(court, provider, client, destination):
    address = court.address("auth/login", destination=destination)
    for _ in ("to the provider", "back", "to the destination"):
        address = client.get(address, follow_redirects=False).headers["location"]
    assert urlsplit(address).netloc == f"127.0.0.1:{court.port}"


@pytest.mark.browser
def test_from_a_link_to_sign_out_in_two_tabs(court, provider, client, page, tmp_path):
    requested = requests_of(page)
    page.goto(court.verdict)
    press(page, "Sign in")
    expect(page.get_by_role("heading", level=1).first).to_contain_text("Private Person")
    with page.expect_download() as download:
        press(page, "Download")
    file = page.request.get(download.value.url)
    assert "Private Person" in file.text() and file.headers["cache-control"] == "no-store"
    assert client.get(download.value.url).status_code == 401

    other_tab = page.context.new_page()
    other_tab.goto(court.verdict)
    settled(other_tab)
    open_page(page, "New hearing")
    page.get_by_role("textbox", name="Repository link").fill(str(tmp_path))
    press(page, "Start the hearing")
    expect(page.get_by_role("alert")).to_contain_text("only https links to git.example.edu")

    provider.may_leave.clear()
    page.get_by_role("button", name="Sign out").click(no_wait_after=True)
    expect(other_tab.get_by_role("button", name="Sign in")).to_be_visible()
    assert "Private Person" not in other_tab.content()
    provider.may_leave.set()
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    assert any(address.endswith("/oauth2callback") for address in requested)  # It came home by way of the provider.


ASKS_THE_NAME = """
import streamlit as st
from courtroom.ui.serving import server
from courtroom.ui.serving.sign_in import signed_in_name

@st.fragment
def part():
    if st.button("Decide", on_click=lambda: st.session_state.update(name=signed_in_name())):
        st.text(f"{st.session_state.name} and {signed_in_name()}")

if __name__ == "__main__":
    part()
else:
    app = st.App(__file__, middleware=server.MIDDLEWARE)
"""


@pytest.mark.browser
def test_a_callback_and_a_fragment_know_who_is_signed_in(provider, page, tmp_path):
    port, script = free_port(), tmp_path / "asks.py"
    script.write_text(ASKS_THE_NAME, encoding="utf-8")
    (tmp_path / "secrets.toml").write_text(settings(f"http://127.0.0.1:{port}", provider.url), encoding="utf-8")
    with dashboard(tmp_path, port=port, **streamlit_run(tmp_path, script)) as server:
        page.goto(server.address())
        press(page, "Sign in")
        press(page, "Decide")
        expect(page.get_by_text("teacher@example.edu and teacher@example.edu")).to_be_visible()
