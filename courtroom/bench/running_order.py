"""The order in which one hearing's judges are heard."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Condition

from courtroom.bench.protocol import JudicialTask


class RunningOrder:
    """The graph has a thread for each detective, which may be more threads than the bench has slots."""

    def __init__(self) -> None:
        self._unheard: list[JudicialTask] = []
        self._moved = Condition()

    def fix(self, tasks: Iterable[JudicialTask]) -> None:
        self._unheard = list(tasks)

    @contextmanager
    def turn_of(self, task: JudicialTask, at_once: int) -> Iterator[None]:
        with self._moved:
            self._moved.wait_for(lambda: task not in self._unheard[at_once:])
        try:
            yield
        except BaseException:
            with self._moved:
                self._unheard.clear()  # The graph drops the tasks that it has not begun, so nobody may wait for them.
            raise
        finally:
            with self._moved:
                self._unheard = [other for other in self._unheard if other is not task]
                self._moved.notify_all()
