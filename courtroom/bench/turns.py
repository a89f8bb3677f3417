"""One queue for each server, shared by every hearing in the process."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, Event

from courtroom.errors import Stopped
from courtroom.records.verdict import JUDGES

POLL_SECONDS = 0.05  # How soon a stop is noticed.
HOLD_SECONDS = 1.0

_queues: dict[tuple[str, int], "Turns"] = {}


def turns_at(url: str, slots: int) -> "Turns":
    return _queues.setdefault((url, slots), Turns(slots))


class Turns:
    """First come, first served, except that a single slot is held a moment for a criterion's next judge.

    Such a server remembers only its last prompt, so another hearing's call in between would cost a full reading.
    """

    def __init__(self, slots: int) -> None:
        self._slots = slots
        self._changed = Condition()
        self._waiting: list[object] = []
        self._busy = 0
        self._paused_until = 0.0
        self._case: str | None = None
        self._judges_heard = 0
        self._held_until = 0.0

    @contextmanager
    def take(self, case: str | None, stop: Event) -> Iterator[None]:
        """`case` is the same for the three judges of one criterion, and None for any other call."""
        ticket = object()
        with self._changed:
            self._waiting.append(ticket)
            try:
                while not stop.is_set() and not self._may_go(ticket, case):
                    self._changed.wait(POLL_SECONDS)
            finally:
                self._waiting.remove(ticket)
            if stop.is_set():
                raise Stopped
            self._busy += 1
            self._judges_heard = self._judges_heard % len(JUDGES) + 1 if case == self._case else 1
            self._case = case
        try:
            yield
        finally:
            with self._changed:
                self._busy -= 1
                more_to_come = self._slots == 1 and case is not None and self._judges_heard < len(JUDGES)
                self._held_until = time.monotonic() + HOLD_SECONDS if more_to_come else 0
                self._changed.notify_all()

    def pause(self, seconds: float) -> None:
        """A rate limit holds for every caller, not only for the one who hit it."""
        with self._changed:
            self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    def wait_out_pause(self, stop: Event) -> None:
        while (left := self._paused_until - time.monotonic()) > 0 and not stop.is_set():
            stop.wait(left)
        if stop.is_set():
            raise Stopped

    def _may_go(self, ticket: object, case: str | None) -> bool:
        if self._busy >= self._slots:
            return False
        if time.monotonic() < self._held_until:
            return case == self._case
        return self._waiting[0] is ticket
