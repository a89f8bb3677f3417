"""Serving to other machines. Nothing here listens beyond loopback: sign-in, once set up, is enforced there too."""

import tomllib

import pytest
from playwright.sync_api import expect

from courtroom.cli import main
from courtroom.errors import CourtroomError
from courtroom.paths import home
from courtroom.ui.sharing import sharing_for
from tests.support.browser import dashboard, free_port, open_page, press
from tests.support.hearings import hold_hearing, small_repository
from tests.support.identity_provider import CLIENT_ID, identity_provider
from tests.support.pages import SCRIPTS, run_page, text_of


def settings(address="https://court.example.edu", provider="https://login.example.edu"):
    return f"""
        [auth]
        redirect_uri = "{address}/oauth2callback"
        cookie_secret = "a long random string, of thirty-two bytes or more"
        client_id = "{CLIENT_ID}"
        client_secret = "known to the provider"
        server_metadata_url = "{provider}/.well-known/openid-configuration"

        [courtroom]
        allowed_emails = ["Teacher@example.edu"]
        allowed_git_hosts = ["git.example.edu"]
    """


def without(line):
    return "\n".join(other for other in settings().splitlines() if line not in other)


@pytest.fixture
def started(monkeypatch):
    """What `courtroom serve` would have given Streamlit."""
    calls = []
    monkeypatch.setattr("courtroom.serve.serve", lambda *arguments: calls.append(arguments))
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


@pytest.mark.browser
def test_only_a_listed_person_gets_in_and_may_name_only_allowed_hosts(page, tmp_path):
    port = free_port()
    with identity_provider() as provider:
        (home() / "secrets.toml").write_text(settings(f"http://127.0.0.1:{port}", provider.url), encoding="utf-8")
        with dashboard(home(), port=port) as server:
            repository = small_repository(tmp_path / "work")
            hearing_id, _ = hold_hearing(server.store, repository, student="Private Person")
            page.goto(server.address("Verdict", hearing=hearing_id))
            expect(page.get_by_role("button", name="Sign in")).to_be_visible()
            assert "Private Person" not in page.content()

            provider.claims = {"email": "student@example.edu", "email_verified": True}
            press(page, "Sign in")
            expect(page.get_by_role("heading", name="You have no access")).to_be_visible()
            page.goto(server.address("Past hearings"))
            expect(page.get_by_role("heading", name="You have no access")).to_be_visible()
            assert "Private Person" not in page.content()
            press(page, "Sign out")

            provider.claims = {"email": "teacher@example.edu", "email_verified": True}
            press(page, "Sign in")
            open_page(page, "Past hearings")
            expect(page.locator(".hearing-row")).to_contain_text("Private Person")
            open_page(page, "New hearing")
            page.get_by_role("textbox", name="Repository link").fill(str(repository))
            press(page, "Start the hearing")
            expect(page.get_by_role("alert")).to_contain_text("only https links to git.example.edu")


def test_the_manuals_placeholder_is_refused_as_a_cookie_secret():
    written = tomllib.loads(settings())
    written["auth"]["cookie_secret"] = "…"
    with pytest.raises(CourtroomError, match="at least 32"):
        sharing_for("0.0.0.0", written)
