"""The review queue: one criterion across all students."""

from collections.abc import Sequence

from courtroom.docket.statistics import grade_of
from courtroom.export.class_record import needs_review
from courtroom.store.dockets import Student
from courtroom.store.summaries import CriterionGrade


def review_queue(
    students: Sequence[Student], criterion_id: str, blind: bool = False
) -> list[tuple[Student, CriterionGrade]]:
    """The flagged and the unscored, then those not yet looked at, then the settled.

    `blind` leaves out the roster's order, which would give the names away.
    """
    marked = [(student, grade) for student in students if (grade := grade_of(student, criterion_id))]
    return sorted(marked, key=lambda one: (not needs_review(one[1]), one[1].reviewed, one[0].id if blind else ""))


def aliases(students: Sequence[Student]) -> dict[str, str]:
    """A label for each student that says nothing of them, since our ids are random."""
    return {
        student_key: f"Student {number}"
        for number, student_key in enumerate(sorted(student.id for student in students), 1)
    }
