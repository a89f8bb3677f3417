"""How each judge of the rule bench turns a criterion's checks into a score."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor

from courtroom.bench.protocol import JudicialTask
from courtroom.record import Evidence, Judge
from courtroom.rubric import Statute

CONFIDENT = 0.8
HALF = Fraction(1, 2)


@dataclass(frozen=True)
class Point:
    """One check that counts, and the fact that decided it."""

    met: bool | None
    weight: Fraction
    evidence: Evidence

    @property
    def doubtful(self) -> bool:
        return self.met is not None and self.evidence.confidence < CONFIDENT and not self.evidence.corrected


@dataclass(frozen=True)
class Reading:
    """A criterion as one judge sees it."""

    points: tuple[Point, ...]
    score: int
    statute: Statute | None  # The one that holds the score down.
    moved_by_doubt: bool

    def those(self, met: bool | None) -> list[Point]:
        """Weightiest first."""
        return sorted((point for point in self.points if point.met is met), key=lambda point: -point.weight)


def read(task: JudicialTask) -> Reading | None:
    """None if no check is determined."""
    points = _points(task)
    if all(point.met is None for point in points):
        return None
    judge = task.persona
    plain, doubting = _score(points, judge, doubt=False), _score(points, judge, doubt=True)
    # Doubt parts a judge from the Tech Lead by one point at most, so that it never moves the rounded mean.
    anchor = _score(points, "TechLead", doubt=False)
    score = max(anchor - 1, min(doubting, anchor + 1)) if plain == anchor else plain
    binding = [statute for statute in _statutes(task) if statute.at_most < score]
    if statute := min(binding, key=lambda statute: statute.at_most, default=None):
        return Reading(points, statute.at_most, statute, moved_by_doubt=False)
    return Reading(points, score, None, moved_by_doubt=score != plain)


def _points(task: JudicialTask) -> tuple[Point, ...]:
    by_id = {item.evidence_id: item for item in task.evidences}
    counted = [check for check in task.criterion.checks if check.weight]
    points = []
    for check, outcome in zip(counted, task.criterion.outcomes(task.evidences), strict=True):
        fact = by_id.get(check.id) or _not_gathered(check.id, check.goal)
        if check.requires and not outcome.met:
            prerequisite = by_id.get(check.requires) or _not_gathered(check.requires)
            if prerequisite.found is False or fact.found is check.expect:
                fact = prerequisite
        points.append(Point(outcome.met, Fraction(str(outcome.weight)), fact))
    return tuple(points)


def _not_gathered(fact_id: str, goal: str = "") -> Evidence:
    rationale = "No evidence was gathered for one of the checks."
    return Evidence(evidence_id=fact_id, goal=goal, found=None, rationale=rationale, confidence=0)


def _score(points: tuple[Point, ...], judge: Judge, doubt: bool) -> int:
    counted = [point for point in points if point.met is not None or judge != "TechLead"]
    earned = sum(point.weight * _credit(point, judge, doubt) for point in counted)
    return floor(1 + 4 * Fraction(earned) / sum(point.weight for point in counted) + HALF)


def _credit(point: Point, judge: Judge, doubt: bool) -> Fraction:
    leaning = judge == "Defense"
    if point.met is None:
        return Fraction(leaning)
    if doubt and point.doubtful and judge != "TechLead" and point.met is not leaning:
        return HALF
    return Fraction(point.met)


def _statutes(task: JudicialTask) -> list[Statute]:
    """Those that hold. For the Prosecutor, so does one that nothing determined rules out."""
    known: dict[str, bool | None] = {item.evidence_id: item.found for item in task.evidences if item.found is not None}
    return [
        statute
        for statute in task.criterion.statutes
        if statute.applies({**statute.when, **known} if task.persona == "Prosecutor" else known)
    ]
