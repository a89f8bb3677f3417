"""The child processes that read reports. pdfium is not thread-safe, and takes its process down when it fails."""

import atexit
import json
import os
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import BoundedSemaphore, Event, Thread
from typing import IO, Any, cast

from courtroom.intake.report.child import limits
from courtroom.intake.report.child.limits import Refused

_START = "import sys; sys.path.append(sys.argv[1]); from child.main import serve; serve()"
_ENVIRONMENT = {"ORT_DISABLE_TELEMETRY": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_WATCH_SECONDS = 0.2


class Reader:
    """One child, which serves one request at a time."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(Path(__file__).parent)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
        )
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = cast(IO[bytes], self.process.stdout)
        self._seconds: float = 0
        self._cause_of_death = "it crashed the reader"

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def ask(self, task: str, arguments: tuple[object, ...]) -> dict[str, Any]:
        self._seconds = limits.SECONDS
        done = Event()
        Thread(target=self._watch, args=(done,), daemon=True).start()
        try:
            with suppress(OSError, ValueError):  # A broken pipe, or a reply cut short: the child has died.
                pickle.dump((task, arguments), self._requests)
                self._requests.flush()
                while "more_seconds" in (reply := json.loads(self._replies.readline())):
                    self._seconds += reply["more_seconds"]
                return cast(dict[str, Any], reply)
            raise Refused(self._cause_of_death)
        finally:
            done.set()

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self._replies.close()
        with suppress(OSError):
            self._requests.close()

    def _watch(self, done: Event) -> None:
        started = time.monotonic()
        while not done.wait(_WATCH_SECONDS):
            if time.monotonic() - started > self._seconds:
                self._cause_of_death = f"reading it took more than the limit of {self._seconds:g} seconds"
            elif self._memory() > limits.MEMORY_BYTES:
                self._cause_of_death = f"reading it took more than the limit of {limits.MEMORY_BYTES // 10**6} MB"
            else:
                continue
            self.process.kill()
            return

    def _memory(self) -> int:
        import psutil

        with suppress(psutil.Error):
            child = psutil.Process(self.process.pid)
            family = [child, *child.children()] if os.name == "nt" else [child]  # There, python.exe is a launcher.
            return sum(member.memory_info().rss for member in family)
        return 0


_idle: list[Reader] = []
_places = BoundedSemaphore(limits.READERS)


def in_child(task: str, *arguments: object) -> Any:
    """The result of a function of the `child` package, named as "module.function". Raises Refused."""
    with _places:
        reader = _free_reader()
        try:
            reply = reader.ask(task, arguments)
        except BaseException:
            reader.stop()
            raise
        _idle.append(reader)
    if "refused" in reply:
        raise Refused(reply["refused"])
    return reply["result"]


@atexit.register
def stop_readers() -> None:
    with suppress(IndexError):
        while True:
            _idle.pop().stop()


def _free_reader() -> Reader:
    with suppress(IndexError):
        while not (reader := _idle.pop()).alive:
            reader.stop()
        return reader
    return Reader()
