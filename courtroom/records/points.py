"""A verdict's figures as people read them: in points where the course has its own scale, and otherwise from 1 to 5."""

from courtroom.records.arithmetic import HIGHEST, LOWEST, exact, plain, share_of, total
from courtroom.records.verdict import CriterionResult, Verdict


def points_in_all(verdict: Verdict) -> float | None:
    """What the grade is out of, where it is a sum of the course's points. None where it is an overall score."""
    return verdict.points_possible if any(result.level_points for result in verdict.criteria) else None


def overall_number(verdict: Verdict) -> float | None:
    return verdict.points_earned if points_in_all(verdict) else verdict.overall_score


def overall_bounds(verdict: Verdict) -> tuple[float, float] | None:
    """The least and the most that it can come to, while something is unscored."""
    possible = points_in_all(verdict)
    if not possible or not verdict.overall_range:
        return verdict.overall_range
    earned = total(exact(result.points_earned or 0) for result in verdict.criteria)
    unscored = [result for result in verdict.criteria if result.final_score is None]
    least = earned + total(exact(min(result.level_points, default=0)) for result in unscored)
    most = earned + total(exact(result.points or 0) for result in unscored)
    most = min(most, exact(possible))  # A bonus cannot take it past full marks.
    if verdict.overall_capped:
        most = exact(possible) * share_of(exact(verdict.overall_range[1]))
    return plain(min(least, most)), plain(most)


def overall_change(before: Verdict, after: Verdict) -> float | None:
    """None unless both have a grade, out of the same."""
    was, now = overall_number(before), overall_number(after)
    if was is None or now is None or points_in_all(before) != points_in_all(after):
        return None
    return plain(exact(now) - exact(was))


def gain_in_points(gain: float, possible: float) -> float:
    """Of a rise in the overall score."""
    return gain * possible / (HIGHEST - LOWEST)


def judges_gap(result: CriterionResult) -> float | None:
    """The variance, in the course's points where it has them."""
    if result.variance is None or not result.level_points:
        return result.variance
    numbers = [exact(result.scale.number(score)) for score in result.raw_scores.values()]
    return plain(max(numbers) - min(numbers))
