"""Telling a reply that is slow from one that will never end."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from threading import Lock, Thread
from time import monotonic, sleep
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler

from courtroom.bench.faults import TIMED_OUT, BadReply, ServerFrozen, Stalled
from courtroom.bench.providers.base import Provider
from courtroom.bench.server import Server

SILENCE_SECONDS = 120
LONGEST_CALL = 3  # Times the silence allowed. Not more: a server whose model has hung still says that it is healthy.
SHORTEST_SILENCE = 0.25  # Times the silence allowed, for a server that does not even answer about its health.
CHECK_EVERY_SECONDS = 5
HEALTH_SECONDS = 10
MOST_WHITESPACE = 200
MOST_CHARACTERS_A_TOKEN = 30  # For a server that ignores the limit on a reply.


class Watch(BaseCallbackHandler):
    """Over one call. The client's own timeout would not do: any byte resets it, and it cannot tell slow from dead."""

    raise_error = True
    run_inline = True

    def __init__(self, silence: float, reply_tokens: int) -> None:
        self._most_characters = MOST_CHARACTERS_A_TOKEN * reply_tokens
        self._silence = silence
        self._started = self._working_at = self._alive_at = monotonic()
        self._text = ""
        self._is_frozen = False

    def require_hope(self) -> None:
        if self._is_frozen:
            raise ServerFrozen("It has stopped answering, even about its health.")
        if monotonic() > min(self._working_at + self._silence, self._started + LONGEST_CALL * self._silence):
            raise Stalled(TIMED_OUT)

    def on_llm_new_token(self, token: Any, **kwargs: Any) -> None:
        self._working_at = self._alive_at = monotonic()
        self._text += str(token)
        if len(self._text) - len(self._text.rstrip()) > MOST_WHITESPACE:
            raise BadReply("The reply ran on in whitespace.")
        if len(self._text) > self._most_characters:
            raise BadReply("The reply ran on without end.")

    def note_health(self, status: int | None) -> None:
        """None if nothing answered."""
        if status is None:
            self._is_frozen = monotonic() - self._alive_at > SHORTEST_SILENCE * self._silence
            return
        self._alive_at = monotonic()
        # Before its first word, a healthy server may be loading the model or reading the prompt.
        # Any other status shows only that something answers, which may be a proxy.
        if status == HTTPStatus.OK and not self._text:
            self._working_at = self._alive_at


_waiting: dict[tuple[str, Server], set[Watch]] = {}  # A server is here for as long as a thread checks on it.
_waiting_lock = Lock()


@contextmanager
def checking_health(watch: Watch, provider: Provider, server: Server) -> Iterator[None]:
    """All the calls that wait for one server share one check."""
    key = (provider.health_path, server)
    with _waiting_lock:
        if key not in _waiting:
            _waiting[key] = set()
            Thread(target=_keep_checking, args=(provider, server), name="model-health", daemon=True).start()
        _waiting[key].add(watch)
    try:
        yield
    finally:
        with _waiting_lock:
            _waiting[key].remove(watch)


def _keep_checking(provider: Provider, server: Server) -> None:
    key = (provider.health_path, server)
    while True:
        with _waiting_lock:
            earlier = set(_waiting[key])
            if not earlier:
                del _waiting[key]
                return
        sleep(CHECK_EVERY_SECONDS)
        with _waiting_lock:
            watches = set(_waiting[key])
        if watches & earlier:  # A server that answers every call quickly needs no check.
            status = _health_of(provider, server)
            for watch in watches:
                watch.note_health(status)


def _health_of(provider: Provider, server: Server) -> int | None:
    try:
        return server.get(provider.health_path, provider.headers(server), HEALTH_SECONDS)[0]
    except OSError:
        return None
