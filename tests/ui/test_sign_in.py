"""The settings for serving to other machines. Nothing here listens."""

import tomllib

import pytest
from streamlit.runtime.secrets import Secrets

from courtroom.cli import main
from courtroom.errors import CourtroomError
from courtroom.paths import home
from courtroom.ui.serving.sharing import sharing_for
from tests.support.identity_provider import settings
from tests.support.pages import SCRIPTS, run_page, text_of


def without(line):
    return "\n".join(other for other in settings().splitlines() if line not in other)


@pytest.fixture
def started(monkeypatch):
    """What `courtroom serve` would have given Streamlit."""
    calls = []
    monkeypatch.setattr("courtroom.ui.serving.launch.serve", lambda *arguments: calls.append(arguments))
    return calls


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "court.example.edu"])
def test_serving_beyond_loopback_is_refused_without_sign_in(host, started, capsys):
    assert main(["serve", "--host", host]) == 1
    assert "needs sign-in" in capsys.readouterr().err
    assert started == []


def test_serving_beyond_loopback_starts_once_everything_is_set(started):
    (home() / "secrets.toml").write_text(settings(), encoding="utf-8")
    assert main(["serve", "--host", "0.0.0.0"]) == 0
    assert started == [("0.0.0.0", None, home() / "secrets.toml", "court.example.edu")]


@pytest.mark.parametrize("missing", ["client_secret", "cookie_secret", "allowed_emails", "allowed_git_hosts"])
def test_half_a_set_up_is_refused_even_on_loopback(missing):
    with pytest.raises(CourtroomError, match=missing):
        sharing_for("127.0.0.1", tomllib.loads(without(missing)))


@pytest.mark.parametrize(
    ("claims", "admitted"),
    [
        ({"email": "teacher@EXAMPLE.edu", "email_verified": True}, True),
        ({"email": "teacher@example.edu"}, True),
        ({"email": "teacher@example.edu", "email_verified": False}, False),
        ({"email": "teacher@example.edu", "email_verified": "false"}, False),
        ({"email": "student@example.edu", "email_verified": True}, False),
        ({}, False),
    ],
)
def test_only_listed_addresses_are_admitted(claims, admitted):
    assert sharing_for(None, tomllib.loads(settings())).admits(claims) is admitted


@pytest.mark.parametrize("script", SCRIPTS)
def test_every_page_refuses_when_streamlit_itself_was_told_to_listen_everywhere(script):
    app = run_page(script, address="0.0.0.0")
    assert "needs sign-in" in text_of(app) and "<h1>" not in text_of(app)
    assert not app.button and not app.sidebar.children


def test_a_settings_file_that_cannot_be_read_does_not_pass_for_one_without_sign_in(started, capsys):
    (home() / "secrets.toml").write_text(settings() + "[unclosed", encoding="utf-8")
    assert main(["serve"]) == 1
    assert "not valid TOML" in capsys.readouterr().err
    assert "cannot be read" in text_of(run_page("app.py"))


def test_the_manuals_placeholder_is_refused_as_a_cookie_secret():
    written = tomllib.loads(settings())
    written["auth"]["cookie_secret"] = "…"
    with pytest.raises(CourtroomError, match="at least 32"):
        sharing_for("0.0.0.0", written)


@pytest.mark.parametrize(
    ("address", "origin"),
    [
        ("https://Court.example.edu:443", "https://court.example.edu"),
        ("https://court.example.edu:8443/grading", "https://court.example.edu:8443"),
        ("http://localhost:8501", "http://localhost:8501"),
    ],
)
def test_the_origin_is_spelled_as_a_browser_spells_it(address, origin):
    assert sharing_for(None, tomllib.loads(settings(address))).origin == origin


def test_a_public_address_without_tls_is_refused():
    with pytest.raises(CourtroomError, match="must start with https"):
        sharing_for(None, tomllib.loads(settings("http://court.example.edu")))


def test_no_page_opens_where_sign_in_is_set_up_and_no_gate_stands(monkeypatch):
    monkeypatch.setattr("streamlit.secrets", Secrets())  # The usual one remembers the first file that it reads.
    (home() / "secrets.toml").write_text(settings(), encoding="utf-8")
    app = run_page("pages/20_Past_hearings.py")
    assert "is not in force" in text_of(app) and "<h1>" not in text_of(app)
