"""What a score owes to facts that could not be determined. It holds for every bench."""

from courtroom.justice import security
from courtroom.justice.arithmetic import HIGHEST, rounded, supported_by, weight_of
from courtroom.justice.matter import Matter
from courtroom.justice.wording import quoted
from courtroom.record import Evidence
from courtroom.rubric import Statute
from courtroom.text import listed

_MOST_NAMED = 3


def doubt_about(matter: Matter, score: int) -> str:
    """Why this score may not be the right one. Empty if no way of settling the open facts would change it."""
    lowest, highest = _reach(matter, score)
    if lowest == highest:
        return ""
    return f"{_open_facts(matter)} Once that is settled, the score could be from {lowest} to {highest}."


def reason_to_withhold(matter: Matter, score: int) -> str:
    """Why this score rests on too little to be given. A limit that holds can decide it, however much else is open."""
    mostly_open = weight_of(matter.checks, None) > weight_of(matter.checks, True, False)
    if not mostly_open or not doubt_about(matter, score):
        return ""
    return f"Over half of this criterion's checks, by weight, are undetermined. {_open_facts(matter)}"


def _reach(matter: Matter, score: int) -> tuple[int, int]:
    """The lowest and highest score that settling the open facts could lead to, with `score` between them."""
    lowest = highest = score
    if any(check.met is None for check in matter.checks):
        lowest, highest = (int(rounded(end)) for end in supported_by(matter.checks))

    ceilings = [matter.statute.at_most if matter.statute else HIGHEST]
    if security.capping_findings(matter):
        ceilings.append(security.CAP)
    possible_ceilings = [statute.at_most for statute in _open_statutes(matter)]
    if _open_flaws(matter):
        possible_ceilings.append(security.CAP)
    return min(score, lowest, *possible_ceilings), max(score, min(highest, *ceilings))


def _open_statutes(matter: Matter) -> list[Statute]:
    """Those that do not hold yet, and that nothing determined rules out."""
    known = _known(matter)
    return [one for one in matter.dimension.statutes if one.applies({**one.when, **known}) and not one.applies(known)]


def _open_flaws(matter: Matter) -> list[Evidence]:
    return [item for item in matter.evidence.values() if item.evidence_class == "SAFE_TOOLING" and item.found is None]


def _known(matter: Matter) -> dict[str, bool | None]:
    return {key: item.found for key, item in matter.evidence.items() if item.found is not None}


def _open_facts(matter: Matter) -> str:
    """A sentence that names the undetermined facts that bear on the score."""
    open_checks = {check.evidence_id for check in matter.checks if check.met is None}
    bearing = open_checks | {check.requires for check in matter.dimension.checks if check.id in open_checks}
    bearing |= {fact for statute in _open_statutes(matter) for fact in statute.when}
    bearing |= {item.evidence_id for item in _open_flaws(matter)}
    known = _known(matter)
    goals = [
        quoted(matter.evidence[fact].goal if fact in matter.evidence else fact)
        for fact in matter.dimension.fact_ids
        if fact in bearing and fact not in known
    ]
    return f"The court could not determine {listed(goals, _MOST_NAMED)}."
