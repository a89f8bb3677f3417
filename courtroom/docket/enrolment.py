"""A roster becomes a class's students, each with a hearing that waits. An edited roster changes only what it must."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path
from secrets import token_hex

from courtroom.docket.recognising import find_students
from courtroom.docket.reports import Reports
from courtroom.errors import CourtroomError
from courtroom.hearing.conduct import open_hearing
from courtroom.hearing.settle import catch_up
from courtroom.intake.links import is_link, locate, without_credentials
from courtroom.records.request import Access, Attachment, Login, Request
from courtroom.records.rubric import Rubric
from courtroom.store import Store
from courtroom.store.dockets import Entry, Student, Terms
from courtroom.store.summaries import Hearing

Logins = dict[str, tuple[Login, ...]]  # Those that were inside a roster's links, by student. Never stored.


@dataclass(frozen=True)
class Intake:
    """What was handed over for a class."""

    entries: Sequence[Entry]
    reports: Reports = field(default_factory=Reports)
    folder: Path | None = None  # Where relative paths start. An uploaded roster has none.
    access: Access = field(default_factory=Access)

    def storable(self, entry: Entry) -> Entry:
        """With a full path, and no credentials."""
        cells = {name: without_credentials(text) if "://" in text or is_link(text) else text for name, text in entry}
        with suppress(CourtroomError):
            cells["repo"] = locate(self.source(entry.repo))[0]
        return Entry(**cells)

    def source(self, repo: str) -> str:
        if not repo:
            raise CourtroomError("The roster gives no repository.")
        return repo if self.is_remote(repo) else str(self.path(repo))

    def is_remote(self, text: str) -> bool:
        """`week.two/ada` looks like a link, and may be a folder beside the roster."""
        with suppress(OSError, ValueError):
            if self.folder and "://" not in text and (self.folder / text).exists():
                return False
        return is_link(text)

    def path(self, text: str) -> Path:
        shown = without_credentials(text)
        if self.access.allowed_hosts is not None:
            raise CourtroomError(f"{shown}: this server takes links and uploads, and reads no path.")
        if "://" in text:
            raise CourtroomError(f"{shown}: the cell must hold one link, and nothing else.")
        path = Path(text.replace("\\", "/"))  # As a roster from Windows has it.
        with suppress(RuntimeError):
            path = path.expanduser()
        if self.folder is None and not path.is_absolute():
            raise CourtroomError(f"{shown}: this is not a link, an uploaded file or a full path.")
        return self.folder / path if self.folder else path


def left_out(store: Store, docket_id: str, intake: Intake) -> list[Student]:
    """The students that this roster would take out of the class."""
    students = store.dockets.students(docket_id, former_too=True)
    return _absent(students, find_students(list(map(intake.storable, intake.entries)), students))


@dataclass
class Enrolment:
    logins: Logins = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)  # What changed since the last roster.


def enrol(store: Store, docket_id: str, intake: Intake, removing: Collection[str] | None = None) -> Enrolment:
    """Whoever the rows leave out is taken off the roster. Given `removing`, only those students are."""
    entries = [intake.storable(entry) for entry in intake.entries]
    enrolment = Enrolment()
    with store.database.transaction():
        store.dockets.require_idle(docket_id)
        enroller = _Enroller(store, store.dockets.get(docket_id).terms, store.dockets.rubric(docket_id), intake)
        earlier = store.dockets.students(docket_id, former_too=True)
        found = find_students(entries, earlier)
        absent = _absent(earlier, found)
        leaving = [student for student in absent if removing is None or student.id in removing]
        is_partial = len(leaving) < len(absent)
        end = count(max((student.position or 0 for student in earlier), default=0) + 1)
        for row, entry in enumerate(entries):
            before = found.get(row)
            position = row
            if is_partial:  # The others keep their places, so these do too.
                position = next(end) if before is None or before.position is None else before.position
                entry = _amended(before.entry, entry) if before else entry
            student, hearing_id = enroller.enrolled(row, position, entry, before)
            store.dockets.save_student(docket_id, student, hearing_id)
            enrolment.logins[student.id] = _logins(intake.entries[row])
            if earlier and (before is None or before.position is None):
                enrolment.remarks.append(f"{entry.student} was added to the class.")
            elif before and before.hearing and before.scorecard and before.hearing.id != hearing_id:
                enrolment.remarks.append(
                    f"{entry.student}: the row, the report or the class's terms changed, so the earlier verdict no "
                    "longer counts. Your corrections are kept."
                )
        for student in leaving:
            former = student.model_copy(update={"position": None})
            store.dockets.save_student(docket_id, former, student.hearing.id if student.hearing else None)
            enrolment.remarks.append(
                f"{student.name} is no longer on the roster. The verdict and your corrections come back with the row."
            )
    return enrolment


def _absent(students: Sequence[Student], found: dict[int, Student]) -> list[Student]:
    kept = {student.id for student in found.values()}
    return [student for student in students if student.position is not None and student.id not in kept]


def _amended(old: Entry, new: Entry) -> Entry:
    """A pasted line has only a name and a link, and must not cost a student their id or their report."""
    cells = {name: text or getattr(old, name) for name, text in new}
    if new.repo != old.repo:  # The commit was one of the other repository's.
        cells["commit"] = new.commit
    return Entry(**cells | {"repo": new.repo})


@dataclass(frozen=True)
class _Enroller:
    store: Store
    terms: Terms
    rubric: Rubric
    intake: Intake

    def enrolled(self, row: int, position: int, entry: Entry, before: Student | None) -> tuple[Student, str | None]:
        """The student, and the hearing that is to give its grade."""
        student = Student(id=before.id if before else token_hex(8), position=position, entry=entry)
        student, request = self._with_report(student, row, before)
        try:
            locate(self.intake.source(self.intake.entries[row].repo))
        except CourtroomError as error:
            return student.model_copy(update={"problem": str(error)}), None
        return student, self._hearing(student, request, before)

    def _hearing(self, student: Student, request: Request, before: Student | None) -> str:
        """What was read before is not read again, so a mended name or a restored link takes in no new work."""
        hearings = self.store.hearings
        last_id = self.store.hand_ins.last_hearing(student.id, request)
        if last_id is None or not self._asked_the_same(hearings.get(last_id), student, request):
            return open_hearing(self.store, request, self.rubric, self.terms.bench, student.id)
        last = hearings.get(last_id)
        if last.request.student != request.student:
            hearings.rename(last_id, request.student)
        if before and before.hearing and before.hearing.id == last_id:
            return last_id
        if (last.bench, hearings.rubric(last_id)) != (self.terms.bench, self.rubric):
            return hearings.reopen(last_id, self.rubric, self.terms.bench)
        catch_up(self.store, last_id)
        return last_id

    def _asked_the_same(self, hearing: Hearing, student: Student, request: Request) -> bool:
        if hearing.request.model_dump(exclude={"student"}) != request.model_dump(exclude={"student"}):
            return False
        parts = self.store.parts
        return not request.report or all(
            parts.digest(hearing.id, role) == parts.digest(student.id, role) for role in ("report", "reading")
        )

    def _with_report(self, student: Student, row: int, before: Student | None) -> tuple[Student, Request]:
        """A report that is missing leaves its criteria unscored: no other file may stand in for it."""
        entry = student.entry
        report, link, problem = None, None, ""
        try:
            report = self.intake.reports.attachment(row)
            if entry.report and not report:
                if self.intake.is_remote(entry.report):
                    link = locate(entry.report)[0]
                else:
                    report = Attachment.read(self.intake.path(entry.report))
        except (CourtroomError, ValueError) as error:
            problem = f"The report is missing. {error}"
        stamp = sha256(report.data).hexdigest() if report else ""
        if before and _keeps_report(before, entry, stamp):
            report, stamp, problem = self.store.parts.report(student.id, before.report_name), before.stamp, ""
        else:
            self.store.parts.put_report(student.id, report)
        kept = {"stamp": stamp, "report_name": report.name if report else "", "problem": problem}
        return student.model_copy(update=kept), Request(
            repo=entry.repo,
            commit=entry.commit or None,
            report=report,
            report_link=link,
            search_report=not problem,
            deadline=self.terms.deadline,
            starter=self.terms.starter,
            student=entry.student,
        )


def _keeps_report(before: Student, entry: Entry, stamp: str) -> bool:
    """A report need not be handed over again, and the same file handed over again changes nothing."""
    if stamp:
        return stamp == before.stamp and before.hearing is not None
    return bool(before.stamp) and before.entry.report == entry.report


def _logins(entry: Entry) -> tuple[Login, ...]:
    logins: tuple[Login, ...] = ()
    for link in filter(is_link, (entry.repo, entry.report)):
        with suppress(CourtroomError):
            logins += locate(link)[1]
    return logins
