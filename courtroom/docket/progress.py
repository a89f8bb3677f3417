"""How far a class has come, and what is still to do."""

from collections.abc import Sequence
from datetime import UTC, datetime

from courtroom.detectives.probe import UNANSWERED, UNSEEN
from courtroom.records.rubric import Rubric
from courtroom.store import Store
from courtroom.store.classes import Student
from courtroom.store.summaries import Hearing


def to_be_heard(store: Store, students: Sequence[Student]) -> list[Student]:
    """Those with no verdict, and those whose verdict lacks an opinion or an answer because the model failed."""
    return [
        student
        for student in students
        if student.hearing and (student.state != "done" or _model_failed(store, student.hearing))
    ]


def seconds_left(since: datetime, heard: int, left: int) -> float | None:
    """At this run's pace. None until there is one."""
    return (datetime.now(UTC) - since).total_seconds() / heard * left if heard > 1 and left else None


def heard_since(students: Sequence[Student], since: datetime) -> int:
    return sum(
        student.state == "done" and student.hearing.stage_since >= since for student in students if student.hearing
    )


def _questions(rubric: Rubric) -> set[str]:
    return {check.id for criterion in rubric.dimensions for check in criterion.checks if check.probe == "question"}


def _model_failed(store: Store, hearing: Hearing) -> bool:
    if hearing.bench.kind == "rules" or not hearing.scorecard:
        return False
    is_in_doubt = any(grade.flagged or grade.final_score is None for grade in hearing.scorecard.grades)
    if not (is_in_doubt or hearing.bench.vision_model or _questions(store.hearings.rubric(hearing.id))):
        return False  # Opening a verdict is slow.
    verdict = store.hearings.verdict(hearing.id)
    return verdict is not None and (
        any(abstention.usage.calls for abstention in verdict.abstentions)
        or any(fact.rationale.endswith((UNANSWERED, UNSEEN)) for fact in verdict.evidence)
    )
