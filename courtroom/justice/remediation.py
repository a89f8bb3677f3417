"""What the student should mend, largest gain first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from courtroom.justice import security
from courtroom.justice.inputs import CriterionInputs
from courtroom.justice.totals import Totals, full_marks, weights_of, worth
from courtroom.justice.wording import quoted, sentence
from courtroom.records.arithmetic import HIGHEST, exact, rounded, total
from courtroom.records.locations import parse_location
from courtroom.records.rubric import Check, Rubric
from courtroom.records.verdict import CriterionResult, Evidence, Remedy

CEILING_WEIGHT = 2  # A flaw that limits a score holds back what the other repairs would earn.


@dataclass(frozen=True)
class _Task:
    action: str
    weight: Decimal = Decimal(1)
    location: str = ""
    lifts_overall_cap: bool = False


def plan(
    heard: Sequence[tuple[CriterionInputs, CriterionResult]],
    rubric: Rubric,
    totals: Totals,
    *,
    report_missing: bool,
    with_tech_lead: bool,
) -> tuple[Remedy, ...]:
    """The points that a criterion lacks are shared among its tasks. Facts with the same advice share one line."""
    remedies: dict[tuple[str, str], Remedy] = {}
    gains: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
    weights, whole, lost_to_cap = weights_of(rubric), full_marks(rubric), totals.lost_to_cap
    has_bonus = any(dimension.bonus for dimension in rubric.dimensions)
    for inputs, result in heard:
        if result.final_score is None:
            continue
        if report_missing and inputs.dimension.needs_report:
            tasks = [_Task("Hand in a readable report.")] if result.final_score < HIGHEST else []
        else:
            tasks = list(_tasks(inputs, result, with_tech_lead)) or _highest_level(inputs, result)
        headroom = (HIGHEST - worth(result)) * weights[result.criterion_id] / whole
        if has_bonus:  # There are then more points to be had than can count.
            headroom = min(headroom, HIGHEST - totals.least)
        for task in tasks:
            key = (_path(task, inputs), task.action)
            remedy = Remedy(
                path=key[0], location=task.location, criterion_id=result.criterion_id, action=task.action, gain=0
            )
            remedies.setdefault(key, remedy)
            gains[key] += headroom * task.weight / total(other.weight for other in tasks)
            if task.lifts_overall_cap:
                gains[key] += lost_to_cap
                lost_to_cap = Decimal(0)
    ranked = sorted(remedies, key=lambda key: -gains[key])
    return tuple(remedies[key].model_copy(update={"gain": float(rounded(gains[key], 2))}) for key in ranked)


def _tasks(inputs: CriterionInputs, result: CriterionResult, with_tech_lead: bool) -> Iterator[_Task]:
    excused = result.overridden and result.final_score == HIGHEST
    unmet = {} if excused else _unmet(inputs)
    ceilings = [finding.evidence_id for finding in security.capping_findings(inputs)]
    if inputs.statute and not excused:
        # Of a statute's several facts, some may only set the scene: take those that fail a check.
        ceilings += [key for key in inputs.statute.when if key in unmet or len(inputs.statute.when) == 1]
    heaviest = max(unmet.values(), default=Decimal(1))
    for key in ceilings:
        unmet[key] = CEILING_WEIGHT * heaviest
    for key, weight in unmet.items():
        item = inputs.evidence[key]
        yield _Task(_action(item), weight, item.location, lifts_overall_cap=item.hazard == "variable_shell")
    # The rule bench's Tech Lead only repeats the unmet checks.
    if with_tech_lead and result.final_score != HIGHEST:
        yield from (_Task(sentence(advice)) for advice in inputs.remediation)


def _highest_level(inputs: CriterionInputs, result: CriterionResult) -> list[_Task]:
    """Where the instructor took points off and no check says why, the rubric's own words say what was wanted."""
    criterion = inputs.dimension
    wanted = criterion.scale[-1].text if criterion.scale else criterion.levels.get(HIGHEST)
    if not wanted or not result.overridden or result.final_score == HIGHEST:
        return []
    return [_Task(f"For full marks on {quoted(criterion.name)}, the rubric asks: {quoted(wanted)}.")]


def _unmet(inputs: CriterionInputs) -> dict[str, Decimal]:
    """The weight that hangs on each fact. A check that fails only for want of its prerequisite points to that."""
    found = {key: item.found for key, item in inputs.evidence.items()}
    weights: dict[str, Decimal] = defaultdict(Decimal)
    for check in _checks_ahead(inputs):
        if check.met(found) is False:
            fails_by_itself = found.get(check.id) is (not check.expect)
            weights[check.id if fails_by_itself or not check.requires else check.requires] += exact(check.weight or 1)
    return dict(weights)


def _checks_ahead(inputs: CriterionInputs) -> tuple[Check, ...]:
    """What only a lower level needs is no repair: a higher one may have been reached another way."""
    criterion = inputs.dimension
    if inputs.climb is None:
        return criterion.counted_checks
    needed = {need for level in criterion.scale[inputs.climb.reached + 1 :] for need in level.needs}
    return tuple(check for check in criterion.checks if check.id in needed)


def _action(item: Evidence) -> str:
    return sentence(item.remediation) or f"{'Mend' if item.found else 'Meet'} this: {quoted(item.goal)}."


def _path(task: _Task, inputs: CriterionInputs) -> str:
    place = parse_location(task.location)
    in_report = place.kind == "report" or (place.kind == "nowhere" and inputs.dimension.needs_report)
    return "report" if in_report else place.path
