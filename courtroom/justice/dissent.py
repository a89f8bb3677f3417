"""What the court writes when its judges are far apart."""

from courtroom.justice.arithmetic import exact
from courtroom.justice.matter import Matter
from courtroom.justice.weights import LOW_CONFIDENCE
from courtroom.justice.wording import quoted, sentence
from courtroom.record import JUDGE_NAMES
from courtroom.text import listed


def dissent(matter: Matter, variance: int) -> str:
    scores = listed(f"the {JUDGE_NAMES[judge]} gave {opinion.score}" for judge, opinion in matter.opinions.items())
    parts = (
        f"The judges are {variance} points apart: {scores}.",
        _prosecution(matter),
        _defense(matter),
        _anchor(matter),
        weak_ground(matter),
    )
    return " ".join(filter(None, parts))


def weak_ground(matter: Matter) -> str:
    """A warning if the top score rests on evidence of low confidence."""
    top = max(opinion.score for opinion in matter.opinions.values())
    cited = [key for opinion in matter.opinions.values() if opinion.score == top for key in opinion.cited_evidence]
    weak = [quoted(item.goal) for item in matter.among(cited) if exact(item.confidence) < LOW_CONFIDENCE]
    return f"The top score of {top} rests on evidence of low confidence: {listed(weak)}." if weak else ""


def _prosecution(matter: Matter) -> str:
    if "Prosecutor" not in matter.opinions:
        return "The Prosecutor abstained."
    absences = matter.among(matter.opinions["Prosecutor"].cited_absences)
    grounds = [f"{quoted(item.goal)} (found)" for item in matter.true_citations("Prosecutor")]
    grounds += [f"{quoted(item.goal)} (not found)" for item in absences if item.found is False]
    cites = f"The Prosecutor points to {listed(grounds)}." if grounds else "The Prosecutor points to no finding."
    charges = f"The Prosecutor charges {listed(map(quoted, matter.charges))}" if matter.charges else ""
    return f"{cites} {sentence(charges) or 'No charge is brought.'}"


def _defense(matter: Matter) -> str:
    if "Defense" not in matter.opinions:
        return "The Defense abstained."
    if not matter.mitigations:
        return "The Defense offers no mitigation."
    return f"The Defense pleads {listed(map(quoted, matter.mitigations))}."


def _anchor(matter: Matter) -> str:
    if "TechLead" not in matter.opinions:
        return "The Tech Lead abstained, so the court has no anchor."
    doubled = ", and counts double here" if matter.dimension.is_technical else ""
    return f"The Tech Lead's {matter.opinions['TechLead'].score} is the anchor{doubled}."
