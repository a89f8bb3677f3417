import socket

import pytest

from courtroom.bench import asking, turns
from courtroom.bench.providers import PROVIDERS
from tests.support.model_server import ModelServer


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
    monkeypatch.setattr(asking, "BACK_OFF_SECONDS", 0.001)
    monkeypatch.setattr(turns, "_queues", {})


@pytest.fixture(params=list(PROVIDERS))
def server(request, monkeypatch):
    """Once for each provider's wire format."""
    with ModelServer(request.param) as scripted:
        yield scripted.configure(monkeypatch)


@pytest.fixture
def ollama(monkeypatch):
    with ModelServer("ollama") as scripted:
        yield scripted.configure(monkeypatch)
