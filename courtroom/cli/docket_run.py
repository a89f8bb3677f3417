"""What `courtroom docket` does, and says. Apart from its options, so that `--help` imports none of this."""

from argparse import Namespace
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from threading import Event

from courtroom.cli.console import COMPLETE, INCOMPLETE, one_line, rubric_and_bench, say, stop_on_interrupt
from courtroom.docket.enrolment import Intake, enrol
from courtroom.docket.origin import earlier_docket, origin_of
from courtroom.docket.progress import model_calls, seconds_left
from courtroom.docket.regrade import regrade
from courtroom.docket.reports import Reports, match_reports, reports_at
from courtroom.docket.roster import read_roster
from courtroom.docket.run import NewWork, RunOptions, run_docket
from courtroom.errors import CourtroomError
from courtroom.export.class_record import ClassRecord
from courtroom.export.folder import require_room, retire_stale, write_file, write_verdicts
from courtroom.export.gradebook import Gradebook, GradeColumn, fill
from courtroom.export.grades import status_phrase
from courtroom.export.names import file_stems
from courtroom.export.registry import EXPORTS, read_gradebook
from courtroom.export.verdicts import FILLED, GRADES
from courtroom.intake.checkout import check_source
from courtroom.intake.links import locate
from courtroom.request import Access, Attachment
from courtroom.store import Store
from courtroom.store.dockets import Seat, Terms
from courtroom.text import counted


def grade_class(options: Namespace) -> int:
    stop = stop_on_interrupt()
    if (options.column or options.maximum) and not options.gradebook:
        raise CourtroomError("--column and --maximum are for a gradebook. Give its file with --gradebook.")
    if unknown := [name for name in options.exports if name not in EXPORTS]:
        raise CourtroomError(f"There is no export '{unknown[0]}'. Give --export one of these: {', '.join(EXPORTS)}.")
    intake = _intake(options)
    gradebook = _GradebookJob(options) if options.gradebook else None
    reports = [options.roster.parent / entry.report for entry in intake.entries if entry.report]
    reports += [options.reports / path for path in intake.reports.tree.sizes]
    inputs = filter(None, (options.roster, options.rubric, options.gradebook, *reports))
    require_room(options.out, file_stems(entry.student for entry in intake.entries), inputs)

    store = Store()
    docket_id = _open_or_resume(store, options, intake)
    enrolment = enrol(store, docket_id, intake)
    record = ClassRecord.load(store, docket_id)
    problems = [f"{seat.entry.student}: {seat.problem}" for seat in record.seats if seat.problem]
    for remark in (*enrolment.remarks, *problems):
        say(remark)
    retire_stale(record, options.out)

    say(f"Checking the links of {counted(len(record.seats), 'student')}...")
    progress = _Progress(record, options.out)
    new_work: NewWork = "mention" if options.keep_commits else "grade"
    run = RunOptions(enrolment.logins, new_work, options.jobs, say, progress.begun, progress.heard)
    try:
        run_docket(store, docket_id, Access(locate(options.starter)[1] if options.starter else ()), stop, run)
    finally:
        record = ClassRecord.load(store, docket_id)
        write_verdicts(record, options.out)

    for name in options.exports:
        write_file(options.out / name, EXPORTS[name].make(record))
    if gradebook:
        gradebook.write(record, options.out)
    print("\n".join(map(one_line, _summary(record, options.out))))
    return INCOMPLETE if record.ungraded else COMPLETE


def _intake(options: Namespace) -> Intake:
    entries = read_roster(str(options.roster), Attachment.read(options.roster).data).entries()
    reports = match_reports(reports_at(options.reports), entries) if options.reports else Reports()
    for path, why in reports.unmatched.items():
        say(f"The report {path} was not used: {why}.")
    without = [entry.student for at, entry in enumerate(entries) if at not in reports.matched and not entry.report]
    if options.reports and without:
        say(f"No report in {options.reports} for: {'; '.join(without)}. It is looked for in their repositories.")
    return Intake(entries, reports, options.roster.expanduser().resolve().parent)


