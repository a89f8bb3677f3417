"""The ways of real services, from their documentation, in stand-ins."""

import json

import pytest

from courtroom.bench.turns import Turns
from courtroom.cli import main
from courtroom.errors import BenchUnavailable
from courtroom.records.verdict import JUDGES, Abstention
from tests.support.model_server import ModelServer, Opine, Say, Status
from tests.support.tasks import bench_of, task_of

THOUGHT = 3000  # Tokens.


@pytest.fixture
def serve(monkeypatch):
    servers = []

    def start(kind, behaviour, model="m", **listed):
        server = ModelServer(kind, models=[model]).__enter__().configure(monkeypatch)
        server.otherwise = behaviour
        if listed:
            server.listing = {"data": [{"id": model, **listed}]}
        servers.append(server)
        return server, bench_of(server, model=model)

    yield start
    for server in servers:
        server.close()


def scores(bench):
    return [bench.hear(task_of(judge=judge)).score for judge in JUDGES]


def gpt_oss(request):
    if request.body.get("think") is False:
        return Say("")
    return Opine() if request.body["options"]["num_predict"] > 1500 else Say("", "length")


@pytest.mark.parametrize(("name", "calls"), [("gpt-oss:20b", 3), ("a-renamed-copy", 4)])
def test_gpt_oss_on_ollama_is_let_think(serve, name, calls):
    server, bench = serve("ollama", gpt_oss, name)
    assert scores(bench) == [4, 4, 4]
    assert (len(server.requests), server.requests[-1].body["think"]) == (calls, "low")


def test_one_empty_reply_does_not_undo_a_model_that_cannot_think(serve):
    refusal = Status(400, '"m" does not support thinking')
    server, bench = serve("ollama", lambda request: refusal if request.body.get("think") else Opine())
    server.script = [Say("")]
    assert scores(bench) == [4, 4, 4]
    assert server.requests[-1].schema


def test_a_small_model_that_rambles_is_given_no_more_room(serve):
    server, bench = serve("ollama", lambda request: Opine())
    server.script = [Say('{"argument": "and so on' + " and on" * 300, "length")]
    assert scores(bench) == [4, 4, 4]
    assert len({request.body["options"]["num_predict"] for request in server.requests}) == 1


@pytest.mark.parametrize("context", [40_960, 8192, 3000])
def test_a_thinking_model_on_vllm_gets_room_or_is_told_not_to_think(serve, context):
    def qwen(request):
        limit = request.body["max_tokens"]
        if len(request.prompt) // 4 + limit > context:
            return Status(400, f"'max_tokens' is too large. This model's maximum context length is {context} tokens")
        thinks = request.body.get("chat_template_kwargs", {}).get("enable_thinking", True)
        return Say("", "length") if thinks and limit < THOUGHT else Opine()

    server, bench = serve("openai", qwen, max_model_len=context)
    assert scores(bench) == [4, 4, 4]
    assert len(server.requests) == 4


def test_thought_whose_opening_tag_was_in_the_template_is_passed_over(serve):
    server, bench = serve(
        "openai", lambda request: Say(f'Is it {{"score": 1}}?</think>{json.dumps(server.opinion(request))}')
    )
    assert scores(bench) == [4, 4, 4]


