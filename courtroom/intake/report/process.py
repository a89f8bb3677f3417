"""The child processes that read reports. pdfium is not thread-safe, and takes its process down when it fails."""

import atexit
import json
import time
from contextlib import suppress
from pathlib import Path
from threading import BoundedSemaphore, Event, Thread
from typing import Any

from courtroom.catalogue import DEFAULT
from courtroom.intake.report.child import limits
from courtroom.intake.report.child.limits import Refused
from courtroom.processes.parent import Child, ChildDied

_ENVIRONMENT = {"ORT_DISABLE_TELEMETRY": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_WATCH_SECONDS = 0.2


class Reader(Child):
    """Serves one request at a time, within the limits on time and memory."""

    def __init__(self) -> None:
        stages = json.dumps(DEFAULT.diagram_stages)
        super().__init__("child.main", stages, found_in=Path(__file__).parent, environment=_ENVIRONMENT)
        self._seconds: float = 0
        self._cause_of_death = "it crashed the reader"
        self._is_warming_up = False

    def warm_up(self) -> None:
        """Returns at once."""
        self.send("pdf.warm_up")
        self._is_warming_up = True

    def ask(self, task: str, arguments: tuple[object, ...]) -> dict[str, Any]:
        self._seconds = limits.SECONDS
        done = Event()
        Thread(target=self._watch, args=(done,), daemon=True).start()
        try:
            self.send(task, *arguments)
            if self._is_warming_up:
                self._is_warming_up = False
                self.receive()
            while "more_seconds" in (reply := self.receive()):
                self._seconds += reply["more_seconds"]
            return reply
        except ChildDied:
            raise Refused(self._cause_of_death) from None
        finally:
            done.set()

    def _watch(self, done: Event) -> None:
        started = time.monotonic()
        while not done.wait(_WATCH_SECONDS):
            if time.monotonic() - started > self._seconds:
                self._cause_of_death = f"reading it took more than the limit of {self._seconds:g} seconds"
            elif self.memory() > limits.MEMORY_BYTES:
                self._cause_of_death = f"reading it took more than the limit of {limits.MEMORY_BYTES // 10**6} MB"
            else:
                continue
            self.kill()
            return


_idle: list[Reader] = []
_places = BoundedSemaphore(limits.READERS)


def in_child(task: str, *arguments: object) -> Any:
    """The result of a function of the `child` package, named as "module.function". Raises Refused."""
    with _places:
        reader = _free_reader()
        try:
            reply = reader.ask(task, arguments)
        except BaseException:
            reader.close()
            raise
        _idle.append(reader)
    if "refused" in reply:
        raise Refused(reply["refused"])
    return reply["result"]


def expect_report() -> None:
    """A reader loads its libraries on another core, while this process loads its own."""
    if not _idle:
        reader = Reader()
        reader.warm_up()
        _idle.append(reader)


@atexit.register
def stop_readers() -> None:
    with suppress(IndexError):
        while True:
            _idle.pop().close()


def _free_reader() -> Reader:
    with suppress(IndexError):
        while not (reader := _idle.pop()).alive:
            reader.close()
        return reader
    return Reader()
