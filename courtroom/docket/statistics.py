"""What the verdicts of a class say together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from courtroom.rubric import Dimension, Rubric
from courtroom.store.dockets import Seat
from courtroom.store.records import Mark


@dataclass(frozen=True)
class CriterionSummary:
    criterion: Dimension
    scores: Counter[int | None]  # How many students have each. None: unscored.
    mean: float | None
    variances: Counter[int]
    mean_variance: float


@dataclass(frozen=True)
class Miss:
    criterion: Dimension
    check_id: str
    seats: list[Seat]  # Those who did not meet it. An undetermined check is not a miss.


def mark_of(seat: Seat, criterion_id: str) -> Mark | None:
    marks = seat.scorecard.marks if seat.scorecard else ()
    return next((mark for mark in marks if mark.criterion_id == criterion_id), None)


def overall_scores(seats: Sequence[Seat]) -> list[float]:
    scores = (seat.scorecard.overall_score for seat in seats if seat.scorecard)
    return [score for score in scores if score is not None]


def summarise(rubric: Rubric, seats: Sequence[Seat]) -> list[CriterionSummary]:
    summaries = []
    for criterion in rubric.dimensions:
        marks = [mark for seat in seats if (mark := mark_of(seat, criterion.id))]
        scored = [mark.final_score for mark in marks if mark.final_score]
        variances = [mark.variance for mark in marks if mark.variance is not None]
        summaries.append(
            CriterionSummary(
                criterion,
                Counter(mark.final_score for mark in marks),
                fmean(scored) if scored else None,
                Counter(variances),
                fmean(variances or [0]),
            )
        )
    return summaries


def most_missed(rubric: Rubric, seats: Sequence[Seat]) -> list[Miss]:
    misses: dict[str, Miss] = {}
    for criterion in rubric.dimensions:
        found: dict[str, Miss] = {}
        for seat in seats:
            for check_id in mark.unmet if (mark := mark_of(seat, criterion.id)) else ():
                found.setdefault(check_id, Miss(criterion, check_id, [])).seats.append(seat)
        misses = found | misses  # A check that two criteria share is listed once.
    return sorted(misses.values(), key=lambda miss: (-len(miss.seats), miss.check_id))
