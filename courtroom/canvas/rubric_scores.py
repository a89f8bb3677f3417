"""A verdict's scores, in the rubric that the assignment has in Canvas."""

from decimal import Decimal

from courtroom.canvas.ledger import RubricPoints
from courtroom.canvas.replies import Assignment, RubricRow
from courtroom.export.names import folded
from courtroom.records.arithmetic import HIGHEST, LOWEST, exact, rounded
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import CriterionResult, Verdict


def paired_criteria(assignment: Assignment, rubric: Rubric) -> tuple[dict[str, RubricRow], str]:
    """Canvas's row for each criterion's id, by name. Half a rubric would mislead, so it is all or a reason."""
    rows = [row for row in assignment.rubric or () if not row.ignore_for_scoring]
    paired, unpaired = {}, []
    for row in rows:
        fitting = [one.id for one in rubric.dimensions if folded(one.name) == folded(row.description)]
        if len(fitting) == 1 and fitting[0] not in paired:
            paired[fitting[0]] = row
        else:
            unpaired.append(row.description)
    if unpaired:
        return {}, f"Canvas's rubric is not filled in, since no one criterion here is named: {'; '.join(unpaired)}."
    return paired, ""


def rubric_points(criteria: dict[str, RubricRow], verdict: Verdict) -> RubricPoints:
    points = {}
    for result in verdict.criteria:
        if row := criteria.get(result.criterion_id):
            points[row.id] = float(rounded(_share(result) * exact(row.points), 2))
    return points


def assessment(assignment: Assignment, points: RubricPoints) -> dict[str, dict[str, object]]:
    """As Canvas takes it. A rating is ticked only if it is worth exactly those points."""
    rows: dict[str, dict[str, object]] = {}
    for row in assignment.rubric or ():
        if row.id in points:
            ratings = [rating.id for rating in row.ratings if rating.points == points[row.id]]
            rows[row.id] = {"points": points[row.id]} | ({"rating_id": ratings[0]} if len(ratings) == 1 else {})
    return rows


def _share(result: CriterionResult) -> Decimal:
    if result.points and result.points_earned is not None:
        return exact(result.points_earned) / exact(result.points)
    assert result.final_score is not None  # Only a whole verdict is posted.
    return (exact(result.final_score) - LOWEST) / (HIGHEST - LOWEST)
