"""Telling a reply that is slow from one that will never end."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from threading import Event, Thread
from time import monotonic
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

    @contextmanager
    def checking_health(self, provider: Provider, server: Server) -> Iterator[None]:
        ended = Event()

        def keep_checking() -> None:
            while not ended.wait(CHECK_EVERY_SECONDS):
                self._check_health(provider, server)

        Thread(target=keep_checking, name="model-health", daemon=True).start()
        try:
            yield
        finally:
            ended.set()

    def _check_health(self, provider: Provider, server: Server) -> None:
        try:
            status, _ = server.get(provider.health_path, provider.headers(server), HEALTH_SECONDS)
        except OSError:
            self._is_frozen = monotonic() - self._alive_at > SHORTEST_SILENCE * self._silence
            return
        self._alive_at = monotonic()
        # Before its first word, a healthy server may be loading the model or reading the prompt.
        # Any other status shows only that something answers, which may be a proxy.
        if status == HTTPStatus.OK and not self._text:
            self._working_at = self._alive_at
