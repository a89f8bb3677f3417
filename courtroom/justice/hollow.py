"""Whether the work as a whole was made only to meet the checks."""

from collections.abc import Sequence
from statistics import fmean

from courtroom.justice.inputs import CriterionInputs
from courtroom.justice.signs import Sign
from courtroom.records.verdict import CriterionResult

_FEWEST_CHECKS = 2  # One hollow check flags only its own criterion.
_WORTH_A_LOOK = 2.5  # Placeholders that earn next to nothing are unfinished work, and deceive nobody.
_MOST_SAID = 3
_CHANCE = 0.8


def hollow_work(heard: Sequence[tuple[CriterionInputs, CriterionResult]]) -> list[Sign]:
    """One sign for every criterion, or none."""
    hollow = [(fact, caveat) for inputs, _ in heard for fact, caveat in inputs.caveats if caveat.kind == "hollow"]
    ids = tuple(dict.fromkeys(fact.evidence_id for fact, _ in hollow))
    scores = [result.court_score for _, result in heard if result.court_score is not None]
    if len(ids) < _FEWEST_CHECKS or not scores or fmean(scores) < _WORTH_A_LOOK:
        return []
    # The same thing is often found at several places.
    findings = {caveat.text.rpartition(" (")[0] or caveat.text: caveat.text for _, caveat in reversed(hollow)}
    said = " ".join(list(reversed(findings.values()))[:_MOST_SAID])
    return [Sign(_CHANCE, f"Read the work itself, which looks hollow: made only to meet the checks. {said}", ids)]
