"""What `courtroom docket` does, and says. Apart from its options, so that `--help` imports none of this."""

from argparse import Namespace
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from courtroom.bench.choice import bench_status
from courtroom.cli.console import COMPLETE, INCOMPLETE, say, show, stop_on_interrupt
from courtroom.cli.docket_terms import open_or_resume
from courtroom.docket.cost import Meter, expected_phrase, expected_usage, spent_phrase
from courtroom.docket.enrolment import Intake, enrol
from courtroom.docket.progress import seconds_left
from courtroom.docket.reports import Reports, match_reports, reports_at
from courtroom.docket.roster import read_roster
from courtroom.docket.run import NewWork, RunOptions, run_docket, version_name
from courtroom.docket.teams import sharing_a_link
from courtroom.errors import CourtroomError
from courtroom.export.class_record import ClassRecord, with_commits_left_out
from courtroom.export.folder import require_room, retire_stale, write_file, write_verdicts
from courtroom.export.gradebook import Gradebook, GradeColumn, fill
from courtroom.export.grades import status_phrase
from courtroom.export.moodle_feedback import MoodleFeedback, feedback_zip_name, moodle_feedback, takes_feedback
from courtroom.export.names import file_stems
from courtroom.export.phrases import card_number
from courtroom.export.registry import EXPORTS, read_gradebook
from courtroom.export.similar_pairs import SIMILARITY
from courtroom.export.verdicts import FILLED, GRADES
from courtroom.intake.links import locate
from courtroom.records.request import Access, Attachment
from courtroom.store import Store
from courtroom.store.classes import Student
from courtroom.store.late_work import found_no_work
from courtroom.text import counted

if TYPE_CHECKING:
    from courtroom.cli.docket_similar import SimilarityJob


def grade_class(options: Namespace) -> int:
    stop = stop_on_interrupt()
    if (options.column or options.maximum or options.pass_mark) and not options.gradebook:
        raise CourtroomError("--column, --maximum and --pass-mark are for a gradebook. Give its file with --gradebook.")
    if unknown := [name for name in options.exports if name not in EXPORTS]:
        raise CourtroomError(f"There is no export '{unknown[0]}'. Give --export one of these: {', '.join(EXPORTS)}.")
    intake = _intake(options)
    gradebook = _GradebookJob(options) if options.gradebook else None
    reports = [options.roster.parent / entry.report for entry in intake.entries if entry.report]
    reports += [options.reports / path for path in intake.reports.tree.sizes]
    inputs = filter(None, (options.roster, options.rubric, options.gradebook, *reports))
    require_room(options.out, file_stems(entry.student for entry in intake.entries), inputs)

    store = Store()
    similarity = _similarity_job(store, options)
    docket_id = open_or_resume(store, options, intake)
    enrolment = enrol(store, docket_id, intake)
    record = ClassRecord.load(store, docket_id)
    problems = [f"{student.title}: {student.problem}" for student in record.hand_ins if student.problem]
    for remark in (*enrolment.remarks, *problems):
        say(remark)
    for group in sharing_a_link(record.students):
        say(f"One link, graded apart (a 'team' column joins them): {'; '.join(x.name for x in group)}.")
    if not options.reports:
        _mention_kept_reports(record.students)
    retire_stale(record, options.out)

    say(f"Checking the links of {counted(len(record.students), 'student')}...")
    progress = _Progress(record, options.out)
    new_work: NewWork = "grade" if options.new_commits else "mention"
    run = RunOptions(enrolment.logins, new_work, options.jobs, say, progress.begun, progress.heard)
    try:
        run_docket(store, docket_id, Access(locate(options.starter)[1] if options.starter else ()), stop, run)
    finally:
        record = ClassRecord.load(store, docket_id)
        write_verdicts(record, options.out)

    for name in sorted(set(options.exports) - {SIMILARITY}):
        write_file(options.out / name, EXPORTS[name].make(record))
    if similarity:
        similarity.write(record)
    if gradebook:
        gradebook.write(record, options.out)
    show(*_summary(record, options.out))
    return INCOMPLETE if record.ungraded else COMPLETE


def _similarity_job(store: Store, options: Namespace) -> "SimilarityJob | None":
    if not (options.earlier or options.no_earlier or SIMILARITY in options.exports):
        return None
    from courtroom.cli.docket_similar import SimilarityJob  # It brings numpy, which is slow to load.

    return SimilarityJob(store, options)


def _intake(options: Namespace) -> Intake:
    roster = read_roster(str(options.roster), Attachment.read(options.roster).data)
    entries = roster.entries(link_pattern=options.link_pattern)
    reports = match_reports(reports_at(options.reports), entries) if options.reports else Reports()
    results = match_reports(reports_at(options.junit), entries, "junit") if options.junit else Reports()
    for kind, files in (("report", reports), ("test results file", results)):
        for path, why in files.unmatched.items():
            say(f"The {kind} {path} was not used: {why}.")
    if options.reports and (without := reports.lacking(entries, "report")):
        say(f"No report in {options.reports} for: {'; '.join(without)}. It is looked for in their repositories.")
    if options.junit and (without := results.lacking(entries, "junit")):
        say(f"No test results in {options.junit} for: {'; '.join(without)}.")
    intake = Intake(entries, reports, options.roster.expanduser().resolve().parent, test_results=results)
    for entry in entries:  # A deadline that cannot be read must show before any class is opened.
        intake.storable(entry)
    return intake


