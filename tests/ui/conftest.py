"""One dashboard serves most browser tests. Each test has a repository of its own, so they share no corrections."""

import pytest

from courtroom.store.rubrics import Rubrics
from tests.support.browser import act_between_runs, chromium, dashboard, is_local, new_page, requests_of
from tests.support.model_server import ModelServer


@pytest.fixture(scope="session")
def _ollama():
    with ModelServer() as ollama:
        yield ollama


@pytest.fixture
def model(_ollama, monkeypatch):
    """The Ollama that `server` knows, as new. The Prosecutor gives 1, the Defense 5 and the Tech Lead 4."""
    _ollama.scores, _ollama.argument = {"Prosecutor": 1, "Defense": 5}, None
    _ollama.script, _ollama.requests = [], []
    yield _ollama.configure(monkeypatch)
    _ollama.allow()


@pytest.fixture(scope="session")
def server(tmp_path_factory, _ollama):
    with dashboard(tmp_path_factory.mktemp("dashboard"), _ollama.environment) as server:
        yield server
        assert "Traceback" not in server.log, server.log


@pytest.fixture(autouse=True)
def _nothing_is_left_for_the_next_test(request):
    """The forms offer the newest saved rubric first, and a model is not asked what it has answered for any hearing."""
    server = request.getfixturevalue("server") if "server" in request.fixturenames else None
    yield
    if server:
        server.store.database.run("DELETE FROM answers")
        rubrics = Rubrics(server.store.database)
        for rubric_id in rubrics.all():
            rubrics.delete(rubric_id)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, pytestconfig):
    page = new_page(browser)
    if pytestconfig.getoption("lag"):
        page.context.add_init_script(path=pytestconfig.rootpath / "tests/support/lag.js")
    act_between_runs(page)
    requested = requests_of(page)
    yield page
    page.context.close()
    assert [address for address in requested if not is_local(address)] == []
