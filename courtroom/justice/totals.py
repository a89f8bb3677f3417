"""The overall score, the points and the share earned, all from the same weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from courtroom.justice import security
from courtroom.records.arithmetic import HIGHEST, LOWEST, exact, rounded, score_of, share_of, shown, total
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
    least: Decimal  # `lowest` and `highest`, unrounded.
    most: Decimal
    in_points: bool  # The course has its own scale, so people read its points and never an overall score.

    def said_as(self, score: Decimal) -> str:
        """An overall score as people know it."""
        if self.in_points and self.points_possible:
            return shown(self.points_possible * share_of(score))
        return str(rounded(score, 1))

    @property
    def out_of(self) -> str:
        return f"of {shown(self.points_possible)} points" if self.in_points and self.points_possible else "of 5"

    @property
    def cap_said(self) -> str:
        return f"{self.said_as(Decimal(security.CAP))} points" if self.in_points else str(security.CAP)

    @property
    def uncapped_said(self) -> str:
        return self.said_as(security.CAP + self.lost_to_cap)

    @property
    def said(self) -> str:
        return f"{self.said_as(self.least)} {self.out_of}"


def points_of(dimension: Dimension) -> Decimal | None:
    """A weight multiplies a criterion's points, as on a paper rubric."""
    points = dimension.scale[-1].points if dimension.scale else dimension.points
    return None if points is None else exact(points) * exact(dimension.weight)


def weights_of(rubric: Rubric) -> dict[str, Decimal]:
    """Each criterion's say in the overall score: its points where all have them, so that the two cannot disagree."""
    return _points_table(rubric) or {dimension.id: exact(dimension.weight) for dimension in rubric.dimensions}


def full_marks(rubric: Rubric) -> Decimal:
    """The weights of all but the bonus criteria."""
    weights = weights_of(rubric)
    return total(weights[dimension.id] for dimension in rubric.dimensions if not dimension.bonus)


def is_in_points(rubric: Rubric) -> bool:
    """The course has its own scale, and the grade is the sum of the points."""
    return bool(_points_table(rubric)) and any(dimension.scale for dimension in rubric.dimensions)


def with_points(result: CriterionResult, dimension: Dimension) -> CriterionResult:
    points = points_of(dimension)
    if points is None:
        return result
    score, earned = result.final_score, None
    if score is not None:
        earned = result.scale.number(score) if dimension.scale else float(points * share_of(exact(score)))
    return result.model_copy(update={"points": float(points), "points_earned": earned})


def worth(result: CriterionResult, unscored: int = LOWEST) -> Decimal:
    """What a result adds to the overall score, from 1 to 5. A level counts by its points, not its place."""
    if not result.level_points:
        return exact(result.final_score or unscored)
    points = result.scale.number(unscored) if result.points_earned is None else result.points_earned
    return score_of(exact(points), exact(result.level_points[-1]))


def add_up(rubric: Rubric, results: Sequence[CriterionResult], under_cap: bool) -> Totals:
    weights, whole = weights_of(rubric), full_marks(rubric)

    def score_with(unscored: int) -> Decimal:
        earned = total(weights[result.criterion_id] * share_of(worth(result, unscored)) for result in results)
        return score_of(min(earned, whole), whole)  # A bonus makes up for what was lost, and no more.

    least, most = score_with(LOWEST), score_with(HIGHEST)
    ceiling = Decimal(security.CAP if under_cap else HIGHEST)
    # Thirds do not add up exactly even in Decimal, and a half must still round up.
    low, high = rounded(min(least, ceiling), 20), rounded(min(most, ceiling), 20)
    overall = rounded(low, 1) if all(result.final_score for result in results) else None
    possible = whole if _points_table(rubric) else None
    share = None if overall is None else share_of(low)  # Not from the rounded score: a grade is rounded last.
    return Totals(
        overall=overall,
        lowest=rounded(low, 1),
        highest=rounded(high, 1),
        under_cap=under_cap,
        lost_to_cap=rounded(most, 20) - high,
        share=share,
        points_earned=rounded(possible * share, 6) if possible and share is not None else None,
        points_possible=possible,
        least=low,
        most=high,
        in_points=is_in_points(rubric),
    )


def _points_table(rubric: Rubric) -> dict[str, Decimal]:
    """Empty unless every criterion has points."""
    table = {dimension.id: points for dimension in rubric.dimensions if (points := points_of(dimension))}
    return table if len(table) == len(rubric.dimensions) else {}
