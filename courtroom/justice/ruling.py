"""Which side the case favours, and how one-sidedly."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from decimal import Decimal

from courtroom.justice import weights
from courtroom.justice.factors import Factor, Issue, Side, further_factors, many_unanswered
from courtroom.justice.inputs import CriterionInputs
from courtroom.justice.narrative import Winner, narrate
from courtroom.justice.totals import Totals
from courtroom.records.arithmetic import MIDDLE, exact, rounded, total
from courtroom.records.verdict import CriterionResult, DecisionFactor, Evidence, Ruling, RulingMetadata


def rule(
    heard: Sequence[tuple[CriterionInputs, CriterionResult]],
    evidence: Sequence[Evidence],
    totals: Totals,
    *,
    report_problem: str,
    rendered_at: datetime,
) -> Ruling:
    scored = [Issue(inputs, result, result.final_score) for inputs, result in heard if result.final_score]
    # A bonus that was missed is nothing against the student.
    issues = [issue for issue in scored if not issue.result.bonus or issue.score > MIDDLE]
    needs_report = any(inputs.dimension.needs_report for inputs, _ in heard)
    factors = [issue.factor for issue in issues]
    factors += further_factors(issues, evidence, needs_report=needs_report, report_problem=report_problem)
    defense, prosecution, neutral = (_weight(factors, side) for side in ("defense", "prosecution", "neutral"))

    bonus = min(len(factors) * weights.BONUS_PER_FACTOR, weights.BONUS_AT_MOST)
    confidence = min(max(defense, prosecution) / (defense + prosecution + neutral) + bonus, weights.CONFIDENCE_AT_MOST)
    adjustments = []
    for reason, multiplier in _sanity(evidence, issues, len(factors), defense_leads=defense > prosecution):
        confidence *= multiplier
        adjustments.append(f"{reason}: confidence × {multiplier}.")
    confidence = max(confidence, weights.CONFIDENCE_AT_LEAST)

    obstacle = _obstacle(defense - prosecution, confidence, totals)
    winner: Winner = "inconclusive" if obstacle else "defense" if defense > prosecution else "prosecution"
    if obstacle:
        adjustments.append(f"Inconclusive, because {obstacle}.")
    return Ruling(
        winner=winner,
        confidence=float(rounded(confidence, 3)),
        decision_factors=tuple(map(_on_record, sorted(factors, key=lambda factor: -abs(factor.weight)))),
        narrative=narrate(winner, obstacle, totals, scored, [result for _, result in heard]),
        metadata=RulingMetadata(
            rendered_at=rendered_at,
            issue_count=len(issues),
            evidence_count=len(evidence),
            factor_count=len(factors),
            sanity_adjustments=tuple(adjustments),
            defense_total=float(rounded(defense, 2)),
            prosecution_total=float(rounded(prosecution, 2)),
            neutral_total=float(rounded(neutral, 2)),
        ),
    )


def _weight(factors: Sequence[Factor], side: Side) -> Decimal:
    # Thirds do not add up exactly even in Decimal, and a margin of exactly 1 must not pass for more.
    return rounded(total(abs(factor.weight) for factor in factors if factor.side == side), 12)


def _sanity(
    evidence: Sequence[Evidence], issues: Sequence[Issue], factor_count: int, *, defense_leads: bool
) -> Iterator[tuple[str, Decimal]]:
    if not any(item.found for item in evidence):
        yield "No evidence was found", weights.NOTHING_FOUND
    contradicted = sum(
        item.contradictions for item in evidence if item.evidence_class == "CLAIM" and not item.corrected
    )
    if contradicted >= 2:
        yield f"The code contradicts {contradicted} of the report's claims", weights.CLAIMS_CONTRADICTED
    if 2 * sum(exact(item.confidence) < weights.LOW_CONFIDENCE for item in evidence) > len(evidence):
        yield "Most of the evidence is undetermined or of low confidence", weights.MOSTLY_LOW_CONFIDENCE
    if defense_leads and many_unanswered(issues):
        yield "The defense leads, but left more than two issues unanswered", weights.DEFENSE_LEADS_UNANSWERED
    if factor_count < 3:
        yield "Fewer than three factors were weighed", weights.FEW_FACTORS


def _obstacle(lead: Decimal, confidence: Decimal, totals: Totals) -> str:
    """Why neither side can win, if so. `lead` is the defense's."""
    if totals.overall is None:
        return "not every criterion has a score"
    if abs(lead) <= weights.MARGIN:
        return "the two sides weigh about the same"
    if lead > 0 and totals.under_cap:
        return "the defense leads, but the work is under the security cap"
    middle = "half of the points" if totals.in_points else MIDDLE
    if lead > 0 and totals.overall < MIDDLE:
        return f"the defense leads, but the overall score is below {middle}"
    if lead < 0 and totals.overall > MIDDLE:
        return f"the prosecution leads, but the overall score is above {middle}"
    return "the case is not one-sided enough" if confidence < weights.CONCLUSIVE_FROM else ""


def _on_record(factor: Factor) -> DecisionFactor:
    weight = float(rounded(factor.weight, 2))
    return DecisionFactor(factor=factor.name, evidence=factor.evidence, impact=factor.side, weight=weight)