def _mention_kept_reports(students: Sequence[Student]) -> None:
    unnamed = [student for student in students if student.hearing and not student.entry.report]
    if kept := sum(bool(student.stamp) for student in unnamed):
        say(f"Kept the {counted(kept, 'report')} given before.")
        if without := [student.name for student in unnamed if not student.stamp and not student.scorecard]:
            say(f"None was given for: {'; '.join(without)}. Without --reports, it is looked for in their repositories.")


class _Progress:
    def __init__(self, record: ClassRecord, out: Path) -> None:
        self._record, self._out = record, out
        self._meter = Meter()
        self._since, self._heard, self._total = datetime.now(UTC), 0, 0

    def begun(self, students: Sequence[Student]) -> None:
        self._since, self._total = datetime.now(UTC), len(students)
        record = self._record.reloaded()
        retire_stale(record, self._out)
        if done := sum(student.state == "done" for student in record.students):
            say(f"Already graded: {done}.")
        bench = record.docket.terms.bench
        if students and bench.kind != "rules":
            say(f"This takes {expected_phrase(expected_usage(record.rubric, bench.context_tokens, len(students)))}.")
            if not bench.note and (host := bench_status(bench.kind, bench.model).sends_to):
                say(f"Excerpts of students' work go to {host}, the bench that was chosen for this class.")

    def heard(self, student: Student) -> None:
        self._heard += 1
        overall = card_number(student.scorecard)
        left = seconds_left(self._since, self._heard, self._total - self._heard)
        pace = f" [{timedelta(seconds=round(left))} left]" if left else ""
        outcome = overall or status_phrase(student, self._record.rubric)
        hearing = student.hearing
        if hearing and student.late_policy and hearing.request.deadline and found_no_work(hearing):
            outcome = "no work to grade" if hearing.request.late_after else "no work at the deadline"
        say(f"{self._heard}/{self._total} {version_name(student)}: {outcome}{pace}{self._spent()}")

    def _spent(self) -> str:
        store, docket = self._record.store, self._record.docket
        if docket.terms.bench.kind == "rules":
            return ""
        return f" [{spent_phrase(self._meter.read(store, store.dockets.students(docket.id)))} so far]"


class _GradebookJob:
    """Read before the run, so that a wrong file or column costs no time."""

    def __init__(self, options: Namespace) -> None:
        self._file = Attachment.read(options.gradebook)
        _, self._book = read_gradebook(str(options.gradebook), self._file.data)
        self._column = self._choose(self._book, options.column or "")
        self._pass_mark = Decimal(str(options.pass_mark)) / 100 if options.pass_mark else None
        maximum = Decimal(str(options.maximum)) if options.maximum else self._column.own_full_marks(self._pass_mark)
        if maximum is None:
            raise CourtroomError(f"{self._file.name} gives no maximum for '{self._column.title}'. Give --maximum.")
        self._maximum = maximum
        self._wants_feedback = "feedback.zip" in options.exports

    def write(self, record: ClassRecord, out: Path) -> None:
        filling = fill(self._book, self._column, record.students, self._maximum, pass_mark=self._pass_mark)
        for line in filling.lines:
            if line.grade is None:
                say(f"Not filled in for {line.student.name}: {line.why_not}")
        if filling.strangers:
            say(f"In the gradebook, and not matched: {'; '.join(person.name for person in filling.strangers)}.")
        path = out / (FILLED + self._file.name)
        has_feedback = self._wants_feedback and takes_feedback(filling)
        feedback = moodle_feedback(filling, record) if has_feedback else MoodleFeedback()
        write_file(path, filling.applied_to(self._file.name, self._file.data, feedback.cells))
        say(f"{path}: {counted(sum(bool(line.grade) for line in filling.lines), 'grade')} in '{self._column.title}'.")
        if feedback.files:
            write_file(path := out / feedback_zip_name(path.name), feedback.zipped())
            say(f"{path}: {counted(len(feedback.files), 'feedback file')}.")
        for remark in filter(None, (*feedback.remarks, filling.advice)):
            say(remark)

    def _choose(self, book: Gradebook, wanted: str) -> GradeColumn:
        fitting = [column for column in book.columns if wanted.casefold() in column.title.casefold()]
        fitting = [one for one in fitting if one.title.rpartition(" (")[0].casefold() == wanted.casefold()] or fitting
        titles = ", ".join(f"'{column.title}'" for column in book.columns)
        if not fitting:
            raise CourtroomError(f"{self._file.name} has no column '{wanted}'. Give --column one of these: {titles}.")
        if len(fitting) > 1:
            raise CourtroomError(f"{self._file.name}: say with --column which one of these gets the grades: {titles}.")
        return fitting[0]


def _summary(record: ClassRecord, out: Path) -> list[str]:
    total, ungraded = len(record.students), record.ungraded
    lines = [f"{student.name}: {status_phrase(student, record.rubric)}" for student in ungraded]
    lines.append(f"{total - len(ungraded)} of {counted(total, 'student')} fully graded. See {out / GRADES}.")
    if later := with_commits_left_out(record):
        lines.append(f"Commits after the deadline were left out for: {'; '.join(one.title for one in later)}.")
    if record.docket.terms.late and not any(one.late for one in record.students):
        lines.append("The late policy did nothing, because nobody has a deadline. Give --deadline.")
    if record.open_flags:
        lines.append(f"{counted(record.open_flags, 'flag')} still unreviewed: run `courtroom serve`, and open Docket.")
    return lines
