import pytest

from courtroom.bench.choice import choose_bench, open_bench
from courtroom.errors import BenchUnavailable
from courtroom.records.verdict import BenchChoice
from tests.support.model_server import ModelServer
from tests.support.tasks import task_of

GEMINI = {"name": "models/m", "supportedGenerationMethods": ["generateContent"], "inputTokenLimit": 1_048_576}


def trained_for(tokens, parameters=""):
    facts = {"general.architecture": "qwen3", "qwen3.vision.context_length": 77, "qwen3.context_length": tokens}
    return {"model_info": facts, "parameters": parameters}


@pytest.mark.parametrize(
    ("kind", "listing", "details", "tokens"),
    [
        ("ollama", None, trained_for(4096), 4096),
        ("ollama", None, trained_for(131_072), 16_384),
        ("ollama", None, trained_for(131_072, 'stop "x"\nnum_ctx      65536'), 65_536),
        ("ollama", {"models": [{"name": "m", "remote_model": "m"}]}, trained_for(131_072), 131_072),
        ("ollama", None, {"error": "not found"}, 8192),
        ("openai", {"data": [{"id": "m", "max_model_len": 40_960}]}, {}, 40_960),
        ("openai", None, {"default_generation_settings": {"n_ctx": 12_288}}, 12_288),
        ("openai", {"data": [{"id": "m", "max_model_len": -1}]}, ["odd"], 8192),
        ("groq", {"data": [{"id": "m", "context_window": 131_072}]}, {}, 131_072),
        ("google", {"models": [GEMINI]}, {}, 1_048_576),
    ],
)
def test_the_context_is_learnt_from_the_server(monkeypatch, kind, listing, details, tokens):
    with ModelServer(kind, models=["m"]) as server:
        server.configure(monkeypatch).listing, server.details = listing, details
        assert open_bench(choose_bench(kind, "m")).context_tokens == tokens


def test_ollama_behind_openais_format_is_taken_at_its_own_default(monkeypatch):
    answers = {
        "/models": (200, {"data": [{"id": "m"}]}),
        "/props": (404, None),
        "/api/version": (200, {"version": "0.24"}),
    }
    monkeypatch.setattr("courtroom.bench.server.Server.get", lambda self, path, headers: answers[path])
    with ModelServer("openai") as server:
        server.configure(monkeypatch)
        assert choose_bench("openai").context_tokens == 4096


def test_the_setting_overrides_the_server_and_ollama_is_told(ollama, monkeypatch):
    ollama.details = trained_for(131_072)
    monkeypatch.setenv("COURTROOM_MODEL_CONTEXT", "50000")
    open_bench(choose_bench()).hear(task_of())
    assert ollama.requests[0].body["options"]["num_ctx"] == 50_000


@pytest.mark.parametrize("setting", ["32k", "32", "0"])
def test_a_malformed_setting_is_named(ollama, monkeypatch, setting):
    monkeypatch.setenv("COURTROOM_MODEL_CONTEXT", setting)
    with pytest.raises(BenchUnavailable, match="COURTROOM_MODEL_CONTEXT"):
        choose_bench("ollama")


def test_a_stored_bench_keeps_its_context_and_fingerprints_with_its_server_down(ollama, monkeypatch):
    ollama.details = trained_for(131_072)
    choice = choose_bench("ollama")
    fingerprint = open_bench(choice).fingerprint(task_of())
    ollama.close()
    monkeypatch.setenv("COURTROOM_MODEL_CONTEXT", "50000")
    stored = open_bench(BenchChoice.model_validate_json(choice.model_dump_json()))
    assert (stored.context_tokens, stored.fingerprint(task_of())) == (16_384, fingerprint)
