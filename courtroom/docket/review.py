"""The review queue: one criterion across all students, one grader's share of that, and what reviewing has changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from courtroom.docket.statistics import grade_of
from courtroom.export.class_record import needs_review
from courtroom.records.verdict import FLAGGED_FROM
from courtroom.store.classes import Student
from courtroom.store.summaries import CriterionGrade

T = TypeVar("T")
Queue = list[tuple[Student, CriterionGrade]]


def review_queue(students: Sequence[Student], criterion_id: str, blind: bool = False) -> Queue:
    """The flagged and the unscored, then those not yet looked at, then the settled.

    Within each, the most doubtful come first, and students with the same evidence stand together.
    `blind` leaves out the roster's order, which would give the names away.
    """
    ordered = sorted(students, key=lambda student: student.id) if blind else students
    marked = [(student, grade) for student in ordered if (grade := grade_of(student, criterion_id))]
    groups: dict[tuple[bool, bool, str], Queue] = {}
    for student, grade in sorted(marked, key=lambda one: (not needs_review(one[1]), one[1].reviewed, -_doubt(one[1]))):
        groups.setdefault((needs_review(grade), grade.reviewed, grade.likeness or student.id), []).append(
            (student, grade)
        )
    return [one for group in groups.values() for one in group]


def _doubt(grade: CriterionGrade) -> float:
    if grade.final_score is None:
        return 1
    return FLAGGED_FROM * grade.flagged if grade.doubt is None else grade.doubt


@dataclass(frozen=True)
class Share:
    """One grader's part of the review. Students or criteria are dealt out in turn, like cards."""

    by: Literal["student", "criterion"] = "student"
    part: int = 1
    parts: int = 1

    def students(self, students: Sequence[T]) -> Sequence[T]:
        return students[self.part - 1 :: self.parts] if self.by == "student" else students

    def criteria(self, criteria: Sequence[T]) -> Sequence[T]:
        return criteria[self.part - 1 :: self.parts] if self.by == "criterion" else criteria


@dataclass(frozen=True)
class Changes:
    reviewed: int
    changed: int


def changes_among(grades: Iterable[CriterionGrade], flagged: bool) -> Changes:
    """Of the court's scores that were accepted or set."""
    seen = [grade for grade in grades if grade.court_score and grade.reviewed and grade.flagged == flagged]
    return Changes(len(seen), sum(grade.final_score != grade.court_score for grade in seen))


def aliases(students: Sequence[Student]) -> dict[str, str]:
    """A label for each student that says nothing of them, since our ids are random."""
    return {
        student_key: f"Student {number}"
        for number, student_key in enumerate(sorted(student.id for student in students), 1)
    }
