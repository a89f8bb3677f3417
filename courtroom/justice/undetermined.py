"""What a score owes to facts that could not be determined. It holds for every bench."""

from courtroom.justice import security
from courtroom.justice.inputs import CriterionInputs
from courtroom.justice.wording import quoted
from courtroom.records.arithmetic import HIGHEST, rounded, supported_by, weight_of
from courtroom.records.rubric import Statute
from courtroom.records.verdict import Evidence
from courtroom.text import listed

_MOST_NAMED = 3


def doubt_about(inputs: CriterionInputs, score: int) -> str:
    """Why this score may not be the right one. Empty if no way of settling the open facts would change it."""
    lowest, highest = _reach(inputs, score)
    if lowest == highest:
        return ""
    return f"{_open_facts(inputs)} Once that is settled, the score could be from {lowest} to {highest}."


def reason_to_withhold(inputs: CriterionInputs, score: int) -> str:
    """Why this score rests on too little to be given. A limit that holds can decide it, however much else is open."""
    mostly_open = weight_of(inputs.checks, None) > weight_of(inputs.checks, True, False)
    if not mostly_open or not doubt_about(inputs, score):
        return ""
    return f"Over half of this criterion's checks, by weight, are undetermined. {_open_facts(inputs)}"


def _reach(inputs: CriterionInputs, score: int) -> tuple[int, int]:
    """The lowest and highest score that settling the open facts could lead to, with `score` between them."""
    lowest = highest = score
    if any(check.met is None for check in inputs.checks):
        lowest, highest = (int(rounded(end)) for end in supported_by(inputs.checks))

    ceilings = [inputs.statute.at_most if inputs.statute else HIGHEST]
    if security.capping_findings(inputs):
        ceilings.append(security.CAP)
    possible_ceilings = [statute.at_most for statute in _open_statutes(inputs)]
    if _open_flaws(inputs):
        possible_ceilings.append(security.CAP)
    return min(score, lowest, *possible_ceilings), max(score, min(highest, *ceilings))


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
