"""What a post would change in Canvas, student by student. Making a plan changes nothing there."""

from dataclasses import dataclass, field, replace
from decimal import Decimal

from courtroom.canvas.client import Canvas
from courtroom.canvas.ledger import Ledger, Ours, RubricPoints, linked_address
from courtroom.canvas.replies import Assignment, Named, Submission, User
from courtroom.canvas.rubric_scores import paired_criteria, rubric_points
from courtroom.errors import CourtroomError
from courtroom.export.brief_feedback import brief_feedback
from courtroom.export.class_record import ClassRecord
from courtroom.export.gradebook import Filling, Gradebook, GradeColumn, Person, fill
from courtroom.export.names import words_digest
from courtroom.records.arithmetic import exact, rounded
from courtroom.tables import Sheet

_SOMEONE_ELSES = "Someone else graded this in Canvas."
_GRADED_AS_ONE = "Canvas gives a whole group one grade, and this group's are not all the same or all ready."
_GRADE_SINGLY = (
    "For members' grades to differ, tick 'Assign grades to each student individually' in the assignment's settings."
)


@dataclass(frozen=True)
class Choices:
    feedback: bool = True
    pass_mark: Decimal | None = None
    replacing: bool = False  # Also the grades that someone else entered.


@dataclass(frozen=True)
class Held:
    """What Canvas holds for one student."""

    grade: str = ""
    rubric: RubricPoints = field(default_factory=dict)
    has_rubric_comments: bool = False  # We write none, and new scores would erase them.


@dataclass(frozen=True)
class Change:
    student: str
    user: int | None = None
    before: Held = Held()
    grade: str = ""
    rubric: RubricPoints = field(default_factory=dict)  # Empty unless it is to be sent.
    comment: str = ""  # Likewise.
    why_not: str = ""
    is_contested: bool = False  # What Canvas holds is someone else's.

    @property
    def is_due(self) -> bool:
        return not self.why_not and bool(self.grade != self.before.grade or self.rubric or self.comment)


@dataclass(frozen=True)
class Plan:
    assignment: Assignment
    ledger: Ledger
    choices: Choices
    changes: list[Change]  # One for each student of the class.
    remarks: list[str]

    @property
    def due(self) -> list[Change]:
        return [change for change in self.changes if change.is_due]

    @property
    def left_alone(self) -> list[str]:
        """Each reason once, with those whom it holds for."""
        names: dict[str, list[str]] = {}
        for change in self.changes:
            if change.why_not:
                both = f" ({change.before.grade or 'none'} there, {change.grade} here)" * change.is_contested
                names.setdefault(change.why_not.rstrip("."), []).append(change.student + both)
        return [f"{why}: {'; '.join(some)}" for why, some in names.items()]

    def scores_in_words(self, rubric: RubricPoints) -> str:
        rows = self.assignment.rubric or ()
        return "; ".join(f"{row.description} {rubric[row.id]:g}" for row in rows if row.id in rubric)


def make_plan(canvas: Canvas, record: ClassRecord, ledger: Ledger, choices: Choices) -> Plan:
    assignment = canvas.assignment(ledger.address)
    _require_gradable(assignment, choices)
    users = canvas.students(ledger.address)
    submissions = canvas.submissions(ledger.address, "submission_comments", "rubric_assessment")
    filling = _filled(record, assignment, users, submissions, choices)
    criteria, rubric_remark = paired_criteria(assignment, record.rubric)
    changes, charged_twice = [], []
    for line in filling.lines:
        student = line.student
        verdict = record.store.hearings.verdict(student.hearing.id) if student.hearing and line.grade else None
        if not (line.person and line.grade and verdict):
            changes.append(Change(student.name, why_not=line.why_not or "There is no verdict."))
            continue
        submission = submissions[users[line.person.row].id]
        before, rubric = held(assignment, submission), rubric_points(criteria, verdict)
        comment = "\n".join(brief_feedback(student, verdict)) if choices.feedback else ""
        ours = ledger.students.get(submission.user_id, Ours())
        is_said = _is_said(comment, submission, ours)
        new_rubric = {} if rubric == before.rubric else rubric
        change = Change(student.name, submission.user_id, before, line.grade, new_rubric, "" if is_said else comment)
        if _is_contested(change, ours):
            change = replace(change, is_contested=True, why_not="" if choices.replacing else _SOMEONE_ELSES)
        changes.append(change)
        if submission.late and student.late_cost:
            charged_twice.append(student.name)
    if not assignment.grade_group_students_individually:
        changes = _whole_groups_only(changes, canvas.teams(assignment), submissions)
    linked = linked_address(record.store, record.docket.id)
    elsewhere = f"This class belongs to another assignment: {linked}" if linked not in (None, ledger.address) else ""
    remarks = [elsewhere, _when_seen(assignment), rubric_remark, *_remarks(filling, changes, charged_twice)]
    return Plan(assignment, ledger, choices, changes, list(filter(None, remarks)))


