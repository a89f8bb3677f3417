"""How likely a careful grader is to differ from a score, and what to look at. It holds for any bench and rubric."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import prod

from courtroom.justice import signs
from courtroom.justice.inputs import CriterionInputs
from courtroom.justice.signs import Sign
from courtroom.records.verdict import FLAGGED_FROM, CriterionResult

Reader = Callable[[CriterionInputs, float], Iterable[Sign]]

# These come from `python -m benchmark.doubt`: the doubt of any score, and what each sign adds at its fullest.
USUAL_DOUBT = 0.32
FITTED: dict[Reader, float] = {
    signs.spread: 0.16,
    signs.unsure_checks: 0.5,
    signs.unsure_limit: 0.5,
    signs.near_another_level: 0.24,
    signs.claims_half_checked: 0.5,
    signs.history_by_the_numbers: 0.5,
}
# The audits that those were fitted on had none of these, which give their own chances.
UNFITTED: dict[Reader, float] = dict.fromkeys(
    (
        signs.caveats,
        signs.models_apart,
        signs.model_s_own_doubt,
        signs.weak_reading,
        signs.blind_spot,
        signs.narrow_search,
    ),
    1,
)


def with_doubt(result: CriterionResult, inputs: CriterionInputs, of_the_whole: Sequence[Sign] = ()) -> CriterionResult:
    """A reason for review always flags a score, and so does a sign `of_the_whole` work. Others do when they add up."""
    if result.court_score is None:
        return result
    seen = [
        replace(sign, chance=weight * sign.chance)
        for read, weight in (FITTED | UNFITTED).items()
        for sign in read(inputs, result.court_score)
    ]
    seen.sort(key=lambda sign: -sign.chance)
    doubt = any_of([USUAL_DOUBT, *(sign.chance for sign in (*of_the_whole, *seen))])
    reasons = (*(sign.reason for sign in of_the_whole), *result.review_reasons)
    if seen and (seen[0].chance >= FLAGGED_FROM or (doubt >= FLAGGED_FROM and not reasons)):
        reasons += () if any(seen[0].reason in reason for reason in reasons) else (seen[0].reason,)
    if result.review_reasons:
        doubt = any_of([doubt, FLAGGED_FROM])
    sources = (key for sign in (*seen, *of_the_whole) for key in sign.evidence_ids)
    return result.model_copy(
        update={
            "doubt": doubt,
            "look_at": tuple(dict.fromkeys([*result.look_at, *sources])),
            "review_reasons": reasons,
            "re_evaluation_required": bool(reasons),
        }
    )


def any_of(chances: Iterable[float]) -> float:
    """The chance that at least one comes true."""
    return round(1 - prod(1 - chance for chance in chances), 2)
