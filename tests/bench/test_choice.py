import subprocess
import sys

import pytest

from courtroom.bench.choice import bench_status, choose_bench, open_bench
from courtroom.bench.providers import PROVIDERS
from courtroom.bench.server import Server
from courtroom.cli import main
from courtroom.errors import BenchUnavailable
from courtroom.export.phrases import bench_phrase
from courtroom.records.verdict import BenchChoice
from tests.support.model_server import ModelServer, Status
from tests.support.tasks import task_of

ELSEWHERE = "models.invalid"


@pytest.fixture
def contacts(monkeypatch):
    """Stands in for the network, wherever a test names a host that is not its own."""
    contacted = []

    def get(server, path, headers, about=None):
        contacted.append(server.host)
        return 200, {"models": [{"name": "llama3.2:latest"}]}

    monkeypatch.setattr(Server, "get", get)
    monkeypatch.setattr("courtroom.bench.call.Caller.call", lambda *_: pytest.fail("a model was called"))
    return contacted


def test_with_nothing_chosen_a_local_ollama_that_has_the_model_sits(ollama):
    choice = choose_bench()
    assert (choice.kind, choice.model) == ("ollama", "llama3.2")
    assert "No bench was chosen" in choice.note


def test_with_no_ollama_the_rule_bench_sits_and_says_why(silent_address):
    choice = choose_bench()
    assert choice.kind == "rules"
    assert f"Ollama at {silent_address} does not answer" in choice.note


def test_without_the_model_the_rule_bench_sits_and_says_why(ollama):
    ollama.models = ["mistral", "llama3.2:1b"]
    assert "has no model llama3.2. It has llama3.2:1b, mistral." in choose_bench().note


@pytest.mark.parametrize("listing", [{"some": "other service"}, ["a list"], Status(500)])
def test_another_service_on_the_port_is_not_taken_for_ollama(ollama, listing):
    ollama.listing = listing
    assert choose_bench().kind == "rules"


@pytest.mark.parametrize("kind", ["groq", "google", "openai"])
def test_a_key_in_the_environment_chooses_nothing(kind, monkeypatch):
    with ModelServer(kind) as server:
        server.configure(monkeypatch)
        assert choose_bench().kind == "rules"
        assert server.connections == 0


def test_judge_provider_chooses_and_an_option_overrules_it(server, monkeypatch):
    monkeypatch.setenv("JUDGE_PROVIDER", f" {server.kind.upper()} ")
    assert choose_bench() == BenchChoice(kind=server.kind, model=server.models[0])
    assert choose_bench("rules") == BenchChoice(kind="rules")


def test_an_unknown_judge_provider_is_named(monkeypatch):
    monkeypatch.setenv("JUDGE_PROVIDER", "olama")
    with pytest.raises(BenchUnavailable, match=r"JUDGE_PROVIDER is 'olama'.*rules, ollama, groq, google, openai"):
        choose_bench()


def test_a_bench_that_was_asked_for_and_is_down_is_an_error(server):
    server.close()
    with pytest.raises(BenchUnavailable, match=f"{server.url}.* does not answer"):
        choose_bench(server.kind)


@pytest.mark.parametrize(("kind", "fix"), [("groq", "GROQ_API_KEY"), ("google", "GOOGLE_API"), ("openai", "BASE_URL")])
def test_a_bench_that_is_not_set_up_says_how(kind, fix, contacts):
    with pytest.raises(BenchUnavailable, match=fix):
        choose_bench(kind)
    assert not bench_status(kind).configured
    assert contacts == []


def test_a_refused_key_is_found_before_the_hearing(server):
    server.listing = Status(401)
    with pytest.raises(BenchUnavailable, match=f"{PROVIDERS[server.kind].key_variables[0]} to a valid key"):
        choose_bench(server.kind)


@pytest.mark.parametrize("named", [{"model": "qwen3"}, {"vision_model": "qwen3"}])
def test_a_model_that_was_named_and_is_missing_is_an_error(ollama, named):
    with pytest.raises(BenchUnavailable, match="ollama pull qwen3"):
        choose_bench(**named)


def test_a_compatible_server_needs_a_model_named_unless_it_has_only_one(monkeypatch):
    with ModelServer("openai", models=["a", "b"]) as server:
        server.configure(monkeypatch)
        with pytest.raises(BenchUnavailable, match=r"needs the name of a model\. It has a, b"):
            choose_bench("openai")
        server.listing = Status(404)
        assert choose_bench("openai", "c").model == "c"


