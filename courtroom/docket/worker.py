"""A process that hears one submission after another. The rule bench is all Python, so threads would take turns."""

import os
import traceback
from functools import partial
from pathlib import Path
from threading import Event

from courtroom.errors import BenchUnavailable, Stopped, StoreError
from courtroom.hearing.conduct import hear
from courtroom.processes.child import answer_requests, dismissed
from courtroom.processes.garbage import tune_collector
from courtroom.processes.parent import Child, ChildDied
from courtroom.records.request import Access
from courtroom.store import Store

_GRACE_SECONDS = 1  # To end a clone and save its state, once the parent has gone.
_HALTS = (Stopped, BenchUnavailable, StoreError)  # What must halt the whole class.


class Worker:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._closed = False
        self._child = self._start()

    def hear(self, hearing_id: str, access: Access) -> None:
        """If the child dies, this hearing fails and a new child takes the next."""
        if not self._child.alive and not self._closed:
            self._child.close()
            self._child = self._start()
        try:
            self._child.send(hearing_id, access)
            reply = self._child.receive()
        except ChildDied:
            status = self._child.process.wait()
            if self._closed:
                raise Stopped from None
            cause = f"The process that was grading it died (exit status {status}), perhaps for lack of memory."
            self._store.hearings.release(hearing_id, "failed", cause)
            return
        for halt in _HALTS:
            if halt.__name__ in reply:
                raise halt(reply[halt.__name__])

    def dismiss(self) -> None:
        """Tells the child to end, from any thread."""
        self._closed = True
        self._child.dismiss()

    def close(self) -> None:
        self.dismiss()
        self._child.close(patience=5 * _GRACE_SECONDS)

    def _start(self) -> Child:
        return Child(__name__, str(self._store.database.path))


def hear_one(store: Store, hearing_id: str, access: Access, stop: Event) -> None:
    """Raises only what must halt the whole class. Any other failure is saved with its hearing."""
    try:
        hear(store, hearing_id, access, stop)
    except _HALTS:
        raise
    except Exception:
        if os.environ.get("COURTROOM_DEBUG"):
            traceback.print_exc()


def serve(database: str) -> None:
    tune_collector()
    answer_requests(partial(_answer, Store(Path(database), durable=False)), _GRACE_SECONDS)


def _answer(store: Store, hearing_id: str, access: Access) -> dict[str, str]:
    try:
        hear_one(store, hearing_id, access, dismissed)
    except _HALTS as error:
        return {halt.__name__: str(error) for halt in _HALTS if isinstance(error, halt)}
    return {}