def test_a_reasoning_model_at_any_address_is_spared_the_settings_that_it_refuses(serve):
    def reasoner(request):
        if "max_tokens" in request.body:
            return Status(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        if "temperature" in request.body:
            return Status(400, "Unsupported value: 'temperature' does not support 0 with this model.")
        return Opine() if request.body["max_completion_tokens"] > THOUGHT else Say("", "length")

    server, bench = serve("openai", reasoner)
    assert scores(bench) == [4, 4, 4]
    assert len(server.requests) == 5
    assert server.requests[-1].schema


def missed(generation):
    return Status(
        400, "Failed to generate JSON.", error={"code": "json_validate_failed", "failed_generation": generation}
    )


def test_groq_is_sent_a_strict_schema_that_it_accepts(serve):
    server, bench = serve("groq", lambda request: Opine(), "openai/gpt-oss-120b")
    assert scores(bench) == [4, 4, 4]
    sent = server.requests[0].body["response_format"]["json_schema"]
    assert (sent["strict"], sent["schema"]["additionalProperties"]) == (True, False)
    assert sent["schema"]["required"] == list(sent["schema"]["properties"])


def test_a_sound_reply_that_groq_held_back_is_used(serve):
    server, bench = serve("groq", lambda request: missed(json.dumps(server.opinion(request))))
    assert scores(bench) == [4, 4, 4]
    assert len(server.requests) == 3


@pytest.mark.parametrize("generation", ["{'a'", ""])
def test_groq_is_asked_in_words_if_it_holds_back_every_reply(serve, generation):
    server, bench = serve("groq", lambda request: missed(generation) if "response_format" in request.body else Opine())
    assert scores(bench) == [4, 4, 4]
    assert len(server.requests) == 5


def test_groq_gives_room_to_a_model_that_thought_to_the_limit(serve):
    cut_off = missed("max completion tokens reached before generating a valid document")
    _, bench = serve("groq", lambda request: cut_off if request.body["max_tokens"] < THOUGHT else Opine())
    assert scores(bench) == [4, 4, 4]


def test_a_request_over_the_accounts_limit_names_the_setting(serve):
    said = "Request too large for model `m` on tokens per minute (TPM): Limit 8000, Requested 21000."
    _, bench = serve("groq", lambda request: Status(413, said))
    with pytest.raises(BenchUnavailable, match=r"Limit 8000.*COURTROOM_MODEL_CONTEXT"):
        scores(bench)


def test_a_prompt_that_overflows_is_not_sent_again(serve):
    server, bench = serve("openai", lambda request: Status(400, "the request exceeds the available context size"))
    assert "COURTROOM_MODEL_CONTEXT" in bench.hear(task_of()).cause
    assert len(server.requests) == 1


def test_gemini_is_sent_no_temperature(serve):
    server, bench = serve("google", lambda request: Opine(), "gemini-flash-latest")
    assert scores(bench) == [4, 4, 4]
    assert "temperature" not in server.requests[0].body["generationConfig"]


def test_passing_load_is_waited_out(server):
    server.script = [Status(503, "The model is overloaded. Please try again later.")] * 6
    assert scores(bench_of(server)) == [4, 4, 4]


def quota(name):
    violation = {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": name}]}
    delay = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "23s"}
    return Status(429, "You exceeded your current quota.", error={"details": [violation, delay]})


def test_geminis_daily_quota_stops_the_hearing_and_its_minutes_quota_does_not(serve, monkeypatch):
    monkeypatch.setattr(Turns, "pause", lambda self, seconds: None)
    server, bench = serve("google", lambda request: quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier"))
    server.script = [quota("GenerateRequestsPerMinutePerProjectPerModel-FreeTier"), Opine()]
    with pytest.raises(BenchUnavailable, match="daily quota is used up"):
        scores(bench)
    assert len(server.requests) == 3


def test_an_account_with_no_credit_stops_the_hearing(serve):
    server, bench = serve("openai", lambda request: Status(429, "Check billing.", error={"code": "insufficient_quota"}))
    with pytest.raises(BenchUnavailable, match=r"quota is used up.*Check billing"):
        scores(bench)
    assert len(server.requests) == 1


def test_a_model_that_fails_from_the_start_stops_the_hearing_with_the_cause(server):
    server.otherwise = lambda request: Say("Certainly! Here is my view.")
    bench = bench_of(server)
    assert isinstance(bench.hear(task_of()), Abstention)
    for judge in JUDGES[1:]:
        with pytest.raises(BenchUnavailable, match=r"no usable answer.*not one JSON object"):
            bench.hear(task_of(judge=judge))
    assert len(server.requests) == 9


def test_a_model_that_fails_only_on_one_students_work_stops_nothing(ollama):
    ollama.otherwise = lambda request: Opine(finish="refusal") if request.judge else Opine()
    bench = bench_of(ollama)
    assert all(isinstance(bench.hear(task_of(judge=judge)), Abstention) for judge in JUDGES)
    assert sum(request.judge is None for request in ollama.requests) == 1


def test_doctor_makes_one_structured_call(server, capsys):
    main(["doctor"])
    assert [bool(request.schema) for request in server.requests] == [True]
    assert "It answered a trial call" in capsys.readouterr().out


@pytest.mark.parametrize(("step", "cause"), [(Say("Four."), "not one JSON object"), (Status(402), "quota is used up")])
def test_doctor_fails_a_model_that_is_listed_and_cannot_answer(ollama, capsys, step, cause):
    ollama.otherwise = lambda request: step
    assert main(["doctor"]) == 1
    assert cause in capsys.readouterr().out