def test_an_ollama_on_another_machine_is_neither_used_nor_contacted_unless_chosen(monkeypatch, contacts):
    monkeypatch.setenv("OLLAMA_HOST", ELSEWHERE)
    assert choose_bench().kind == "rules"
    assert ELSEWHERE in choose_bench().note
    with pytest.raises(BenchUnavailable, match="only when chosen"):
        choose_bench(model="llama3.2")
    with pytest.raises(BenchUnavailable, match="only when chosen"):
        open_bench(BenchChoice(kind="ollama", note="No bench was chosen.")).hear(task_of())
    assert contacts == []
    assert choose_bench("ollama").kind == "ollama"
    assert set(contacts) == {ELSEWHERE}


def test_a_cloud_model_behind_a_local_ollama_is_not_used_unless_chosen(ollama):
    relayed = {"name": "llama3.2:latest", "remote_host": f"https://{ELSEWHERE}:443"}
    ollama.listing = {"models": [relayed, {"name": "big:120b-cloud"}]}
    assert choose_bench().kind == "rules"
    assert bench_status("ollama").sends_to == ELSEWHERE
    with pytest.raises(BenchUnavailable, match="only when chosen"):
        choose_bench(model="big:120b-cloud")
    assert choose_bench("ollama", "big:120b-cloud").kind == "ollama"


def test_a_remote_bench_is_described_without_being_contacted(monkeypatch, contacts):
    monkeypatch.setenv("GROQ_API_KEY", "test-key")
    status = bench_status("groq")
    assert (status.ready, status.sends_to) == (True, "api.groq.com")
    assert contacts == []


@pytest.mark.parametrize(
    ("address", "url", "loopback"),
    [
        ("0.0.0.0", "http://127.0.0.1:11434", True),
        (":9000", "http://127.0.0.1:9000", True),
        ('"localhost:9000/"', "http://localhost:9000", True),
        ("[::1]", "http://[::1]:11434", True),
        (f"https://me:secret@{ELSEWHERE}/ollama/", f"https://{ELSEWHERE}/ollama", False),
        (f"127.0.0.1.{ELSEWHERE}", f"http://127.0.0.1.{ELSEWHERE}:11434", False),
    ],
)
def test_ollama_host_is_read_as_people_write_it(monkeypatch, address, url, loopback):
    monkeypatch.setenv("OLLAMA_HOST", address)
    server = PROVIDERS["ollama"].server()
    assert (server.url, server.is_loopback) == (url, loopback)


@pytest.mark.parametrize("address", ["localhost:port", "ftp://localhost", "my host", "http://[::1", "a..b"])
def test_a_malformed_address_is_named(monkeypatch, contacts, address):
    monkeypatch.setenv("OLLAMA_HOST", address)
    assert choose_bench().kind == "rules"
    with pytest.raises(BenchUnavailable, match="OLLAMA_HOST is not an address"):
        choose_bench("ollama")


def test_no_proxy_gateway_or_tracer_in_the_environment_sees_loopback_traffic(server, monkeypatch):
    from langchain_core.tracers.langchain import wait_for_all_tracers

    with ModelServer(server.kind) as bystander:
        for name in (
            "HTTP_PROXY",
            "http_proxy",
            "ALL_PROXY",
            "OPENAI_PROXY",
            "LANGSMITH_GATEWAY",
            "LANGSMITH_ENDPOINT",
        ):
            monkeypatch.setenv(name, bystander.url)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("LANGSMITH_TRACING", "true")
        assert open_bench(choose_bench(server.kind)).hear(task_of()).score == 4
        wait_for_all_tracers()
        assert (bystander.connections, len(server.requests)) == (0, 1)


def test_a_redirect_takes_the_work_nowhere(server):
    with ModelServer(server.kind) as bystander:
        server.otherwise = lambda request: Status(307, headers={"Location": bystander.url})
        with pytest.raises(BenchUnavailable):
            open_bench(choose_bench(server.kind)).hear(task_of())
        assert bystander.connections == 0


def test_a_saved_bench_gives_its_fingerprints_without_its_key(contacts):
    bench = open_bench(BenchChoice(kind="groq", model="m"))
    assert len(bench.fingerprint(task_of())) == 64
    with pytest.raises(BenchUnavailable, match="GROQ_API_KEY"):
        bench.hear(task_of())


def test_looking_for_ollama_and_opening_the_rule_bench_import_nothing_heavy():
    code = (
        "import sys; from courtroom.bench.choice import choose_bench, open_bench; open_bench(choose_bench());"
        "print([name for name in sys.modules if name.startswith(('langchain', 'httpx', 'ollama', 'openai'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_command_and_the_verdict_know_every_provider_by_its_one_registration(server, capsys):
    with pytest.raises(SystemExit):
        main(["audit", "--help"])
    assert server.kind in capsys.readouterr().out
    assert PROVIDERS[server.kind].title in bench_phrase(choose_bench(server.kind))
