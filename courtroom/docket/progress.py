"""How far a class has come, and what is still to do."""

from collections.abc import Sequence
from datetime import UTC, datetime

from courtroom.detectives.probe import UNANSWERED, UNSEEN
from courtroom.record import JUDGES
from courtroom.rubric import Rubric
from courtroom.store import Store
from courtroom.store.dockets import Seat
from courtroom.store.records import Hearing


def to_be_heard(store: Store, seats: Sequence[Seat]) -> list[Seat]:
    """Those with no verdict, and those whose verdict lacks an opinion or an answer because the model failed."""
    return [seat for seat in seats if seat.hearing and (seat.state != "done" or _model_failed(store, seat.hearing))]


def model_calls(rubric: Rubric, students: int) -> int:
    """With no answer saved, none asked for twice, and no vision model."""
    heard = [criterion for criterion in rubric.dimensions if not criterion.manual]
    return students * (len(JUDGES) * len(heard) + len(_questions(rubric)))


def seconds_left(since: datetime, heard: int, left: int) -> float | None:
    """At this run's pace. None until there is one."""
    return (datetime.now(UTC) - since).total_seconds() / heard * left if heard > 1 and left else None


def heard_since(seats: Sequence[Seat], since: datetime) -> int:
    return sum(seat.state == "done" and seat.hearing.stage_since >= since for seat in seats if seat.hearing)


def _questions(rubric: Rubric) -> set[str]:
    return {check.id for criterion in rubric.dimensions for check in criterion.checks if check.probe == "question"}


def _model_failed(store: Store, hearing: Hearing) -> bool:
    if hearing.bench.kind == "rules" or not hearing.scorecard:
        return False
    is_in_doubt = any(mark.flagged or mark.final_score is None for mark in hearing.scorecard.marks)
    if not (is_in_doubt or hearing.bench.vision_model or _questions(store.hearings.rubric(hearing.id))):
        return False  # Opening a verdict is slow.
    audit = store.hearings.audit(hearing.id)
    return audit is not None and (
        any(abstention.usage.calls for abstention in audit.abstentions)
        or any(fact.rationale.endswith((UNANSWERED, UNSEEN)) for fact in audit.evidence)
    )
