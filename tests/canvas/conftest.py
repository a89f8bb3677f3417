import pytest

from courtroom.canvas import client, posting
from courtroom.canvas.address import read_address
from courtroom.records.request import Access
from tests.support.canvas_server import TOKEN, canvas_server


@pytest.fixture
def site(monkeypatch):
    monkeypatch.delenv("CANVAS_URL", raising=False)
    monkeypatch.setattr(client, "THROTTLED_WAITS", (0, 0))
    monkeypatch.setattr(posting, "POLL_SECONDS", 0)
    with canvas_server() as server:
        yield server


@pytest.fixture
def address(site):
    return read_address(site.address)


@pytest.fixture
def canvas(address):
    return client.Canvas(address, TOKEN, Access())
