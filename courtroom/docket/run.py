"""A class run: check every link, then hear whoever has no verdict. Running again resumes, and retries failures."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from queue import SimpleQueue
from threading import Event
from typing import Literal, TypeVar

from courtroom.bench.choice import bench_status, open_bench
from courtroom.bench.status import needs_consent
from courtroom.docket.enrolment import Logins
from courtroom.docket.new_work import what_is_new
from courtroom.docket.progress import to_be_heard
from courtroom.docket.regrade import take_back_regrade
from courtroom.docket.same_work import is_unread, take_over
from courtroom.docket.worker import Worker, hear_one
from courtroom.errors import BenchUnavailable, CourtroomError, Stopped, StoreError
from courtroom.hearing.conduct import open_hearing
from courtroom.intake.checkout import check_source
from courtroom.records.request import Access
from courtroom.records.verdict import BenchChoice
from courtroom.store import Store
from courtroom.store.classes import Student
from courtroom.store.late_work import found_no_work
from courtroom.store.summaries import Hearing

Result = TypeVar("Result")
NewWork = Literal["ignore", "mention", "grade"]

_LINKS_AT_ONCE = 8
_MOST_WORKERS = 8  # Each holds its own OCR models.
_POLL_SECONDS = 0.25
_TAKEN_BACK = (
    "The regrade is taken back, so the class has its earlier rubric, bench and verdicts. "
    "When you regrade again, the model is asked nothing twice."
)


@dataclass(frozen=True)
class RunOptions:
    logins: Logins = field(default_factory=dict)
    new_work: NewWork = "ignore"  # What to do about students whose work has changed since their verdict.
    jobs: int | None = None
    remark: Callable[[str], None] = lambda _: None
    begun: Callable[[Sequence[Student]], None] = lambda _: None  # With those who will be heard.
    heard: Callable[[Student], None] = lambda _: None


def run_docket(store: Store, docket_id: str, access: Access, stop: Event, options: RunOptions | None = None) -> None:
    """Raises `Stopped` when paused, and `BenchUnavailable` or `StoreError` when nobody could be heard."""
    store.dockets.claim(docket_id)
    try:
        _ClassRun(store, docket_id, access, stop, options or RunOptions()).conduct()
        store.dockets.save_before_regrade(docket_id, None)
    except BenchUnavailable as error:
        if take_back_regrade(store, docket_id):
            raise BenchUnavailable(f"{error} {_TAKEN_BACK}") from error
        raise
    finally:
        store.dockets.release(docket_id)


@dataclass
class _ClassRun:
    store: Store
    docket_id: str
    access: Access
    stop: Event
    options: RunOptions
    workers: list[Worker] = field(default_factory=list)
    idle: "SimpleQueue[Worker]" = field(default_factory=SimpleQueue)

    def conduct(self) -> None:
        terms = self.store.dockets.get(self.docket_id).terms
        self._look_for_new_work()
        students = self._to_be_heard(terms.bench)
        unread = [student for student in students if not _hearing(student).filing and student.state != "running"]
        self._each(unread, self._check_link, _LINKS_AT_ONCE, self._mention)
        checked = (self.store.hearings.get(_hearing(student).id) for student in unread)
        failed = {hearing.id for hearing in checked if hearing.status == "failed"}
        if len(failed) < len(unread):
            self._read_starter(terms.starter)
        students = [student for student in students if _hearing(student).id not in failed]
        self.options.begun(students)
        if not students:
            return

        with ExitStack() as stack:
            if terms.bench.kind == "rules":
                jobs = min(len(students), self.options.jobs or min(max(_cores(), 2), _MOST_WORKERS))
                for _ in range(jobs):
                    self.workers.append(worker := Worker(self.store))
                    self.idle.put(worker)
                    stack.callback(worker.close)
            else:  # One process, so that one queue bounds the calls. The spare thread reads the next submission.
                jobs = self.options.jobs or min(open_bench(terms.bench).concurrency + 1, 2 * _MOST_WORKERS)
            self._hear_all(students, jobs)

    def _hear_all(self, students: Sequence[Student], jobs: int) -> None:
        """The slowest start first. Late work waits for the work that was in time, since it is mostly the same."""
        students = sorted(students, key=self._report_megabytes, reverse=True)
        in_time = [student for student in students if not _hearing(student).request.late_after]
        late = [student for student in students if _hearing(student).request.late_after]
        unread = {one.id: _hearing(one).id for one in in_time if is_unread(self.store, _hearing(one))}
        began = datetime.now(UTC)

        def hear_late(student: Student) -> Student:
            if student.id in unread and take_over(self.store, _hearing(student).id, unread[student.id], began):
                return self._as_now(student)
            return self._hear(student)

        for group, hear in ((in_time, self._hear), (late, hear_late)):
            self._each(group, hear, jobs, lambda _, student: self.options.heard(student))

    def _report_megabytes(self, student: Student) -> int:
        """Whole ones, so that only a report of pictures, such as a scan, leaves the roster's order."""
        return self.store.parts.size(_hearing(student).id, "report") // 10**6

    def _versions(self) -> list[Student]:
        """Each hand-in, once for each of its hearings."""
        hand_ins = self.store.dockets.hand_ins(self.docket_id)
        in_time = [one.model_copy(update={"late": None}) for one in hand_ins]
        return in_time + [one.model_copy(update={"on_time": one.late, "late": None}) for one in hand_ins if one.late]

    def _to_be_heard(self, bench: BenchChoice) -> list[Student]:
        """A verdict is not given up for a retry that cannot be made."""
        students = to_be_heard(self.store, self._versions())
        if self.options.new_work != "grade":
            settled = self._empty_beside_a_verdict()
            students = [student for student in students if _hearing(student).id not in settled]
        unheard = [student for student in students if student.state != "done"]
        if len(unheard) < len(students):
            status = bench_status(bench.kind, bench.model, contact_remote=not bench.note)
            if not status.ready or (bench.note and status.leaves_machine):
                why = needs_consent(status.sends_to) if status.ready else status.detail
                self.options.remark(f"What the model failed to answer is not asked again this time. {why}")
                return unheard
        return students

    def _empty_beside_a_verdict(self) -> set[str]:
        """Only late work was found. Reading the earlier version again would let a backdated commit lift the grade."""
        graded = (one for one in self.store.dockets.hand_ins(self.docket_id) if one.scorecard and one.days_late)
        return {one.on_time.id for one in graded if one.on_time and found_no_work(one.on_time)}

    def _each(
        self,
        students: Sequence[Student],
        work: Callable[[Student], Result],
        at_once: int,
        then: Callable[[Student, Result], None],
    ) -> None:
        """`then` is called on this thread, which also watches for a pause."""
        with ThreadPoolExecutor(max(at_once, 1)) as pool:
            waiting = list(reversed(students))
            running: dict[Future[Result], Student] = {}
            try:
                while waiting or running:
                    if self.stop.is_set() or self.store.dockets.get(self.docket_id).pausing:
                        raise Stopped
                    while waiting and len(running) < at_once:
                        student = waiting.pop()
                        running[pool.submit(work, student)] = student
                    for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                        then(running.pop(future), future.result())
            except BaseException:
                self.stop.set()
                for worker in self.workers:
                    worker.dismiss()
                raise

    def _look_for_new_work(self) -> None:
        """A hand-in that was read before its deadline is provisional, so any run after the deadline looks again."""
        early = self.store.hand_ins.read_early(self.docket_id)
        students = []
        for student in self._versions():
            hearing = student.hearing
            if hearing and (hearing.id in early or self.options.new_work != "ignore"):
                students.append(student)

        def look(student: Student) -> str:
            return self._renew(student, self.options.new_work == "grade" or _hearing(student).id in early)

        self._each(students, look, _LINKS_AT_ONCE, self._mention)

    def _renew(self, student: Student, take_in: bool) -> str:
        hearing, hand_ins = _hearing(student), self.store.hand_ins
        if hearing.filing is None:
            if take_in:
                hand_ins.unpin(hearing.id)
            return ""
        try:
            change = what_is_new(self.store, hearing, self._access_for(student), self.stop)
        except StoreError:
            raise
        except CourtroomError as error:
            return f"could not look for new work, so what was read before still counts. {error}"
        if not take_in:
            return change and f"{change}. The earlier work still counts, until you give --new-commits."
        with self.store.database.transaction():
            hand_ins.unpin(hearing.id)
            if not change:
                hand_ins.pin(hearing.id, hearing.filing.commit)
                return ""
            request, rubric = self.store.hearings.request(hearing.id), self.store.dockets.rubric(self.docket_id)
            renewed = open_hearing(self.store, request, rubric, hearing.bench, student.id)
            self.store.dockets.replace_hearing(hearing.id, renewed)
        return f"{change}, so it is graded again. Your corrections are kept, and flagged."

    def _read_starter(self, starter: str | None) -> None:
        """Before any student, since none can be heard without it."""
        prints = b""
        if starter:
            from courtroom.docket.fingerprints import starter_fingerprints  # It brings numpy, which is slow to load.

            prints = starter_fingerprints(starter, self.access, self.stop)
        self.store.dockets.save_starter_fingerprints(self.docket_id, prints)

    def _check_link(self, student: Student) -> str:
        hearing = _hearing(student)
        try:
            check_source(hearing.request.repo, self._access_for(student), self.stop)
        except CourtroomError as error:
            self.store.hearings.release(hearing.id, "failed", str(error))
            return str(error)
        if hearing.status == "failed":
            self.store.hearings.release(hearing.id, "waiting")
        return ""

    def _hear(self, student: Student) -> Student:
        hearing_id = _hearing(student).id
        # A page may be hearing it, or a worker of a killed run may be about to notice.
        while (hearing := self.store.hearings.find(hearing_id)) and hearing.status == "running":
            if self.stop.wait(_POLL_SECONDS):
                raise Stopped
        if self.workers:
            worker = self.idle.get()
            worker.hear(hearing_id, self._access_for(student))
            self.idle.put(worker)
        else:
            hear_one(self.store, hearing_id, self._access_for(student), self.stop)
        return self._as_now(student)

    def _as_now(self, student: Student) -> Student:
        return student.model_copy(update={"on_time": self.store.hearings.find(_hearing(student).id)})

    def _access_for(self, student: Student) -> Access:
        return replace(self.access, logins=self.options.logins.get(student.id, ()) + self.access.logins)

    def _mention(self, student: Student, remark: str) -> None:
        if remark:
            self.options.remark(f"{version_name(student)}: {remark}")


def version_name(student: Student) -> str:
    is_late = student.hearing and student.hearing.request.late_after
    return f"{student.name}, with late work" if is_late else student.name


def _hearing(student: Student) -> Hearing:
    assert student.hearing
    return student.hearing


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
