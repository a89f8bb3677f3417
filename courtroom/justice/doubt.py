"""How likely a careful grader is to differ from a score, and what to look at. It holds for any bench and rubric."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import prod

from courtroom.justice.dissent import gap_between
from courtroom.justice.inputs import CriterionInputs
from courtroom.justice.wording import located
from courtroom.records.question import CONFIDENCE
from courtroom.records.verdict import CONFIDENT, FLAGGED_FROM, CriterionResult

USUAL_DOUBT = 0.1  # Of a score with nothing against it.


@dataclass(frozen=True)
class Sign:
    """One thing that can be seen, and that makes a score less sure."""

    chance: float  # That a careful grader differs because of it.
    reason: str  # One sentence that says what to look at.
    evidence_ids: tuple[str, ...] = ()


def with_doubt(result: CriterionResult, inputs: CriterionInputs) -> CriterionResult:
    """A reason for review that the result already has always flags it. Lesser signs flag it when they add up."""
    if result.court_score is None:
        return result
    signs = [sign for read in SIGNS for sign in read(inputs, result.court_score)]
    signs.sort(key=lambda sign: -sign.chance)
    doubt = _any_of([USUAL_DOUBT, *(sign.chance for sign in signs)])
    reasons = result.review_reasons
    if reasons:
        doubt = _any_of([doubt, FLAGGED_FROM])
    elif doubt >= FLAGGED_FROM:
        reasons = (signs[0].reason,)
    return result.model_copy(
        update={
            "doubt": doubt,
            "look_at": tuple(dict.fromkeys(key for sign in signs for key in sign.evidence_ids)),
            "review_reasons": reasons,
            "re_evaluation_required": bool(reasons),
        }
    )


def _any_of(chances: Iterable[float]) -> float:
    return round(1 - prod(1 - chance for chance in chances), 2)


def _spread(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    scores = [opinion.score for opinion in inputs.opinions.values()]
    if gap := max(scores) - min(scores):
        yield Sign(min(0.15 * gap, 0.6), f"{gap_between(inputs)}, so read their arguments.")


def _open_or_uncertain_facts(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    whole = sum(check.weight for check in inputs.checks)
    for check in inputs.checks:
        fact = inputs.evidence.get(check.evidence_id)
        if fact and not fact.corrected and (fact.found is None or fact.confidence < CONFIDENT):
            state = "could not be determined" if fact.found is None else "is uncertain"
            yield Sign(0.3 * check.weight / whole, f"Look at {located(fact)}, which {state}.", (fact.evidence_id,))


def _model_s_own_doubt(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    """What the judges and the detective said of how sure they are."""
    said = [opinion.confidence for opinion in inputs.opinions.values() if opinion.confidence is not None]
    if said and min(said) < CONFIDENT:
        shortfall = CONFIDENCE["high"] - sum(said) / len(said)
        yield Sign(1.1 * shortfall, "The judges were not sure of the level, so read their arguments.")
    summary = inputs.evidence.get(inputs.dimension.reading_id(0))
    if summary and summary.found is not None and summary.confidence < CONFIDENT:
        reason = f"The detective was not sure. {summary.rationale}"
        yield Sign(0.9 * (CONFIDENCE["high"] - summary.confidence), reason, (summary.evidence_id,))


def _weak_reading(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    """Graders differ on how much a fault costs, and on how far to believe what cannot be checked."""
    read = [item for item in inputs.evidence.values() if item.evidence_class == "READING" and not item.corrected]
    if faults := [item for item in read if item.found is False and item.location]:
        ids = tuple(item.evidence_id for item in faults)
        yield Sign(0.12, f"Decide how much the fault in {located(faults[0])} costs.", ids)
    if unverified := [item for item in read if item.found is None]:
        ids = tuple(item.evidence_id for item in unverified)
        yield Sign(0.08, f"Look at {located(unverified[0])}, which could not be verified.", ids)


# Each reads one kind of sign from a criterion and the court's score on it.
SIGNS: tuple[Callable[[CriterionInputs, float], Iterable[Sign]], ...] = (
    _spread,
    _open_or_uncertain_facts,
    _model_s_own_doubt,
    _weak_reading,
)
