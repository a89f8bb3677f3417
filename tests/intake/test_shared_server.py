from base64 import b64encode
from dataclasses import replace
from threading import Event

import pytest

from courtroom.errors import CourtroomError
from courtroom.intake.checkout import check_source
from courtroom.intake.clone_environment import clone_environment
from courtroom.intake.links import parse_source
from courtroom.paths import home
from courtroom.records.request import Access, Login
from tests.support.git_server import git_server
from tests.support.hearings import small_repository
from tests.support.intake import read
from tests.support.repositories import git, write_files

SHARED = Access(allowed_hosts=frozenset({"127.0.0.1"}))
HEADER = f"Authorization: Basic {b64encode(b'ada:s3cret').decode()}"
HELPER = "!printf 'username=ada\\\\npassword=s3cret\\\\n'; :"


@pytest.fixture
def server(tmp_path, monkeypatch):
    with git_server(tmp_path / "host", tls=True) as server:
        monkeypatch.setenv("GIT_SSL_CAINFO", str(server.certificate))
        yield server


@pytest.fixture
def link(server, tmp_path):
    return server.publish(small_repository(tmp_path / "repo"))


def test_it_takes_no_path_and_no_other_host(server, link, tmp_path):
    for source in (link, tmp_path / "repo", (tmp_path / "repo").as_uri(), home() / "samples/../../repo"):
        with pytest.raises(CourtroomError, match=r"only https links to git\.example\.edu"):
            read(source, Access(allowed_hosts=frozenset({"git.example.edu"})))
    assert server.authorizations == []


def test_a_persons_own_token_opens_a_private_repository(server, link):
    server.login = "ada:s3cret"
    assert "main.py" in read(link, replace(SHARED, logins=(Login("127.0.0.1", "ada", "s3cret"),))).texts


@pytest.mark.parametrize(
    ("variables", "files"),
    [
        ({"GIT_SSL_CERT": "{certificate}", "GIT_SSL_KEY": "{certificate}"}, {}),
        ({"GIT_CONFIG_PARAMETERS": f"'http.extraHeader={HEADER}'"}, {}),
        ({"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "http.sslCert", "GIT_CONFIG_VALUE_0": "{certificate}"}, {}),
        ({"GIT_CONFIG_SYSTEM": "{home}/system"}, {"system": f"[http]\nextraHeader = {HEADER}"}),
        ({"XDG_CONFIG_HOME": "{home}"}, {"git/config": f"[http]\nextraHeader = {HEADER}"}),
        ({}, {".netrc": "machine 127.0.0.1 login ada password s3cret"}),
        ({}, {".gitconfig": f'[credential]\nhelper = "{HELPER}"'}),
        ({}, {".gitconfig": "[http]\ncookieFile = ~/jar", "jar": "127.0.0.1\tFALSE\t/\tFALSE\t0\tsession\topen\n"}),
    ],
    ids=["certificate", "parameters", "counted", "system", "xdg", "netrc", "helper", "cookie"],
)
def test_the_machines_own_login_is_not_lent(server, link, tmp_path, monkeypatch, variables, files):
    server.login = "ada:s3cret"
    account = write_files(tmp_path / "account", files)
    for name in ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_NOSYSTEM"):
        monkeypatch.delenv(name, raising=False)
    for name, value in (variables | {"HOME": "{home}"}).items():
        monkeypatch.setenv(name, value.format(home=account, certificate=server.certificate))
    check_source(link, Access(), Event())
    with pytest.raises(CourtroomError, match="private"):
        read(link, SHARED)


def test_nor_is_the_login_of_a_repository_around_the_stores_folder(server, link, tmp_path):
    server.login = "ada:s3cret"
    git(tmp_path, "init", "--quiet")
    git(tmp_path, "config", "http.extraHeader", HEADER)
    with pytest.raises(CourtroomError, match="private"):
        check_source(link, SHARED, Event())


def test_git_inherits_no_agent_ticket_or_key(tmp_path, monkeypatch):
    personal = {"SSH_AUTH_SOCK", "GIT_SSH_COMMAND", "KRB5CCNAME", "GH_TOKEN", "GROQ_API_KEY", "NOT_YET_INVENTED"}
    for name in personal:
        monkeypatch.setenv(name, "mine")
    assert personal.isdisjoint(clone_environment(parse_source("https://git.example/a/b"), tmp_path, SHARED))


def test_a_link_that_wants_dot_git_is_read_and_no_redirect_is_followed(server, link, tmp_path):
    server.wants_dot_git = True
    assert "main.py" in read(link, SHARED).texts
    with git_server(tmp_path / "elsewhere") as elsewhere:
        server.redirect_to = elsewhere.url
        with pytest.raises(CourtroomError, match="follows no redirect"):
            read(link, SHARED)
        assert not elsewhere.contacted.is_set()
