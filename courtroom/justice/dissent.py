"""What the court writes when its judges are far apart."""

from courtroom.justice.inputs import CriterionInputs
from courtroom.justice.weights import LOW_CONFIDENCE
from courtroom.justice.wording import quoted, sentence
from courtroom.records.arithmetic import exact
from courtroom.records.verdict import JUDGE_NAMES
from courtroom.text import listed


def gap_between(inputs: CriterionInputs) -> str:
    scores = [opinion.score for opinion in inputs.opinions.values()]
    return f"The judges are {inputs.scale.apart(min(scores), max(scores))} apart"


def dissent(inputs: CriterionInputs) -> str:
    said = inputs.scale.said
    scores = listed(
        f"the {JUDGE_NAMES[judge]} gave {said(opinion.score)}" for judge, opinion in inputs.opinions.items()
    )
    parts = (
        f"{gap_between(inputs)}: {scores}.",
        _prosecution(inputs),
        _defense(inputs),
        _anchor(inputs),
        weak_ground(inputs),
    )
    return " ".join(filter(None, parts))


def weak_ground(inputs: CriterionInputs) -> str:
    """A warning if the top score rests on evidence of low confidence."""
    top = max(opinion.score for opinion in inputs.opinions.values())
    cited = [key for opinion in inputs.opinions.values() if opinion.score == top for key in opinion.cited_evidence]
    weak = [quoted(item.goal) for item in inputs.among(cited) if exact(item.confidence) < LOW_CONFIDENCE]
    if not weak:
        return ""
    return f"The top score of {inputs.scale.said(top)} rests on evidence of low confidence: {listed(weak)}."


def _prosecution(inputs: CriterionInputs) -> str:
    if "Prosecutor" not in inputs.opinions:
        return "The Prosecutor abstained."
    absences = inputs.among(inputs.opinions["Prosecutor"].cited_absences)
    grounds = [f"{quoted(item.goal)} (found)" for item in inputs.true_citations("Prosecutor")]
    grounds += [f"{quoted(item.goal)} (not found)" for item in absences if item.found is False]
    cites = f"The Prosecutor points to {listed(grounds)}." if grounds else "The Prosecutor points to no finding."
    charges = f"The Prosecutor charges {listed(map(quoted, inputs.charges))}" if inputs.charges else ""
    return f"{cites} {sentence(charges) or 'No charge is brought.'}"


def _defense(inputs: CriterionInputs) -> str:
    if "Defense" not in inputs.opinions:
        return "The Defense abstained."
    if not inputs.mitigations:
        return "The Defense offers no mitigation."
    return f"The Defense pleads {listed(map(quoted, inputs.mitigations))}."


def _anchor(inputs: CriterionInputs) -> str:
    if "TechLead" not in inputs.opinions:
        return "The Tech Lead abstained, so the court has no anchor."
    doubled = ", and counts double here" if inputs.dimension.is_technical else ""
    return f"The Tech Lead's {inputs.scale.said(inputs.opinions['TechLead'].score)} is the anchor{doubled}."
