"""The reader's loop: a pickled request on stdin, and lines of JSON on stdout."""

import json
import os
import pickle
import signal
import sys
from importlib import import_module
from queue import SimpleQueue
from threading import Thread
from typing import Any

from .limits import Refused

Request = tuple[str, tuple[Any, ...]]  # "module.function", and its arguments.


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    requests: SimpleQueue[Request] = SimpleQueue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        task, arguments = requests.get()
        module, function = task.split(".")
        try:
            _send(result=getattr(import_module(f".{module}", __package__), function)(*arguments))
        except Refused as refusal:
            _send(refused=str(refusal))
        except Exception as error:
            _send(refused=f"the reader failed on it ({type(error).__name__}: {error})")


def ask_for_time(seconds: float) -> None:
    _send(more_seconds=seconds)


def _listen(requests: SimpleQueue[Request]) -> None:
    """Stdin closes when the parent dies, however it dies. This thread sees that even while pdfium hangs."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _send(**message: object) -> None:
    print(json.dumps(message), flush=True)
