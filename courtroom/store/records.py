"""What the store says about a hearing without opening its large parts."""

from datetime import datetime
from typing import Literal

from courtroom.frozen import Frozen
from courtroom.record import Audit, BenchChoice, Evidence, Filing, Usage
from courtroom.request import Request

# stopped: by the instructor, or because its process died. Any hearing that is not running can be heard again.
Status = Literal["waiting", "running", "stopped", "failed", "done"]
Stage = Literal["reading", "investigating", "judging", "ruling"]


class Findings(Frozen):
    """What the detectives found, before any correction."""

    evidence: tuple[Evidence, ...]
    notices: tuple[str, ...] = ()
    question_usage: Usage = Usage()


class Mark(Frozen):
    criterion_id: str
    final_score: int | None
    variance: int | None
    flagged: bool
    reviewed: bool
    unmet: tuple[str, ...]


class Scorecard(Frozen):
    """A verdict in brief, for lists of many hearings."""

    overall_score: float | None
    share_earned: float | None
    winner: str
    marks: tuple[Mark, ...]

    @classmethod
    def of(cls, audit: Audit) -> "Scorecard":
        marks = tuple(
            Mark(
                criterion_id=result.criterion_id,
                final_score=result.final_score,
                variance=result.variance,
                flagged=result.re_evaluation_required,
                reviewed=result.reviewed,
                unmet=tuple(check.evidence_id for check in result.checks if check.met is False),
            )
            for result in audit.criteria
        )
        return cls(
            overall_score=audit.overall_score, share_earned=audit.share_earned, winner=audit.ruling.winner, marks=marks
        )


class Hearing(Frozen):
    id: str
    opened_at: datetime
    seat: str | None
    request: Request  # Its attachments' names only: `Hearings.request` has their bytes.
    whose: str | None  # The same for all hearings of one student in one assignment. None until that is known.
    rubric_id: str
    rubric_name: str
    bench: BenchChoice
    status: Status
    stage: Stage
    stage_since: datetime
    error: str
    filing: Filing | None
    scorecard: Scorecard | None
