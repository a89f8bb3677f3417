"""The child's end of the protocol in `parent.py`. A child ends when its parent dismisses it, or dies in any way."""

import json
import os
import pickle
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Thread
from typing import IO, Any

dismissed = Event()
_requests: SimpleQueue[tuple[Any, ...] | None] = SimpleQueue()
_replies: IO[bytes]


def answer_requests(answer: Callable[..., dict[str, Any]], grace_seconds: float = 0) -> None:
    """Never returns. Once `dismissed` is set, an answer under way has `grace_seconds` to put things in order."""
    global _replies
    # The pipes move off the standard streams. On Windows, importing numpy hangs while a thread waits on stdin.
    # Anywhere, a library that prints would garble the replies.
    pipe, _replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    Thread(target=_listen, args=(pipe, grace_seconds), daemon=True).start()
    while (request := _requests.get()) is not None:
        reply(answer(*request))
    os._exit(0)  # At once: nothing is left to save, and our own children see their pipes close.


def reply(message: dict[str, Any]) -> None:
    with suppress(OSError):
        _replies.write(json.dumps(message).encode() + b"\n")
        _replies.flush()


def _listen(pipe: IO[bytes], grace_seconds: float) -> None:
    """This thread sees the pipe close even while an answer hangs."""
    with suppress(Exception):  # The end of the pipe, perhaps in the middle of a request.
        while True:
            _requests.put(pickle.load(pipe))
    dismissed.set()
    _requests.put(None)
    time.sleep(grace_seconds)
    os._exit(0)
