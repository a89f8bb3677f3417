"""A server that is slow is waited for, and one that is dead is not. Time passes only when a test says so."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer
from queue import Queue
from threading import Event, Thread, current_thread
from types import SimpleNamespace

import pytest

from courtroom.bench import watch
from courtroom.bench.providers import PROVIDERS
from courtroom.bench.server import Server
from courtroom.bench.watch import LONGEST_CALL, SHORTEST_SILENCE, SILENCE_SECONDS
from courtroom.errors import BenchUnavailable
from tests.support.model_server import Opine, Stall, Whitespace
from tests.support.tasks import bench_of, task_of
from tests.support.waiting import PATIENCE


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(watch, "monotonic", lambda: clock.now)
    monkeypatch.setattr(watch, "CHECK_EVERY_SECONDS", 0.01)
    return clock


@pytest.fixture
def begin_hearing():
    stop = Event()
    with ThreadPoolExecutor() as pool:
        yield lambda server: pool.submit(bench_of(server, stop).hear, task_of())
        stop.set()


@pytest.mark.parametrize("step", [Stall(), Whitespace()], ids=["stall", "endless whitespace"])
def test_a_reply_that_never_ends_is_hung_up_on_and_retried(server, clock, step):
    def never_ending_for_the_prosecutor(request):
        if request.judge != "Prosecutor":
            return Opine()
        clock.now += SILENCE_SECONDS * LONGEST_CALL + 1
        return step

    server.otherwise = never_ending_for_the_prosecutor
    bench = bench_of(server)
    assert re.search("in time|whitespace", bench.hear(task_of()).cause)
    server.wait_for(hang_ups=3)
    assert bench.hear(task_of(judge="Defense")).score == 4


def test_a_server_that_answers_nothing_at_all_stops_the_hearing_in_half_a_minute(
    server, clock, begin_hearing, monkeypatch
):
    monkeypatch.setattr(watch, "HEALTH_SECONDS", 0.05)
    server.script, server.health = [Stall()], None
    hearing = begin_hearing(server)
    server.wait_for(requests=1)
    clock.now += 31
    with pytest.raises(BenchUnavailable, match=r"is down\. It has stopped answering"):
        hearing.result(PATIENCE)
    assert len(server.requests) == 1


def test_a_healthy_server_may_take_five_minutes_to_load_and_to_read(ollama, clock, begin_hearing):
    ollama.allow(0)
    hearing = begin_hearing(ollama)
    ollama.wait_for(requests=1)
    while clock.now < 5 * 60:
        clock.now += SILENCE_SECONDS - 1
        ollama.wait_for(health_checks=ollama.health_checks + 2)  # By the second, the first has counted.
    ollama.allow()
    assert (hearing.result(PATIENCE).score, len(ollama.requests)) == (4, 1)


def test_a_stall_and_an_unanswered_trivial_prompt_stop_the_hearing_with_no_second_attempt(server, clock, begin_hearing):
    def stall(request):
        clock.now += 1 + SILENCE_SECONDS * (1 if request.judge else SHORTEST_SILENCE)
        return Stall()

    server.otherwise, server.health = stall, 404
    with pytest.raises(BenchUnavailable, match=r"is down.*no answer in time"):
        begin_hearing(server).result(PATIENCE)
    assert [request.judge for request in server.requests] == ["Prosecutor", None]


def test_many_waiting_calls_share_one_check_of_health_which_always_asks_something():
    connections, heard = [], Queue()

    class Health(BaseHTTPRequestHandler):
        def handle(self):
            connections.append(self.rfile.peek(3)[:3])
            super().handle()

        def do_GET(self):
            self.send_response_only(200)
            self.end_headers()

    class Waiting:
        def note_health(self, status):
            heard.put((self, current_thread(), status))

    import httpx  # noqa: F401  A call that waits has imported it.

    with HTTPServer(("127.0.0.1", 0), Health) as health, ExitStack() as calls:
        Thread(target=health.serve_forever, args=(0.01,), daemon=True).start()
        calls.callback(health.shutdown)
        server, told = Server(f"http://127.0.0.1:{health.server_port}"), {}
        for _ in range(20):
            calls.enter_context(watch.checking_health(Waiting(), PROVIDERS["openai"], server))
        while len(told) < 20:
            call, checker, status = heard.get(timeout=PATIENCE)
            told[call] = (checker, status)
        assert set(told.values()) == {(checker, 200)} and set(connections) == {b"GET"}
