"""A scripted model server on loopback, in any provider's wire format. Left alone, it answers validly.

with ModelServer(scores={"Prosecutor": 2}) as server:
    server.configure(monkeypatch)  # or pass server.environment to a child process
    server.script = [Status(500), Say("free text")]  # the next two requests
    server.allow(4)  # the fifth request waits until server.allow()
"""

# mypy: ignore-errors
# The benchmark imports this, which would bring it under the type checks that tests are spared.

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from os.path import commonprefix

from courtroom.bench.providers import PROVIDERS
from courtroom.records.verdict import JUDGE_NAMES
from tests.support.waiting import PATIENCE
from tests.support.wire_formats import WIRE_FORMATS


def uncached_characters(prompts: list[str]) -> int:
    """What a prompt cache cannot serve: all that lies past the opening shared with the prompt before."""
    shared = (commonprefix(pair) for pair in pairwise(prompts))  # noqa: RUF071 (these are not paths)
    return sum(map(len, prompts)) - sum(map(len, shared))


def answer(said, quotation="", file=""):
    """The model detective's answer to a question."""
    return {"file": file, "quotation": quotation, "note": "A scripted reason.", "answer": said}


def observed(state, quotation="", file="", asked="It does what is asked"):
    return {"asked": asked, "file": file, "quotation": quotation, "note": "A scripted note.", "state": state}


def observations(*findings, sure="high"):
    """The model detective's answer on a criterion."""
    return {"findings": findings, "close_call": "", "sure": sure}


@dataclass
class Request:
    body: dict
    headers: dict
    model: str
    prompt: str
    schema: dict | None
    json_only: bool
    pictures: int

    @property
    def judge(self):
        """None for a detective's question."""
        role = self.prompt.rpartition("\n\n")[2]
        return next((judge for judge, name in JUDGE_NAMES.items() if role.startswith(f"You are the {name}")), None)

    @property
    def is_reading(self):
        return "You are the detective" in self.prompt

    @property
    def criterion(self):
        """The criterion's name."""
        named = re.search(r"^Criterion: (.*)", self.prompt, re.MULTILINE)
        return named and named[1]


@dataclass
class Opine:
    """A valid opinion, or to the model detective a valid reading, with these fields changed."""

    fields: dict = field(default_factory=dict)
    finish: str = "stop"  # Or "length", or "refusal".


@dataclass
class Say:
    text: str
    finish: str = "stop"


@dataclass
class Status:
    code: int
    message: str = "scripted failure"
    retry_after: float | str | None = None
    headers: dict = field(default_factory=dict)
    error: dict = field(default_factory=dict)  # Further fields of the body's error.


class Stall:
    """Takes the request, and says nothing."""


class Whitespace:
    """Sends whitespace until the client hangs up."""


class DieHalfway:
    """Sends half of a valid reply, and drops the connection."""


