"""The overall score, the points and the share earned, all from the same weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from courtroom.justice import security
from courtroom.records.arithmetic import HIGHEST, LOWEST, exact, rounded, share_of, total
from courtroom.records.rubric import Dimension, Rubric
from courtroom.records.verdict import CriterionResult


@dataclass(frozen=True)
class Totals:
    overall: Decimal | None  # None while anything is unscored.
    lowest: Decimal  # With every unscored criterion at 1.
    highest: Decimal  # With every unscored criterion at 5.
    under_cap: bool  # The security cap on the overall score is in force,
    lost_to_cap: Decimal  # and takes this much off `highest`.
    share: Decimal | None
    points_earned: Decimal | None
    points_possible: Decimal | None


def points_of(dimension: Dimension) -> Decimal | None:
    """A weight multiplies a criterion's points, as on a paper rubric."""
    return None if dimension.points is None else exact(dimension.points) * exact(dimension.weight)


def weights_of(rubric: Rubric) -> dict[str, Decimal]:
    """Each criterion's say in the overall score: its points where all have them, so that the two cannot disagree."""
    return _points_table(rubric) or {dimension.id: exact(dimension.weight) for dimension in rubric.dimensions}


def with_points(result: CriterionResult, dimension: Dimension) -> CriterionResult:
    points = points_of(dimension)
    if points is None:
        return result
    earned = float(points * share_of(Decimal(result.final_score))) if result.final_score else None
    return result.model_copy(update={"points": float(points), "points_earned": earned})


def add_up(rubric: Rubric, results: Sequence[CriterionResult], under_cap: bool) -> Totals:
    weights = weights_of(rubric)
    whole = total(weights.values())
    least, most = (
        total(weights[result.criterion_id] * (result.final_score or unscored) for result in results) / whole
        for unscored in (LOWEST, HIGHEST)
    )
    ceiling = Decimal(security.CAP if under_cap else HIGHEST)
    low, high = min(least, ceiling), min(most, ceiling)
    overall = rounded(low, 1) if all(result.final_score for result in results) else None
    possible = whole if _points_table(rubric) else None
    share = None if overall is None else share_of(low)  # Not from the rounded score: a grade is rounded last.
    return Totals(
        overall=overall,
        lowest=rounded(low, 1),
        highest=rounded(high, 1),
        under_cap=under_cap,
        lost_to_cap=most - high,
        share=share,
        points_earned=rounded(possible * share, 6) if possible and share is not None else None,
        points_possible=possible,
    )


def _points_table(rubric: Rubric) -> dict[str, Decimal]:
    """Empty unless every criterion has points."""
    table = {dimension.id: points for dimension in rubric.dimensions if (points := points_of(dimension))}
    return table if len(table) == len(rubric.dimensions) else {}