def held(assignment: Assignment, submission: Submission) -> Held:
    rows = submission.rubric_assessment or {}
    rubric = {row: assessed.points for row, assessed in rows.items() if assessed.points is not None}
    if submission.excused:
        grade = "EX"
    elif assignment.grading_type == "pass_fail":
        grade = submission.entered_grade or ""
    else:
        grade = "" if submission.entered_score is None else as_grade(submission.entered_score)
    return Held(grade, rubric, any(assessed.comments for assessed in rows.values()))


def as_grade(points: float) -> str:
    return str(rounded(exact(points), 2))


def _require_gradable(assignment: Assignment, choices: Choices) -> None:
    is_pass_fail = assignment.grading_type == "pass_fail"
    faults = {
        "is not published, so Canvas takes no grade for it": not assignment.published,
        "is moderated, so its grades must be entered in Canvas": assignment.moderated_grading,
        "is set to Not Graded": assignment.grading_type == "not_graded",
        "is Complete/Incomplete, so it needs a pass mark": is_pass_fail and choices.pass_mark is None,
        "is worth no points. Give it some in Canvas": not is_pass_fail and not assignment.points_possible,
    }
    for fault, holds in faults.items():
        if holds:
            raise CourtroomError(f"{assignment.name} {fault}.")


def _filled(
    record: ClassRecord, assignment: Assignment, users: list[User], submissions: dict[int, Submission], choices: Choices
) -> Filling:
    """Students are matched, and grades worked out, just as for a downloaded gradebook."""
    people, rows = [], []
    for row, user in enumerate(users):
        codes = tuple(filter(None, (user.login_id, user.email, user.stand_in_id)))
        people.append(Person(name=user.name, id=user.sis_user_id or "", codes=codes, own_number=str(user.id), row=row))
        rows.append([held(assignment, submissions[user.id]).grade if user.id in submissions else "N/A"])
    is_pass_fail = assignment.grading_type == "pass_fail"
    maximum = Decimal(0) if is_pass_fail else exact(assignment.points_possible or 0)  # With none, grades are words.
    column = GradeColumn(0, assignment.name, maximum, is_pass_fail)
    book = Gradebook(Sheet(rows), people, [column], decimal_comma=False)
    return fill(book, column, record.students, maximum, pass_mark=choices.pass_mark)


def _is_said(comment: str, submission: Submission, ours: Ours) -> bool:
    """Only the last of our comments counts, since a grade may go back to what an older one says."""
    wanted = words_digest(comment)
    said = [words_digest(one.comment or "") for one in submission.submission_comments]
    return [one for one in said if one == wanted or one in ours.comments][-1:] == [wanted]


def _is_contested(change: Change, ours: Ours) -> bool:
    before = change.before
    if before.grade not in (change.grade, *ours.grades):
        return True
    return bool(change.rubric) and (before.has_rubric_comments or before.rubric not in ours.rubrics)


def _whole_groups_only(
    changes: list[Change], teams: dict[int, Named], submissions: dict[int, Submission]
) -> list[Change]:
    """A grade for one member would land on all of them, save those who are excused."""
    ready = {change.user: change.grade for change in changes if not change.why_not}
    grades: dict[int, set[str | None]] = {}
    for user, team in teams.items():
        if user in submissions and not submissions[user].excused:
            grades.setdefault(team.id, set()).add(ready.get(user))
    split = {user for user, team in teams.items() if len(grades.get(team.id, ())) > 1}
    return [replace(one, why_not=one.why_not or _GRADED_AS_ONE) if one.user in split else one for one in changes]


def _when_seen(assignment: Assignment) -> str:
    if assignment.post_manually:
        return "Students see nothing until you release the grades in Canvas."
    return "Students see each grade and comment at once, because the assignment's posting policy is automatic."


def _remarks(filling: Filling, changes: list[Change], charged_twice: list[str]) -> list[str]:
    remarks = []
    if strangers := [person.name for person in filling.strangers]:
        remarks.append(f"In Canvas, and matched to nobody: {'; '.join(strangers)}.")
    if any(change.why_not == _GRADED_AS_ONE for change in changes):
        remarks.append(_GRADE_SINGLY)
    if charged_twice:
        remarks.append(f"If the course has a late policy in Canvas too, these pay twice: {'; '.join(charged_twice)}.")
    return remarks