class ModelServer:
    def __init__(self, kind="ollama", scores=4, argument=None, delay=0, models=None) -> None:
        self.kind, self.wire = kind, WIRE_FORMATS[kind]
        self.scores = scores  # A number, a dict by judge (4 for the others), or a function of the request.
        self.argument = argument
        self.delay = delay
        self.models = models or [PROVIDERS[kind].default_model or "local-model"]
        self.listing = None  # A body or a `Status`, in place of the list of `models`.
        self.details = {}  # Ollama's details of a model, or llama.cpp's properties.
        self.health = 200  # The status that it gives when asked about its health. None: it gives no answer.
        self.health_checks = 0
        self.reading = {}  # The detective's answers, or functions of the request, by words of their topic.
        self.script = []  # Steps for the next requests.
        self.otherwise = lambda request: Opine()  # The step once the script is used up.
        self.requests = []
        self.connections = self.most_at_once = self.hang_ups = 0
        self._at_once = 0
        self._allowed = None
        self._closing = threading.Event()
        self._changed = threading.Condition()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.scripted = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        self.environment = self.wire.environment(self.url)

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._closing.set()
        self.allow()
        self._http.shutdown()
        self._http.server_close()

    def configure(self, monkeypatch):
        for name, value in self.environment.items():
            monkeypatch.setenv(name, value)
        return self

    def allow(self, total=None):
        """Answer only the first `total` requests, and hold the others. None answers them all."""
        with self._changed:
            self._allowed = total
            self._changed.notify_all()

    def wait_for(self, requests=0, hang_ups=0, health_checks=0):
        with self._changed:
            assert self._changed.wait_for(
                lambda: (
                    len(self.requests) >= requests and self.hang_ups >= hang_ups and self.health_checks >= health_checks
                ),
                PATIENCE,
            )

    def _read(self, request):
        """Left alone, it quotes the longest line for a criterion, and settles and challenges no fact."""
        work, _, asked = request.prompt.rpartition("</data>")
        lines = work.partition("=== The list of files ===")[2].partition("\n===")[2].splitlines()[1:]
        line = max((line for line in lines if not line.startswith(("=== ", "["))), key=len, default="")
        usual = {"criterion": observations(observed("written", line)), "question": answer("unknown"), "challenges": []}
        reply = {}
        for key, kind, text in re.findall(r"^\[(([a-z]+)_\d+)]\n(.*?)\n\n", asked, re.MULTILINE | re.DOTALL):
            given = next((given for words, given in self.reading.items() if words in text), usual[kind])
            reply[key] = given(request) if callable(given) else given
        return reply

    def opinion(self, request):
        if request.is_reading:
            return self._read(request)
        scores = self.scores(request) if callable(self.scores) else self.scores
        name = JUDGE_NAMES.get(request.judge, "model")
        return {
            "argument": self.argument or f"The {name} has weighed the evidence on {request.criterion}.",
            "cited_evidence": re.findall(r"^- (\S+) FOUND", request.prompt, re.MULTILINE)[:2],
            "cited_absences": re.findall(r"^- (\S+) ABSENT", request.prompt, re.MULTILINE)[:2],
            "charges": ["A scripted charge"],
            "mitigations": ["A scripted mitigation"],
            "remediation": ["A scripted remedy"],
            "score": scores.get(request.judge, 4) if isinstance(scores, dict) else scores,
        }

    def _step_for(self, request):
        with self._changed:
            self.requests.append(request)
            number = len(self.requests)
            step = self.script.pop(0) if self.script else self.otherwise(request)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._allowed is None or number <= self._allowed)
        self._closing.wait(self.delay)
        with self._changed:
            self._at_once -= 1
        return step

    def _note_health_check(self):
        with self._changed:
            self.health_checks += 1
            self._changed.notify_all()

    def _note_hang_up(self):
        with self._changed:
            self.hang_ups += 1
            self._changed.notify_all()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def handle(self):
        self.server.scripted.connections += 1
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        server = self.server.scripted
        if self.path.endswith(PROVIDERS[server.kind].health_path):
            self._tell_health(server)
        elif self.path == "/props":
            self._send(200, json.dumps(server.details))
        elif isinstance(server.listing, Status):
            self._fail(server.listing)
        else:
            self._send(200, json.dumps(server.listing or server.wire.listing(server.models)))

    def do_POST(self):
        server = self.server.scripted
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/api/show":
            self._send(200, json.dumps(server.details))
            return
        request = Request(body, dict(self.headers), **server.wire.read(self.path, body))
        match server._step_for(request):
            case Opine(fields, finish):
                self._send(200, server.wire.reply(json.dumps(server.opinion(request) | fields), finish))
            case Say(text, finish):
                self._send(200, server.wire.reply(text, finish))
            case Status() as status:
                self._fail(status)
            case DieHalfway():
                self._send(200, server.wire.reply(json.dumps(server.opinion(request)), "stop"), share=0.5)
            case Stall():
                with suppress(ConnectionError):
                    self.rfile.read(1)
                server._note_hang_up()
            case Whitespace():
                self._send_whitespace(server)

    def _tell_health(self, server):
        server._note_health_check()
        if server.health is None:
            self.rfile.read(1)
        else:
            self._send(server.health, "{}")

    def _send_whitespace(self, server):
        self.send_response(200)
        self.end_headers()
        with suppress(ConnectionError):
            while not server._closing.wait(0.005):
                self.wfile.write(server.wire.piece(" \n" * 10).encode())
        server._note_hang_up()

    def _fail(self, status):
        body, headers = self.server.scripted.wire.error(status.code, status.message, status.retry_after)
        if status.error:
            body["error"] |= status.error
        self._send(status.code, json.dumps(body), headers | status.headers)

    def _send(self, code, text, headers=None, share=1):
        data = text.encode()
        self.send_response(code)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data[: int(len(data) * share)])
