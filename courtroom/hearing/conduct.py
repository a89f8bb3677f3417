"""Opening a hearing, and taking it to a verdict."""

import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from threading import Event, Thread

from courtroom.bench.choice import open_bench
from courtroom.detectives.facts import probes_for
from courtroom.errors import NOTHING_TO_JUDGE, BenchUnavailable, CourtroomError, Stopped, StoreError
from courtroom.hearing.run import HearingRun
from courtroom.intake.junit import masked_junit
from courtroom.intake.links import locate
from courtroom.records.request import Access, Request
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import BenchChoice, Verdict, Vote
from courtroom.store import Store
from courtroom.store.rubrics import Rubrics
from courtroom.store.summaries import Stage, Status


def open_hearing(
    store: Store, request: Request, rubric: Rubric, bench: BenchChoice, student_key: str | None = None
) -> str:
    """File a request. Credentials in its links are dropped: `links.locate` gives them, for `Access`."""
    probes_for(rubric)
    links = {"report_link": request.report_link, "starter": request.starter}
    links |= {} if request.archive else {"repo": request.repo}
    storable = {field: locate(link)[0] for field, link in links.items() if link is not None}
    junit = request.junit and masked_junit(request.junit)
    return store.hearings.open(request.model_copy(update={**storable, "junit": junit}), rubric, bench, student_key)


def reopen(store: Store, earlier_id: str, rubric: Rubric, bench: BenchChoice, *, is_an_edit: bool = False) -> str:
    """A new hearing of the same hand-in. It has the decisions that were made under a rubric of this identity.

    With `is_an_edit`, the instructor says that the earlier hearing's rubric is the same one, whatever its identity.
    """
    with store.database.transaction():
        hearing_id = store.hearings.reopen(earlier_id, rubric, bench)
        if is_an_edit:
            store.corrections.carry(earlier_id, hearing_id)
            rubrics = Rubrics(store.database)
            if not rubrics.blind_grade(hearing_id).scores:
                rubrics.save_blind_grade(hearing_id, rubrics.blind_grade(earlier_id))
    return hearing_id


def hear(
    store: Store,
    hearing_id: str,
    access: Access = Access(),
    stop: Event | None = None,
    progress: Callable[[Stage | Vote], None] = lambda _: None,
) -> Verdict:
    """Run a hearing, or resume it, or hear again what changed. Its status and any failure's cause are saved."""
    stop = stop or Event()
    store.hearings.claim(hearing_id)
    try:
        hearing = store.hearings.get(hearing_id)
        bench = open_bench(hearing.bench, stop)
        verdict = _run(HearingRun(store, hearing_id, store.hearings.rubric(hearing_id), bench, access, stop, progress))
        if verdict is None:
            raise CourtroomError(f"{hearing.request.repo}: {NOTHING_TO_JUDGE}: no files and no readable report.")
    except BaseException as error:
        with suppress(StoreError):  # It then counts as stopped.
            store.hearings.release(hearing_id, *_outcome(error))
        raise
    store.hearings.release(hearing_id, "done")
    return verdict


def _run(hearing_run: HearingRun) -> Verdict | None:
    """LangGraph takes about as long to import as a submission takes to read, so the first hearing does both at once."""
    if "courtroom.hearing.graph" not in sys.modules:
        Thread(target=_import_graph, daemon=True).start()
        _ = hearing_run.submission
    from courtroom.hearing import graph

    return graph.hear(hearing_run)


def _import_graph() -> None:
    with suppress(Exception):  # The hearing's own import then reports it.
        import_module("courtroom.hearing.graph")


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
