"""How each judge of the rule bench turns a criterion's checks into a score."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from math import ceil, floor

from courtroom.bench.protocol import JudicialTask
from courtroom.records.arithmetic import exact, rounded, score_of, total
from courtroom.records.rubric import Statute
from courtroom.records.rubric.climbing import climb
from courtroom.records.verdict import CONFIDENT, Evidence, Judge

HALF = Decimal("0.5")


@dataclass(frozen=True)
class Point:
    """One check that counts, and the fact that decided it."""

    met: bool | None
    weight: Decimal
    evidence: Evidence

    @property
    def doubtful(self) -> bool:
        return self.met is not None and self.evidence.confidence < CONFIDENT and not self.evidence.corrected


@dataclass(frozen=True)
class Stance:
    """A criterion as one judge sees it."""

    points: tuple[Point, ...]
    score: float
    statute: Statute | None  # The one that holds the score down.
    moved_by_doubt: bool = False
    between: Decimal | None = None  # What the checks come to, where the judge rounds it the other way.

    def those(self, met: bool | None) -> list[Point]:
        """Weightiest first."""
        return sorted((point for point in self.points if point.met is met), key=lambda point: -point.weight)


def read(task: JudicialTask) -> Stance | None:
    """None if the checks settle nothing."""
    points = _points(task)
    if all(point.met is None for point in points):
        return None
    if task.criterion.scale:
        return _climbed(task, points)
    judge = task.persona
    value = _value(points, judge, doubt=False)
    nearest, anchor = _half_up(value), _half_up(_value(points, "TechLead", doubt=False))
    score = leaning = nearest
    if nearest == anchor:
        # Leaning and doubt part a judge from the Tech Lead by one point at most, so they never move the rounded mean.
        leaning, doubting = ROUNDING[judge](value), ROUNDING[judge](_value(points, judge, doubt=True))
        score = max(anchor - 1, min(doubting, anchor + 1))
    binding = [statute for statute in _statutes(task) if statute.at_most < score]
    if statute := min(binding, key=lambda statute: statute.at_most, default=None):
        return Stance(points, statute.at_most, statute)
    return Stance(points, score, None, moved_by_doubt=score != leaning, between=None if leaning == nearest else value)


def _climbed(task: JudicialTask, points: tuple[Point, ...]) -> Stance | None:
    """Only the Defense claims a level that is still open, and only the next, which never moves the rounded mean."""
    scale, levels = task.criterion.own_scale, climb(task.criterion, task.evidences)
    if (levels.reached, levels.arguable) == (0, scale.top):
        return None
    level = min(levels.reached + (task.persona == "Defense"), levels.arguable)
    binding = [statute for statute in _statutes(task) if scale.at_most(statute.at_most) < level]
    if statute := min(binding, key=lambda statute: statute.at_most, default=None):
        return Stance(points, scale.score(scale.at_most(statute.at_most)), statute)
    return Stance(points, scale.score(level), None)


def _points(task: JudicialTask) -> tuple[Point, ...]:
    by_id = {item.evidence_id: item for item in task.evidences}
    counted = task.criterion.counted_checks
    points = []
    for check, outcome in zip(counted, task.criterion.outcomes(task.evidences), strict=True):
        fact = by_id.get(check.id) or _not_gathered(check.id, check.goal)
        if check.requires and not outcome.met:
            prerequisite = by_id.get(check.requires) or _not_gathered(check.requires)
            if prerequisite.found is False or fact.found is check.expect:
                fact = prerequisite
        points.append(Point(outcome.met, exact(outcome.weight), fact))
    return tuple(points)


def _not_gathered(fact_id: str, goal: str = "") -> Evidence:
    rationale = "No evidence was gathered for one of the checks."
    return Evidence(evidence_id=fact_id, goal=goal, found=None, rationale=rationale, confidence=0)


def _half_up(value: Decimal) -> int:
    return int(rounded(value))


# Where the checks are only partly met: is the higher score earned yet?
ROUNDING: dict[Judge, Callable[[Decimal], int]] = {"Prosecutor": floor, "Defense": ceil, "TechLead": _half_up}


def _value(points: tuple[Point, ...], judge: Judge, doubt: bool) -> Decimal:
    counted = [point for point in points if point.met is not None or judge != "TechLead"]
    earned = total(point.weight * _credit(point, judge, doubt) for point in counted)
    return score_of(earned, total(point.weight for point in counted))


def _credit(point: Point, judge: Judge, doubt: bool) -> Decimal:
    leaning = judge == "Defense"
    if point.met is None:
        return Decimal(leaning)
    if doubt and point.doubtful and judge != "TechLead" and point.met is not leaning:
        return HALF
    return Decimal(point.met)


def _statutes(task: JudicialTask) -> list[Statute]:
    """Those that hold. For the Prosecutor, so does one that nothing determined rules out."""
    known: dict[str, bool | None] = {item.evidence_id: item.found for item in task.evidences if item.found is not None}
    return [
        statute
        for statute in task.criterion.statutes
        if statute.applies({**statute.when, **known} if task.persona == "Prosecutor" else known)
    ]
