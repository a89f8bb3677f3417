"""What the instructor has said of a criterion, laid over the court's result."""

from collections.abc import Sequence

from courtroom.justice import security
from courtroom.justice.corrections import fact_basis, fingerprint, is_of_other_work, rests_on
from courtroom.justice.guesses import guesses_behind
from courtroom.justice.inputs import CriterionInputs
from courtroom.justice.totals import with_points
from courtroom.justice.wording import located, quoted, sentence
from courtroom.records.arithmetic import LOWEST, exact, rounded
from courtroom.records.locations import parse_location
from courtroom.records.rubric import Dimension
from courtroom.records.scale import in_points
from courtroom.records.verdict import Correction, CriterionResult, Evidence, Filing, Step


def settle(
    result: CriterionResult,
    inputs: CriterionInputs,
    *,
    filing: Filing,
    integrity: Sequence[Evidence],
    stale: frozenset[str],
    standing: Sequence[Correction],
) -> CriterionResult:
    """`integrity` is the found integrity evidence, and `stale` the ids of facts that changed after being corrected."""
    suspect = [item for item in integrity if _is_in_report(item) == inputs.dimension.needs_report]
    shifted = inputs.among(tuple(stale))
    facts = [(fact_basis(item), item.found, item in shifted) for item in (*inputs.evidence.values(), *suspect)]
    guesses = guesses_behind(inputs, filing)
    basis = fingerprint(filing.commit, result.court_score, facts, *guesses)
    reviews = [
        entry
        for entry in standing
        if entry.target == result.criterion_id and entry.kind in ("score", "not_handed_in", "accept")
    ]
    if lapsed := [entry for entry in reviews if _has_lapsed(entry, result, inputs, filing)]:
        reviews = [entry for entry in reviews if entry.number > lapsed[0].number]
        step = Step(rule="Instructor's decision", detail="It was counted as not handed in, and has since come in.")
        result = result.model_copy(update={"trace": (*result.trace, step)})
    result = with_points(result, inputs.dimension)
    for entry in reviews:
        if entry.kind != "accept":
            result = _overridden(result, entry, inputs.dimension)
    current = bool(reviews) and _is_current(reviews[-1], basis, inputs, filing)

    reasons = [*guesses, *result.review_reasons]
    reasons += [f"Look at a matter of integrity, which changed no score: {located(item)}." for item in suspect]
    reasons += [
        f"The work or the evidence for {quoted(item.goal)} has changed since the instructor corrected it. "
        "The correction stands."
        for item in shifted
    ]
    reasons += outdated_comment(result.criterion_id, standing, filing)
    if reviews and not current:
        act = "set this score, which stands" if result.overridden else "accepted this result"
        reasons.append(f"The work, the criterion, its evidence or its score has changed since the instructor {act}.")
    return result.model_copy(
        update={
            "basis": basis,
            "review_reasons": tuple(reasons),
            "look_at": (*result.look_at, *(item.evidence_id for item in (*suspect, *shifted))),
            "re_evaluation_required": bool(reasons),
            "reviewed": current and result.final_score is not None,
            **_level_words(result, inputs.dimension),
            "comment": comment_on(result.criterion_id, standing),
        }
    )


def comment_on(target: str, standing: Sequence[Correction]) -> str:
    return next((entry.reason for entry in standing if (entry.kind, entry.target) == ("comment", target)), "")


def outdated_comment(target: str, standing: Sequence[Correction], filing: Filing) -> list[str]:
    for entry in standing:
        is_comment = entry.kind in ("comment", "pin") and entry.target == target and entry.reason
        if is_comment and is_of_other_work(entry, filing.hand_in):
            return ["The instructor's comment was written on an earlier hand-in."]
    return []


def _is_current(entry: Correction, basis: str, inputs: CriterionInputs, filing: Filing) -> bool:
    is_reworded = entry.wording not in ("", fingerprint(inputs.dimension.wording))
    return rests_on(entry, basis) and not is_reworded and not is_of_other_work(entry, filing.hand_in)


def _has_lapsed(entry: Correction, result: CriterionResult, inputs: CriterionInputs, filing: Filing) -> bool:
    """What was counted as not handed in is there in a later hand-in."""
    is_there = result.court_score is not None or (inputs.dimension.needs_report and not filing.report_problem)
    return entry.kind == "not_handed_in" and is_of_other_work(entry, filing.hand_in) and is_there


def _is_in_report(item: Evidence) -> bool:
    if item.location:
        return parse_location(item.location).kind == "report"
    return item.detective in ("doc_analyst", "vision_inspector")


def _level_words(result: CriterionResult, dimension: Dimension) -> dict[str, str]:
    if not dimension.scale:
        return {"level": dimension.levels.get(int(result.final_score or 0), "")}
    level = None if result.points_earned is None else dimension.level_at(result.points_earned)
    return {"level": level.text, "label": level.label} if level else {}


def _overridden(result: CriterionResult, entry: Correction, dimension: Dimension) -> CriterionResult:
    scale, is_missing = result.scale, entry.kind == "not_handed_in"
    score = scale.score(scale.nearest(entry.score or LOWEST))
    result = with_points(result.model_copy(update={"final_score": score}), dimension)
    given = str(score)
    if scale.is_own:
        points = 0 if is_missing else _points_given(entry, scale.points[-1], scale.number(score))
        score, given = scale.score_for(points), in_points(points)
        result = result.model_copy(update={"final_score": score, "points_earned": float(points)})
    act = f"Counted as not handed in, which scores {given}" if is_missing else f"Set to {given}"
    before = f"the court gave {scale.said(result.court_score) if result.court_score else 'no score'}"
    step = Step(rule="Instructor's decision", detail=sentence(f"{act}; {before}. {entry.reason}"), value=score)
    return result.model_copy(
        update={
            "overridden": True,
            "unscored_reason": "",
            "security_capped": result.security_capped and score <= security.CAP,
            "trace": (*result.trace, step),
        }
    )


def _points_given(entry: Correction, most: float, otherwise: float) -> float:
    """If the criterion's worth has been edited since, the student keeps the same share of it."""
    if entry.points is None or not entry.out_of:
        return otherwise
    return float(rounded(exact(entry.points) * exact(most) / exact(entry.out_of), 6))
