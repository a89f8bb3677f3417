"""Work that outlives a click, a page switch and a reload. Pages follow it through the store."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event, Lock, Thread

from courtroom.errors import CourtroomError, Stopped
from courtroom.records.request import Access
from courtroom.store import Store

POLL_SECONDS = 1  # How often a page looks at work that is under way.
_PATIENCE_SECONDS = 5
_log = logging.getLogger(__name__)


@dataclass
class _Job:
    stop: Event = field(default_factory=Event)
    over: Event = field(default_factory=Event)
    failure: str = ""


_jobs: dict[str, _Job] = {}
_votes_at_start: dict[str, int] = {}
_starting = Lock()


def start(key: str, work: Callable[[Event], object]) -> None:
    """Run `work(stop)` in a thread, unless it is running already."""
    with _starting:
        if not is_running(key):
            job = _jobs[key] = _Job()
            Thread(target=_run, args=(job, work), name=f"courtroom-{key}", daemon=True).start()


def start_hearing(store: Store, hearing_id: str, access: Access) -> None:
    """Begin a hearing, resume it, or hear again what was corrected."""

    def work(stop: Event) -> None:
        from courtroom.hearing.conduct import hear  # Brings in the detectives, which a reader does not need.

        _votes_at_start[hearing_id] = len(store.votes.fingerprints(hearing_id))
        hear(store, hearing_id, access, stop)

    start(hearing_id, work)


def votes_at_start(hearing_id: str) -> int:
    """How many votes a resumed hearing already had, which say nothing about its pace."""
    return _votes_at_start.get(hearing_id, 0)


def is_running(key: str) -> bool:
    return key in _jobs and not _jobs[key].over.is_set()


def is_stopping(key: str) -> bool:
    return is_running(key) and _jobs[key].stop.is_set()


def failure(key: str) -> str:
    """Why the last run under this key failed, if it did."""
    return _jobs[key].failure if key in _jobs else ""


def stop(key: str) -> None:
    if key in _jobs:
        _jobs[key].stop.set()


def stop_all() -> None:
    """For when the server shuts down: each job gets a moment to save its state and clear its folders."""
    jobs = list(_jobs.values())
    for job in jobs:
        job.stop.set()
    for job in jobs:
        job.over.wait(_PATIENCE_SECONDS)


def _run(job: _Job, work: Callable[[Event], object]) -> None:
    try:
        work(job.stop)
    except Stopped:
        pass
    except CourtroomError as error:
        job.failure = str(error)
    except Exception as error:
        _log.exception("Work in the background failed.")
        job.failure = f"Courtroom failed unexpectedly: {type(error).__name__}: {error}"
    finally:
        job.over.set()
