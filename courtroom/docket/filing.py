"""One student's or team's hand-in is filed: its files are kept, and it gets the hearings that it needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

from courtroom.docket.handover import Intake
from courtroom.docket.reports import Column, Reports, different_files
from courtroom.errors import CourtroomError
from courtroom.hearing.conduct import open_hearing
from courtroom.hearing.settle import catch_up
from courtroom.intake.junit import masked_junit
from courtroom.intake.links import is_link, locate, without_credentials
from courtroom.records.request import Attachment, Request
from courtroom.records.rubric import Rubric
from courtroom.store import Store
from courtroom.store.classes import Student, Terms
from courtroom.store.parts import Role
from courtroom.store.summaries import Hearing

_NO_REPORT, _NO_RESULTS = "The report is missing.", "The test results are missing."


@dataclass(frozen=True)
class Filer:
    store: Store
    terms: Terms
    rubric: Rubric
    intake: Intake

    def file(self, student: Student, rows: Sequence[int], before: Student | None) -> Student:
        """`rows` are its places among the rows just handed over. With none, it keeps the files that it has."""
        if before and before.entry.repo != student.entry.repo and not rows:
            student = student.model_copy(update={"problem": ""})
        student = self._with_test_results(self._with_report(student, rows, before), rows, before)
        if problem := self._link_problem(student, rows):
            return student.model_copy(update={"problem": problem, "on_time": None, "late": None})
        request = self._request(student)
        hearings: dict[str, Hearing | None] = {"on_time": self._hearing(student, request, before), "late": None}
        if self.terms.late and request.deadline:
            dates = {"deadline": request.deadline + timedelta(self.terms.late.days), "late_after": request.deadline}
            hearings["late"] = self._hearing(student, request.model_copy(update=dates), before)
        return student.model_copy(update=hearings)

    def _link_problem(self, student: Student, rows: Sequence[int]) -> str:
        given = next(filter(None, (self.intake.entries[row].repo for row in rows)), "")
        if not given and student.entry.repo:  # It was looked at when it was handed over.
            return "" if student.problem.startswith((_NO_REPORT, _NO_RESULTS)) else student.problem
        try:
            locate(self.intake.source(given))
        except CourtroomError as error:
            return str(error)
        return ""

    def _request(self, student: Student) -> Request:
        entry, parts = student.entry, self.store.parts
        is_linked = is_link(entry.report) and not student.stamp and _NO_REPORT not in student.problem
        results = Attachment(name=student.junit_name, data=parts.get_bytes(student.id, "junit") or b"")
        return Request(
            repo=entry.repo,
            commit=entry.commit or None,
            report=parts.report(student.id, student.report_name) if student.stamp else None,
            report_link=locate(entry.report)[0] if is_linked else None,
            search_report=_NO_REPORT not in student.problem,
            junit=results if student.junit_name else None,
            deadline=student.own_deadline or self.terms.deadline,
            starter=self.terms.starter,
            student=entry.student,
        )

    def _hearing(self, student: Student, request: Request, before: Student | None) -> Hearing:
        """What was read before is not read again, so a mended name or a restored link takes in no new work."""
        hearings, bench = self.store.hearings, self.terms.bench
        last = hearings.find(self.store.hand_ins.last_hearing(student.id, request) or "")
        if last is None or not self._asked_the_same(last, student, request):
            return hearings.get(open_hearing(self.store, request, self.rubric, bench, student.id))
        if last.request.student != request.student:
            hearings.rename(last.id, request.student)
        if (last.bench, hearings.rubric(last.id)) != (bench, self.rubric):
            return hearings.get(hearings.reopen(last.id, self.rubric, bench))
        if not before or last.id not in [one.id for one in before.hearings]:
            catch_up(self.store, last.id)
        return hearings.get(last.id)

    def _asked_the_same(self, hearing: Hearing, student: Student, request: Request) -> bool:
        if hearing.request.model_dump(exclude={"student"}) != request.model_dump(exclude={"student"}):
            return False
        roles: tuple[Role, ...] = ("junit", "report", "reading") if request.report else ("junit",)
        parts = self.store.parts
        return all(parts.digest(hearing.id, role) == parts.digest(student.id, role) for role in roles)

    def _matched(self, files: Reports, rows: Sequence[int], column: Column) -> Attachment | None:
        """The file that came in a zip or folder. Raises if a team's members give different ones, there or in cells."""
        intake, matched = self.intake, files.attachment(rows)
        cells = {getattr(intake.entries[row], column) for row in rows if row not in files.matched} - {""}
        if len(cells) + bool(matched) > 1:
            given: dict[bytes | str, str] = {matched.data: matched.name} if matched else {}
            for cell in sorted(cells):
                name = without_credentials(cell)
                given[name if intake.is_remote(cell) else Attachment.read(intake.path(cell)).data] = name
            if len(given) > 1:
                raise different_files(given.values())
        return matched

    def _with_report(self, student: Student, rows: Sequence[int], before: Student | None) -> Student:
        """A report that is missing leaves its criteria unscored: no other file may stand in for it."""
        if not rows:
            return student
        entry, report, problem = student.entry, None, ""
        try:
            report = self._matched(self.intake.reports, rows, "report")
            if entry.report and not report and self.intake.is_remote(entry.report):
                locate(entry.report)
            elif entry.report and not report:
                report = Attachment.read(self.intake.path(entry.report))
        except (CourtroomError, ValueError) as error:
            problem = f"{_NO_REPORT} {error}"
        stamp = sha256(report.data).hexdigest() if report else ""
        if before and _keeps_report(before, student, stamp):
            return student.model_copy(update={"problem": ""})
        self.store.parts.put_report(student.id, report)
        kept = {"stamp": stamp, "report_name": report.name if report else "", "problem": problem}
        return student.model_copy(update=kept)

    def _with_test_results(self, student: Student, rows: Sequence[int], before: Student | None) -> Student:
        """Results that cannot be read leave their facts undetermined. Those given before are kept, as a report is."""
        if not rows:
            return student
        entry, results, problem = student.entry, None, ""
        try:
            results = self._matched(self.intake.test_results, rows, "junit")
            if entry.junit and not results:
                results = Attachment.read(self.intake.path(entry.junit))
        except (CourtroomError, ValueError) as error:
            problem = f"{_NO_RESULTS} {error}"
        if not results and before and before.junit_name and before.entry.junit == entry.junit:
            return student
        self.store.parts.drop(student.id, "junit")
        name = ""
        try:
            if results:
                self.store.parts.put_bytes(student.id, "junit", masked_junit(results).data)
                name = results.name
        except CourtroomError as error:
            problem = f"{_NO_RESULTS} {error}"
        return student.model_copy(update={"junit_name": name, "problem": f"{student.problem} {problem}".strip()})


def _keeps_report(before: Student, student: Student, stamp: str) -> bool:
    """A report need not be handed over again, and the same file handed over again changes nothing."""
    if stamp:
        return stamp == before.stamp and before.on_time is not None
    return bool(before.stamp) and before.entry.report == student.entry.report
