"""Opening a hearing, and taking it to a verdict."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event

from courtroom.bench.choice import open_bench
from courtroom.detectives.catalog import probes_for
from courtroom.errors import BenchUnavailable, CourtroomError, Stopped, StoreError
from courtroom.intake.links import locate
from courtroom.record import Audit, BenchChoice, Vote
from courtroom.request import Access, Request
from courtroom.rubric import Rubric
from courtroom.sitting import Sitting
from courtroom.store import Store
from courtroom.store.records import Stage, Status


def open_hearing(store: Store, request: Request, rubric: Rubric, bench: BenchChoice, seat: str | None = None) -> str:
    """File a request. Credentials in its links are dropped: `links.locate` gives them, for `Access`."""
    probes_for(rubric)
    links = {"report_link": request.report_link, "starter": request.starter}
    links |= {} if request.archive else {"repo": request.repo}
    storable = {field: locate(link)[0] for field, link in links.items() if link is not None}
    return store.hearings.open(request.model_copy(update=storable), rubric, bench, seat)


def hear(
    store: Store,
    hearing_id: str,
    access: Access = Access(),
    stop: Event | None = None,
    progress: Callable[[Stage | Vote], None] = lambda _: None,
) -> Audit:
    """Run a hearing, or resume it, or hear again what changed. Its status and any failure's cause are saved."""
    from courtroom import graph  # LangGraph is slow to import, and pages that only read do not need it.

    stop = stop or Event()
    store.hearings.claim(hearing_id)
    try:
        hearing = store.hearings.get(hearing_id)
        bench = open_bench(hearing.bench, stop)
        audit = graph.run(Sitting(store, hearing_id, store.hearings.rubric(hearing_id), bench, access, stop, progress))
        if audit is None:
            raise CourtroomError(f"{hearing.request.repo}: there is nothing to judge: no files and no readable report.")
    except BaseException as error:
        with suppress(StoreError):  # It then counts as stopped once this process ends.
            store.hearings.release(hearing_id, *_outcome(error))
        raise
    store.hearings.release(hearing_id, "done")
    return audit


def _outcome(error: BaseException) -> tuple[Status, str]:
    match error:
        case Stopped() | KeyboardInterrupt() | SystemExit():
            return "stopped", ""
        case BenchUnavailable() | StoreError():
            return "stopped", str(error)
        case CourtroomError():
            return "failed", str(error)
        case _:
            return "failed", f"Courtroom failed unexpectedly: {type(error).__name__}: {error}"
