"""What the store says about a hearing without opening its large parts."""

from datetime import datetime, timedelta
from math import ceil
from typing import Literal

from pydantic import ConfigDict, Field

from courtroom.records.frozen import Frozen
from courtroom.records.likeness import likeness_of
from courtroom.records.points import judges_gap, points_in_all
from courtroom.records.request import Request
from courtroom.records.verdict import BenchChoice, Evidence, Filing, Usage, Verdict

# stopped: by the instructor, or because its process died. Any hearing that is not running can be heard again.
Status = Literal["waiting", "running", "stopped", "failed", "done"]
Stage = Literal["reading", "investigating", "judging", "ruling"]


class Findings(Frozen):
    """What the detectives found, before any correction."""

    evidence: tuple[Evidence, ...]
    notices: tuple[str, ...] = ()
    question_usage: Usage = Usage()


class CriterionGrade(Frozen):
    criterion_id: str
    final_score: int | float | None
    points_earned: float | None = None  # Only where the criterion has a scale of its own.
    points_apart: float | None = None  # The variance, likewise.
    variance: int | float | None
    flagged: bool
    doubt: float | None = None  # As `CriterionResult.doubt`.
    reviewed: bool
    unmet: tuple[str, ...]
    court_score: int | float | None = None
    likeness: str = ""  # The same for students with the same evidence. Empty if there is none.

    @property
    def number(self) -> float | None:
        """As `CriterionResult.number`."""
        return self.final_score if self.points_earned is None else self.points_earned

    @property
    def gap(self) -> float | None:
        """The variance as people know it."""
        return self.variance if self.points_apart is None else self.points_apart


class Scorecard(Frozen):
    """A verdict in brief, for lists of many hearings."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    overall_score: float | None
    share_earned: float | None
    winner: str
    share_at_most: float | None = None  # While something is unscored.
    grades: tuple[CriterionGrade, ...] = Field(alias="marks")
    points_earned: float | None = None
    points_in_all: float | None = None  # Only where the grade is a sum of the course's own points.

    @property
    def number(self) -> float | None:
        """The grade as people know it. 0 is a grade."""
        return self.points_earned if self.points_in_all else self.overall_score

    @property
    def best_share(self) -> float:
        """The share earned, if all that is unscored were to get full marks."""
        return next(share for share in (self.share_earned, self.share_at_most, 1) if share is not None)

    @classmethod
    def of(cls, verdict: Verdict) -> "Scorecard":
        by_id = {item.evidence_id: item for item in verdict.evidence}
        grades = tuple(
            CriterionGrade(
                criterion_id=result.criterion_id,
                final_score=result.final_score,
                points_earned=result.points_earned if result.level_points else None,
                points_apart=judges_gap(result) if result.level_points else None,
                variance=result.variance,
                flagged=result.re_evaluation_required,
                doubt=result.doubt,
                reviewed=result.reviewed,
                unmet=tuple(check.evidence_id for check in result.checks if check.met is False),
                court_score=result.court_score,
                likeness=likeness_of([by_id[key] for key in result.evidence_ids if key in by_id], result.checks),
            )
            for result in verdict.criteria
        )
        return cls(
            overall_score=verdict.overall_score,
            share_earned=verdict.share_earned,
            share_at_most=verdict.share_at_most,
            winner=verdict.ruling.winner,
            grades=grades,
            points_earned=verdict.points_earned if points_in_all(verdict) else None,
            points_in_all=points_in_all(verdict),
        )


class Hearing(Frozen):
    id: str
    opened_at: datetime
    student_key: str | None = Field(alias="seat")  # `Student.id`. None for a single hearing.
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

    @property
    def days_late(self) -> int:
        """Days begun. 0 unless it is of late work."""
        deadline, committed = self.request.late_after, self.filing and self.filing.committed_at
        return max(ceil((committed - deadline) / timedelta(days=1)), 0) if deadline and committed else 0
