"""What a score owes to facts that could not be determined. It holds for every bench."""

from courtroom.justice import security
from courtroom.justice.inputs import CriterionInputs
from courtroom.justice.wording import quoted
from courtroom.records.arithmetic import HIGHEST, supported_by, weight_of
from courtroom.records.rubric import Statute
from courtroom.records.verdict import Evidence
from courtroom.text import listed

_MOST_NAMED = 3


def doubt_about(inputs: CriterionInputs, score: float) -> str:
    """Why this score may not be the right one. Empty if no way of settling the open facts would change it."""
    lowest, highest = _reach(inputs, inputs.scale.nearest(score))
    if lowest == highest:
        return ""
    span = inputs.scale.said_range(inputs.scale.place(lowest), inputs.scale.place(highest))
    return f"{_open_facts(inputs)} Once that is settled, the score could be from {span}."


def judgement_needed(inputs: CriterionInputs) -> str:
    """Why the rule bench's score may be too low. Empty unless a higher level is a matter of judgement."""
    climb = inputs.climb
    if inputs.has_judgement or climb is None or climb.arguable == climb.possible:
        return ""
    higher = inputs.scale.said(inputs.scale.place(climb.arguable))
    return f"Whether the work earns {higher} is a matter of judgement, which no check settles."


def reason_to_withhold(inputs: CriterionInputs, score: float) -> str:
    """Why this score rests on too little to be given. A limit that holds can decide it, however much else is open."""
    if not doubt_about(inputs, score):
        return ""
    if inputs.climb:
        is_open = (inputs.climb.reached, inputs.climb.possible) == (0, inputs.scale.top)
        return f"The checks leave every level open. {_open_facts(inputs)}" if is_open else ""
    if weight_of(inputs.checks, None) <= weight_of(inputs.checks, True, False):
        return ""
    return f"Over half of this criterion's checks, by weight, are undetermined. {_open_facts(inputs)}"


def _reach(inputs: CriterionInputs, level: int) -> tuple[int, int]:
    """The lowest and highest level that settling the open facts could lead to, with `level` between them."""
    scale, climb = inputs.scale, inputs.climb
    lowest = highest = level
    if climb and climb.possible > climb.reached:
        lowest, highest = climb.reached, climb.possible
    elif not climb and any(check.met is None for check in inputs.checks):
        lowest, highest = map(scale.nearest, supported_by(inputs.checks))

    ceilings = [inputs.statute.at_most if inputs.statute else HIGHEST]
    if security.capping_findings(inputs):
        ceilings.append(security.CAP)
    possible_ceilings = [statute.at_most for statute in _open_statutes(inputs)]
    if _open_flaws(inputs):
        possible_ceilings.append(security.CAP)
    least = min(level, lowest, *map(scale.at_most, possible_ceilings))
    return least, max(level, min(highest, *map(scale.at_most, ceilings)))


def _open_statutes(inputs: CriterionInputs) -> list[Statute]:
    """Those that do not hold yet, and that nothing determined rules out."""
    known = _known(inputs)
    return [one for one in inputs.dimension.statutes if one.applies({**one.when, **known}) and not one.applies(known)]


def _open_flaws(inputs: CriterionInputs) -> list[Evidence]:
    return [item for item in inputs.evidence.values() if item.evidence_class == "SAFE_TOOLING" and item.found is None]


def _known(inputs: CriterionInputs) -> dict[str, bool | None]:
    return {key: item.found for key, item in inputs.evidence.items() if item.found is not None}


def _open_facts(inputs: CriterionInputs) -> str:
    """A sentence that names the undetermined facts that bear on the score."""
    open_checks = {check.evidence_id for check in inputs.checks if check.met is None}
    bearing = open_checks | {check.requires for check in inputs.dimension.checks if check.id in open_checks}
    bearing |= {fact for statute in _open_statutes(inputs) for fact in statute.when}
    bearing |= {item.evidence_id for item in _open_flaws(inputs)}
    known = _known(inputs)
    goals = [
        quoted(inputs.evidence[fact].goal if fact in inputs.evidence else fact)
        for fact in inputs.dimension.fact_ids
        if fact in bearing and fact not in known
    ]
    return f"The court could not determine {listed(goals, _MOST_NAMED)}."
