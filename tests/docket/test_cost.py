from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from courtroom.bench.choice import choose_bench
from courtroom.bench.status import likely_context
from courtroom.cli import main
from courtroom.docket.cost import Meter, expected_phrase, expected_usage
from courtroom.docket.run import RunOptions, run_docket
from courtroom.records.request import Access
from courtroom.records.verdict import Usage
from tests.support.classes import entry, open_class
from tests.support.hearings import criterion, rubric_json, rubric_of, small_repository
from tests.support.model_server import ModelServer
from tests.support.repositories import write_files
from tests.support.waiting import PATIENCE


@pytest.fixture
def model(monkeypatch):
    with ModelServer() as server:
        yield server.configure(monkeypatch)


def test_the_command_says_the_cost_before_and_as_it_is_spent_and_a_team_pays_once(tmp_path, monkeypatch, model, capsys):
    monkeypatch.chdir(tmp_path)
    small_repository(tmp_path / "repo")
    write_files(tmp_path, {"small.json": rubric_json(), "roster.csv": "student,team,repo\nAda,A,repo\nBo,A,repo\n"})
    main(["docket", "roster.csv", "--out", "out", "--rubric", "small.json", "--judges", "ollama"])
    said = capsys.readouterr().err
    assert len(model.requests) == 6
    assert "This takes about 6 calls to the model, with " in said
    assert "6 calls and 720 tokens so far" in said


def test_a_hearing_that_is_under_way_counts_what_it_has_spent(store, tmp_path, model):
    docket_id = open_class(store, [entry("Ada", small_repository(tmp_path / "repo"))], bench=choose_bench("ollama"))
    model.allow(4)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run_docket, store, docket_id, Access(), Event(), RunOptions())
        model.wait_for(requests=5)
        spent = Meter().read(store, store.dockets.students(docket_id))
        model.allow()
        running.result(PATIENCE)
    assert (spent.calls, spent.prompt_tokens) == (4, 400)


def test_a_small_context_takes_more_calls_to_read_the_work():
    rubric = rubric_of(criterion("style"))
    large, small = (expected_usage(rubric, context, 10) for context in (131_072, 8192))
    assert large.calls == 10 * (1 + 3)
    assert small.calls > large.calls


def test_an_estimate_claims_no_precision():
    phrase = expected_phrase(Usage(calls=31, prompt_tokens=1_234_567, reply_tokens=4567))
    assert phrase == "about 31 calls to the model, with 1,200,000 tokens in and 4,600 out"


def test_an_estimate_contacts_no_other_machine(monkeypatch):
    monkeypatch.setattr("courtroom.bench.server.Server.get", lambda *_, **__: pytest.fail("it was contacted"))
    monkeypatch.setenv("GROQ_API_KEY", "test-key")
    assert likely_context("groq", None) == 128_000
