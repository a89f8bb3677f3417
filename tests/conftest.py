import socket

import pytest
from hypothesis import settings

from courtroom.bench.providers import PROVIDERS
from courtroom.store import Store

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the user's store, or takes a bench from their environment."""
    monkeypatch.setenv("COURTROOM_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("JUDGE_PROVIDER", raising=False)


@pytest.fixture
def silent_address():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch, silent_address):
    for provider in PROVIDERS.values():
        for variable in provider.address_variables + provider.key_variables:
            monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("OLLAMA_HOST", silent_address)


@pytest.fixture
def store():
    return Store()


def pytest_addoption(parser):
    parser.addoption("--lag", action="store_true", help="slow the browser's connection, to show up tests that race")
