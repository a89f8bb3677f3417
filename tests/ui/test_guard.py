"""The gate in this process, in front of a stand-in, for what needs TLS, a clock or faulty settings."""

import tomllib
from time import time
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient
from starlette.websockets import WebSocket, WebSocketDisconnect

from courtroom.ui.serving.gate import guarded
from courtroom.ui.serving.gate.guard import RequestGuard
from courtroom.ui.serving.gate.sign_ins import COOKIE, IDLE_SECONDS, SignIns
from courtroom.ui.serving.sharing import sharing_for
from tests.support.identity_provider import identity_provider, settings

COURT = "https://court.example.edu"  # The test client calls the application itself, and opens no socket.


async def echo(scope, receive, send):
    if scope["type"] == "http":
        await PlainTextResponse("Inside")(scope, receive, send)
        return
    socket = WebSocket(scope, receive, send)
    await socket.accept()
    async for text in socket.iter_text():
        await socket.send_text(text)


def client_of(provider_url, base=""):
    sharing = sharing_for(None, tomllib.loads(settings(COURT + base, provider_url)))
    return TestClient(RequestGuard(echo, SignIns(sharing), base), COURT, follow_redirects=False)


@pytest.fixture
def provider():
    with identity_provider() as provider:
        provider.claims = {"email": "teacher@example.edu"}
        yield provider


def sign_in(client, base=""):
    """The court's two answers on the way in."""
    sent_away = client.get(f"{base}/auth/login")
    return sent_away, client.get(httpx.get(sent_away.headers["location"], trust_env=False).headers["location"])


@pytest.mark.parametrize("base", ["", "/grading"])
def test_cookies_are_secure_and_out_of_a_scripts_reach(provider, base):
    client = client_of(provider.url, base)
    cookies = [cookie for answer in sign_in(client, base) for cookie in answer.headers.get_list("set-cookie")]
    assert any(cookie.startswith(COOKIE) for cookie in cookies)
    for cookie in cookies:
        assert {"secure", "httponly", "samesite=lax", f"path={base}/"} <= set(cookie.lower().split("; "))
    assert client.get(f"{base}/Verdict").text == "Inside"


def test_a_sign_in_lasts_while_it_is_used_and_lapses_even_in_an_open_tab(provider, monkeypatch):
    client, start = client_of(provider.url), time()
    sign_in(client)

    def at(spells):
        for module in ("guard", "sign_ins"):
            monkeypatch.setattr(f"courtroom.ui.serving.gate.{module}.time", lambda: start + spells * IDLE_SECONDS)

    with client.websocket_connect("wss://court.example.edu/_stcore/stream") as tab:
        for spells in (0.9, 1.8):
            at(spells)
            tab.send_text("A click")
            assert tab.receive_text() == "A click"
        at(2.9)
        tab.send_text("A click")
        with pytest.raises(WebSocketDisconnect):
            tab.receive_text()
    assert client.get("/Verdict").status_code == 401


def test_sign_out_goes_on_to_the_provider_and_comes_home(provider):
    provider.endpoints["end_session_endpoint"] = "/leave"
    client = client_of(provider.url)
    sign_in(client)
    address = client.post("/auth/logout").headers["location"]
    asked = parse_qs(urlsplit(address).query)
    assert address.startswith(f"{provider.url}/leave?") and asked["id_token_hint"]
    assert client.get(asked["post_logout_redirect_uri"][0]).headers["location"] == f"{COURT}/"


def test_a_provider_that_is_down_is_named_as_the_cause(provider):
    provider.shutdown()
    provider.server_close()
    answer = client_of(provider.url).get("/auth/login", params={"destination": "/Verdict?hearing=1"})
    assert "could not be reached" in answer.text and 'value="/Verdict?hearing=1"' in answer.text


def test_listening_everywhere_with_no_settings_serves_only_a_refusal(monkeypatch):
    monkeypatch.setattr("streamlit.get_option", {"server.address": "0.0.0.0", "secrets.files": []}.get)
    client = TestClient(guarded(echo))
    answer = client.get("/media/verdict.md")
    assert answer.status_code == 503 and "needs sign-in" in answer.text
    with pytest.raises(WebSocketDisconnect), client.websocket_connect("/_stcore/stream"):
        pass
