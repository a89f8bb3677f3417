import pytest

from tests.support.hearings import small_repository
from tests.support.model_server import ModelServer


@pytest.fixture
def repo(tmp_path):
    return small_repository(tmp_path / "repo")


@pytest.fixture
def model(monkeypatch):
    with ModelServer() as server:
        yield server.configure(monkeypatch)
