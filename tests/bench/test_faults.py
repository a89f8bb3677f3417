"""Every way that a model or its server fails, in every provider's wire format."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from courtroom.bench import asking
from courtroom.bench.turns import Turns
from courtroom.errors import BenchUnavailable, Stopped
from courtroom.records.verdict import Abstention, JudicialOpinion
from tests.support.model_server import DieHalfway, ModelServer, Opine, Say, Stall, Status, Whitespace
from tests.support.tasks import bench_of, task_of
from tests.support.waiting import PATIENCE

ARGUMENT = "The graph fans out and never joins."
FAULTS = {
    "free text": (Say("I would give this a 5 out of 5."), "not one JSON object"),
    "JSON quoted in prose": (Say(f"It says {json.dumps({'argument': ARGUMENT, 'score': 5})}"), "not one JSON object"),
    "cut-off JSON": (Say(f'{{"argument": "{ARGUMENT}", "score": 5'), "not one JSON object"),
    "length limit": (Opine(finish="length"), "cut off"),
    "whitespace to the limit": (Say("{" + " " * 150, finish="length"), "cut off"),
    "empty reply": (Say(""), "empty"),
    "refusal": (Opine(finish="refusal"), "refused|not one JSON object|empty"),
    "score out of range": (Opine({"score": 9}), "score was not valid"),
    "HTTP 400": (Status(400, "no such format"), "HTTP 400: no such format"),
    "HTTP 500": (Status(500, "runner crashed"), "HTTP 500: runner crashed"),
    "death halfway": (DieHalfway(), "broke off"),
}


@pytest.fixture
def pauses(monkeypatch):
    """The waits that were asked for, without the waiting."""
    asked = []
    monkeypatch.setattr(Turns, "pause", lambda self, seconds: asked.append(seconds))
    return asked


@pytest.mark.parametrize(("step", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_retried_and_three_in_a_row_are_an_abstention_with_the_cause(server, step, cause):
    bench = bench_of(server)
    server.script = [step] * 3
    abstention = bench.hear(task_of())
    assert isinstance(abstention, Abstention)
    assert re.search(cause, abstention.cause)
    assert sum(request.judge is not None for request in server.requests) == 3

    server.script = [step]
    opinion = bench.hear(task_of(judge="Defense"))
    assert (opinion.score, opinion.usage.calls) == (4, 2)


def test_streamed_whitespace_is_cut_short_without_waiting_for_the_time_limit(ollama):
    ollama.script = [Whitespace()]
    assert bench_of(ollama).hear(task_of()).score == 4
    assert "ran on in whitespace" in ollama.requests[1].prompt


def test_a_refused_schema_falls_back_to_json_only_and_is_not_offered_again(server):
    server.otherwise = lambda request: Status(400) if request.schema else Opine()
    bench = bench_of(server)
    votes = [bench.hear(task_of(judge=judge)) for judge in ("Prosecutor", "Defense")]
    assert [vote.score for vote in votes] == [4, 4]
    assert [request.json_only for request in server.requests] == [False, True, True]


def test_a_server_that_refuses_every_format_is_asked_in_words(server):
    server.otherwise = lambda request: Status(400) if request.schema or request.json_only else Opine()
    assert bench_of(server).hear(task_of()).usage.calls == 3
    assert isinstance(bench_of(server).hear(task_of()), JudicialOpinion)


def test_a_rate_limit_is_waited_out_as_asked_and_costs_no_attempt(server, pauses):
    server.script = [Status(429, retry_after=seconds) for seconds in (7, 1.5, 20, 3)]
    assert bench_of(server).hear(task_of()).score == 4
    assert pauses == [7, 1.5, 20, 3]


def test_a_rate_limit_that_never_lifts_stops_the_hearing(server, pauses):
    server.otherwise = lambda request: Status(429)
    with pytest.raises(BenchUnavailable, match="keeps limiting"):
        bench_of(server).hear(task_of())
    assert pauses == [asking.BACK_OFF_SECONDS * 2**wait for wait in range(asking.RATE_LIMIT_WAITS)]


def test_a_spent_quota_stops_the_hearing_at_once(server):
    server.script = [Status(429, retry_after=3600)]
    with pytest.raises(BenchUnavailable, match="wait 60 minutes"):
        bench_of(server).hear(task_of())


def test_retry_after_may_be_a_date(ollama, pauses):
    ollama.script = [Status(503, retry_after="Wed, 21 Oct 2015 07:28:00 GMT")]
    assert bench_of(ollama).hear(task_of()).score == 4
    assert pauses == [0]


@pytest.mark.parametrize(("code", "words"), [(404, "has no model"), (401, "refuses us"), (403, "refuses us")])
def test_a_missing_model_or_a_refused_key_stops_the_hearing_without_a_retry(server, code, words):
    server.script = [Status(code)]
    with pytest.raises(BenchUnavailable, match=words):
        bench_of(server).hear(task_of())
    assert len(server.requests) == 1


def test_a_server_that_fails_on_everything_stops_the_hearing_and_is_not_asked_again(server):
    server.otherwise = lambda request: Status(500)
    bench = bench_of(server)
    for judge in ("Prosecutor", "Defense"):
        with pytest.raises(BenchUnavailable, match=r"is down.*HTTP 500"):
            bench.hear(task_of(judge=judge))
    assert len(server.requests) == 4


def test_a_server_that_has_gone_stops_the_hearing(server):
    bench = bench_of(server)
    bench.hear(task_of())
    server.close()
    with pytest.raises(BenchUnavailable, match=f"{server.url}.* is down. The server does not take connections"):
        bench.hear(task_of(judge="Defense"))


def test_the_key_never_reaches_a_cause(monkeypatch):
    with ModelServer("groq") as groq:
        groq.configure(monkeypatch).otherwise = lambda request: Status(400, "bad request with test-key")
        assert bench_of(groq).hear(task_of()).cause.endswith("bad request with [key].")


def test_a_generation_that_groq_rejects_keeps_the_schema(monkeypatch):
    with ModelServer("groq") as groq:
        groq.configure(monkeypatch).script = [Status(400, "json_validate_failed")]
        assert bench_of(groq).hear(task_of()).score == 4
        assert groq.requests[1].schema


@pytest.mark.parametrize("step", [Stall(), Status(429, retry_after=100)], ids=["in a call", "in a wait"])
def test_stopping_ends_the_wait(server, step):
    stop = Event()
    server.script = [step]
    with ThreadPoolExecutor() as pool:
        hearing = pool.submit(bench_of(server, stop).hear, task_of())
        server.wait_for(requests=1)
        stop.set()
        assert isinstance(hearing.exception(PATIENCE), Stopped)
    server.wait_for(hang_ups=isinstance(step, Stall))
    assert len(server.requests) == 1


def test_gemini_s_faults_are_understood_where_aiohttp_is_installed_too(monkeypatch):
    monkeypatch.setattr("google.genai._api_client.has_aiohttp", True)
    with ModelServer("google") as gemini:
        gemini.configure(monkeypatch).script = [Status(401)]
        with pytest.raises(BenchUnavailable, match="refuses us"):
            bench_of(gemini).hear(task_of())