def _open_or_resume(store: Store, options: Namespace, intake: Intake) -> str:
    rubric, bench = rubric_and_bench(options)
    origin = origin_of(options.roster, options.out, rubric)
    starter = locate(options.starter)[0] if options.starter else None
    terms = Terms(name=options.roster.stem, bench=bench, deadline=options.deadline, starter=starter, origin=origin)
    if terms.deadline:
        say(f"Deadline: {terms.deadline:%Y-%m-%d %H:%M %Z}. Commit dates can be backdated.")
    docket = earlier_docket(store, origin, [intake.storable(entry) for entry in intake.entries])
    if starter and starter != (docket and docket.terms.starter):  # A slip here must not set every verdict aside.
        check_source(starter, Access(locate(options.starter)[1]), Event())
    if docket is None:
        return store.dockets.open(terms, rubric)

    before, kept_rubric = docket.terms, store.dockets.rubric(docket.id)
    say(f"Going on with the class {before.name}, begun on {docket.opened_at.astimezone():%Y-%m-%d}.")
    if before.origin and before.origin.rubric_digest == origin.rubric_digest and rubric != kept_rubric:
        say("Its rubric was changed on the dashboard, and stays as it is there.")
        rubric = kept_rubric
    is_new_bench = bench.model_dump(exclude={"note"}) != before.bench.model_dump(exclude={"note"})
    if is_new_bench and bench.note and not options.judges:  # Nobody chose it: Ollama came or went.
        say(f"The class keeps the bench that it began with: {before.bench.kind}. Give --judges to change it.")
        is_new_bench = False
    left_out = {
        "--rubric": rubric != kept_rubric and not options.rubric,
        "--deadline": before.deadline and not terms.deadline,
        "--starter": before.starter and not terms.starter,
    }
    for option in filter(left_out.get, left_out):
        say(f"This run leaves out {option}, which the class had, so grades may change. Give it again to restore them.")
    with store.database.transaction():
        store.dockets.require_idle(docket.id)
        if is_new_bench or rubric != kept_rubric:
            say("The rubric or the bench has changed, so everyone is judged again. Your corrections are kept.")
            regrade(store, docket.id, rubric, bench if is_new_bench else None)
        store.dockets.amend(
            docket.id, terms if is_new_bench else terms.model_copy(update={"bench": before.bench}), rubric
        )
    return docket.id


class _Progress:
    def __init__(self, record: ClassRecord, out: Path) -> None:
        self._record, self._out = record, out
        self._since, self._heard, self._total = datetime.now(UTC), 0, 0

    def begun(self, seats: Sequence[Seat]) -> None:
        self._since, self._total = datetime.now(UTC), len(seats)
        record = self._record.reloaded()
        retire_stale(record, self._out)
        if done := sum(seat.state == "done" for seat in record.seats):
            say(f"Already graded: {done}.")
        if seats and record.docket.terms.bench.kind != "rules":
            say(f"This takes about {counted(model_calls(record.rubric, len(seats)), 'call')} to the model.")

    def heard(self, seat: Seat) -> None:
        self._heard += 1
        overall = seat.scorecard.overall_score if seat.scorecard else None
        left = seconds_left(self._since, self._heard, self._total - self._heard)
        pace = f" [{timedelta(seconds=round(left))} left]" if left else ""
        outcome = overall or status_phrase(seat, self._record.rubric)
        say(f"{self._heard}/{self._total} {seat.entry.student}: {outcome}{pace}")


class _GradebookJob:
    """Read before the run, so that a wrong file or column costs no time."""

    def __init__(self, options: Namespace) -> None:
        self._file = Attachment.read(options.gradebook)
        _, self._book = read_gradebook(str(options.gradebook), self._file.data)
        self._column = self._choose(self._book, options.column or "")
        maximum = Decimal(str(options.maximum)) if options.maximum else self._column.maximum
        if not maximum:
            raise CourtroomError(f"{self._file.name} gives no maximum for '{self._column.title}'. Give --maximum.")
        self._maximum = maximum

    def write(self, record: ClassRecord, out: Path) -> None:
        filling = fill(self._book, self._column, record.seats, self._maximum)
        for line in filling.lines:
            if line.grade is None:
                say(f"Not filled in for {line.seat.entry.student}: {line.why_not}")
        if filling.strangers:
            say(f"In the gradebook, and not matched: {'; '.join(person.name for person in filling.strangers)}.")
        path = out / (FILLED + self._file.name)
        write_file(path, filling.applied_to(self._file.name, self._file.data))
        say(f"{path}: {counted(sum(bool(line.grade) for line in filling.lines), 'grade')} in '{self._column.title}'.")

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
    total, ungraded = len(record.seats), record.ungraded
    lines = [f"{seat.entry.student}: {status_phrase(seat, record.rubric)}" for seat in ungraded]
    lines.append(f"{total - len(ungraded)} of {counted(total, 'student')} fully graded. See {out / GRADES}.")
    if record.open_flags:
        lines.append(f"{counted(record.open_flags, 'flag')} still unreviewed: run `courtroom serve`, and open Docket.")
    return lines
