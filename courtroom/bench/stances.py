"""How each judge of the rule bench turns a criterion's checks, and what lies behind them, into a score."""

from dataclasses import dataclass, replace
from decimal import Decimal
from math import ceil, floor

from courtroom.bench.protocol import JudicialTask
from courtroom.records.arithmetic import HIGHEST, MIDDLE, exact, rounded, score_of, total
from courtroom.records.caveat import Caveat, CaveatKind
from courtroom.records.rubric import Statute
from courtroom.records.rubric.climbing import climb
from courtroom.records.verdict import CONFIDENT, Evidence, Judge

NOTHING, HALF, ALL = Decimal(0), Decimal("0.5"), Decimal(1)
# The caveats that each judge heeds, and how much of the check that judge then credits.
CREDIT: dict[Judge, dict[CaveatKind, Decimal]] = {
    "Prosecutor": {"thin": HALF, "may_not_run": HALF, "nominal": NOTHING, "hollow": NOTHING, "cannot_run": NOTHING},
    "Defense": {"near_miss": HALF, "another_way": ALL},
    "TechLead": {"may_not_run": HALF, "cannot_run": NOTHING},
}


@dataclass(frozen=True)
class Point:
    """One check that counts, and the fact that decided it."""

    met: bool | None
    weight: Decimal
    evidence: Evidence

    @property
    def doubtful(self) -> bool:
        return self.met is not None and _is_uncertain(self.evidence)

    def caveats(self, judge: Judge) -> list[Caveat]:
        bearing = [] if self.met is None else self.evidence.caveats_on(self.met)
        return [caveat for caveat in bearing if caveat.kind in CREDIT[judge]]

    def credit(self, judge: Judge, looking_behind: bool) -> Decimal:
        """Without looking behind the fact, a judge knows of it only what the Tech Lead does."""
        if self.met is None:
            return Decimal(judge == "Defense")
        seer: Judge = judge if looking_behind else "TechLead"
        credits = [Decimal(self.met), *(CREDIT[seer][caveat.kind] for caveat in self.caveats(seer))]
        if looking_behind and self.doubtful and judge != "TechLead":
            credits.append(HALF)
        return max(credits) if judge == "Defense" else min(credits)


@dataclass(frozen=True)
class Stance:
    """A criterion as one judge sees it."""

    points: tuple[Point, ...]
    score: float
    statute: Statute | None  # The one that holds the score down.
    short_of: int | None = None  # The next score up, where the checks round higher and the judge holds back.

    def those(self, met: bool | None) -> list[Point]:
        """Weightiest first."""
        return sorted((point for point in self.points if point.met is met), key=lambda point: -point.weight)


def read(task: JudicialTask) -> Stance | None:
    """None if the checks settle nothing."""
    points, judge = _points(task), task.persona
    if all(point.met is None for point in points):
        return None
    if task.criterion.scale:
        return _climbed(task, points)
    # What a judge finds behind the facts, or doubts of them, is that judge's alone. It parts them from the Tech Lead
    # by one point at most, so it never moves the rounded mean, unless it brings one of the rubric's limits into play.
    plain, anchor = _earned(points, judge, looking_behind=False), _earned(points, "TechLead", looking_behind=False)
    score = _earned(points, judge, looking_behind=True)
    score = max(min(plain, anchor - 1), min(score, max(plain, anchor + 1)))
    nearest = int(rounded(_value(points, judge, looking_behind=False)))
    limits = [(_limit(statute, task, points), statute) for statute in _statutes(task)]
    limit, statute = min(limits, key=lambda pair: pair[0], default=(HIGHEST, None))
    if limit < score:
        return Stance(points, limit, statute)
    return Stance(points, score, None, short_of=score + 1 if score < nearest else None)


def _value(points: tuple[Point, ...], judge: Judge, looking_behind: bool) -> Decimal:
    counted = [point for point in points if point.met is not None or judge != "TechLead"]
    earned = total(point.weight * point.credit(judge, looking_behind) for point in counted)
    return score_of(earned, total(point.weight for point in counted))


def _earned(points: tuple[Point, ...], judge: Judge, looking_behind: bool) -> int:
    """A judge leaves the score nearest to what the checks come to only for something that can be cited."""
    value = _value(points, judge, looking_behind)
    if judge == "Defense":
        unmet = [point for point in points if not point.met]
        has_plea = len(unmet) == 1 or any(point.credit(judge, looking_behind) for point in unmet)
        return ceil(value) if has_plea else int(rounded(value))
    small_gap = total(point.weight for point in points) / len(points) / 2
    failed = [point for point in points if point.met is not None and not point.credit(judge, looking_behind)]
    one_matters = any(point.weight >= small_gap for point in failed)
    if judge == "Prosecutor":  # To whom a failed check that matters is a clear gap, and so a 3 at best.
        return min(floor(value), MIDDLE if one_matters else HIGHEST)
    return min(int(rounded(value)), HIGHEST - one_matters)


def _climbed(task: JudicialTask, points: tuple[Point, ...]) -> Stance | None:
    """Only the Defense claims a level that is still open. No judge is over one level from the Tech Lead."""
    scale, levels = task.criterion.own_scale, climb(task.criterion, _as_seen(task))
    if (levels.reached, levels.arguable) == (0, scale.top):
        return None
    level = min(levels.reached + (task.persona == "Defense"), levels.arguable)
    anchor = climb(task.criterion, _as_seen(replace(task, persona="TechLead"))).reached
    level = max(anchor - 1, min(level, anchor + 1))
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


def _is_uncertain(fact: Evidence) -> bool:
    return fact.confidence < CONFIDENT and not fact.corrected


def _as_seen(task: JudicialTask) -> list[Evidence]:
    """The evidence, with each check's fact turned round where this judge's caveat leaves nothing of it standing."""
    judge, turned = task.persona, set()
    for point in _points(task):
        if any(CREDIT[judge][caveat.kind] != HALF for caveat in point.caveats(judge)):
            turned.add(point.evidence.evidence_id)
    return [
        fact.model_copy(update={"found": not fact.found}) if fact.evidence_id in turned else fact
        for fact in task.evidences
    ]


def _statutes(task: JudicialTask) -> list[Statute]:
    """Those that hold as this judge sees the facts. For the Prosecutor, so does one that nothing rules out."""
    known: dict[str, bool | None] = {item.evidence_id: item.found for item in _as_seen(task) if item.found is not None}
    return [
        statute
        for statute in task.criterion.statutes
        if statute.applies({**statute.when, **known} if task.persona == "Prosecutor" else known)
    ]


def is_proven(statute: Statute, task: JudicialTask) -> bool:
    return statute.applies({fact.evidence_id: fact.found for fact in task.evidences})


def contested_grounds(statute: Statute, task: JudicialTask) -> list[Evidence]:
    """The facts behind a limit that the Defense contests, as uncertain or as near misses."""
    grounds = [fact for fact in task.evidences if fact.evidence_id in statute.when]
    return [fact for fact in grounds if _is_uncertain(fact) or fact.caveats_on(met=False)]


def _limit(statute: Statute, task: JudicialTask, points: tuple[Point, ...]) -> int:
    """The Defense goes one above a limit that it contests, and the Prosecutor one below for what fails besides."""
    if task.persona == "Defense":
        return statute.at_most + bool(contested_grounds(statute, task))
    fails_besides = any(point.met is False and point.evidence.evidence_id not in statute.when for point in points)
    is_pressed = task.persona == "Prosecutor" and statute.at_most >= MIDDLE and is_proven(statute, task)
    return statute.at_most - (is_pressed and fails_besides)
