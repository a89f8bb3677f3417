"""What the verdicts of a class say together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from courtroom.justice.synthesis import TOLERATED_VARIANCE
from courtroom.records.rubric import Dimension, Rubric
from courtroom.store.classes import Student
from courtroom.store.summaries import CriterionGrade


@dataclass(frozen=True)
class CriterionSummary:
    criterion: Dimension
    scores: Counter[float | None]  # How many students have each, as people know it. None: unscored.
    mean: float | None
    variances: Counter[float]
    mean_variance: float
    widest_gap: float  # The largest variance, as people know it.

    @property
    def dissents(self) -> int:
        return sum(count for variance, count in self.variances.items() if variance > TOLERATED_VARIANCE)


@dataclass(frozen=True)
class Miss:
    criterion: Dimension
    check_id: str
    students: list[Student]  # Those who did not meet it. An undetermined check is not a miss.


def grade_of(student: Student, criterion_id: str) -> CriterionGrade | None:
    grades = student.scorecard.grades if student.scorecard else ()
    return next((grade for grade in grades if grade.criterion_id == criterion_id), None)


def overall_scores(students: Sequence[Student]) -> list[float]:
    scores = (student.scorecard.number for student in students if student.scorecard)
    return [score for score in scores if score is not None]


def summarise(rubric: Rubric, students: Sequence[Student]) -> list[CriterionSummary]:
    summaries = []
    for criterion in rubric.dimensions:
        grades = [grade for student in students if (grade := grade_of(student, criterion.id))]
        scored = [grade.number for grade in grades if grade.number is not None]
        variances = [grade.variance for grade in grades if grade.variance is not None]
        summaries.append(
            CriterionSummary(
                criterion,
                Counter(grade.number for grade in grades),
                fmean(scored) if scored else None,
                Counter(variances),
                fmean(variances or [0]),
                max((grade.gap or 0 for grade in grades), default=0),
            )
        )
    return summaries


def most_missed(rubric: Rubric, students: Sequence[Student]) -> list[Miss]:
    misses: dict[str, Miss] = {}
    for criterion in rubric.dimensions:
        found: dict[str, Miss] = {}
        for student in students:
            for check_id in grade.unmet if (grade := grade_of(student, criterion.id)) else ():
                found.setdefault(check_id, Miss(criterion, check_id, [])).students.append(student)
        misses = found | misses  # A check that two criteria share is listed once.
    return sorted(misses.values(), key=lambda miss: (-len(miss.students), miss.check_id))
