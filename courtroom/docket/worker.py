"""A process that hears one submission after another. The rule bench is all Python, so threads would take turns."""

import os
import pickle
import subprocess
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Thread
from typing import IO, cast

from courtroom.errors import BenchUnavailable, Stopped, StoreError
from courtroom.hearing.conduct import hear
from courtroom.processes.garbage import tune_collector
from courtroom.records.request import Access
from courtroom.store import Store

_START = "from courtroom.docket.worker import serve; serve()"
_GRACE_SECONDS = 1  # To end a clone and save its state, once the parent has gone.


class Worker:
    """The parent's end. The child is a fresh Python, because a fork of a threaded server can deadlock."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._closed = False
        self._start()

    def hear(self, hearing_id: str, access: Access) -> None:
        """If the child dies, this hearing fails and a new child takes the next."""
        if self._process.poll() is not None and not self._closed:
            self._restart()
        try:
            pickle.dump((hearing_id, access), self._jobs)
            self._jobs.flush()
            halt = pickle.load(self._replies)
        except (OSError, EOFError, ValueError):
            status = self._process.wait()
            if self._closed:
                raise Stopped from None
            cause = f"The process that was grading it died (exit status {status}), perhaps for lack of memory."
            self._store.hearings.release(hearing_id, "failed", cause)
            return
        if halt:
            raise halt

    def dismiss(self) -> None:
        """Tells the child to end, from any thread."""
        self._closed = True
        with suppress(OSError):
            self._jobs.close()

    def close(self) -> None:
        self.dismiss()
        try:
            self._process.wait(5 * _GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._replies.close()

    def _start(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(self._store.database.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("COURTROOM_DEBUG") else subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C goes to the parent alone, which must not take it for a crash.
        )
        self._jobs = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    def _restart(self) -> None:
        with suppress(OSError):
            self._jobs.close()
        self._replies.close()
        self._start()


def hear_one(store: Store, hearing_id: str, access: Access, stop: Event) -> None:
    """Raises only what must halt the whole class. Any other failure is saved with its hearing."""
    try:
        hear(store, hearing_id, access, stop)
    except (Stopped, BenchUnavailable, StoreError):
        raise
    except Exception:
        if os.environ.get("COURTROOM_DEBUG"):
            traceback.print_exc()


def serve() -> None:
    """The child's end. It lives for as long as its input is open, so it dies with the parent however that dies."""
    tune_collector()
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: SimpleQueue[tuple[str, Access] | None] = SimpleQueue()
    stop = Event()
    Thread(target=_listen, args=(jobs, stop), daemon=True).start()
    store = Store(Path(sys.argv[1]), durable=False)
    while job := jobs.get():
        halt = None
        try:
            hear_one(store, *job, stop)
        except (Stopped, BenchUnavailable, StoreError) as error:
            halt = error
        with suppress(OSError):
            pickle.dump(halt, replies)
            replies.flush()
    _leave()


def _listen(jobs: "SimpleQueue[tuple[str, Access] | None]", stop: Event) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    stop.set()
    jobs.put(None)
    time.sleep(_GRACE_SECONDS)
    _leave()


def _leave() -> None:
    """At once. All that was done is in the store, and the reader and a clone's keeper see their input close."""
    os._exit(0)
