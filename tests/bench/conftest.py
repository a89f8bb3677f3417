import pytest

from courtroom.bench import asking, turns
from courtroom.bench.providers import PROVIDERS
from tests.support.model_server import ModelServer


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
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
