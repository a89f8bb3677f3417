"""From three raw scores to the court's own, one rule at a time."""

from dataclasses import dataclass, field
from decimal import Decimal

from courtroom.justice import security
from courtroom.justice.dissent import dissent, gap_between, weak_ground
from courtroom.justice.inputs import CriterionInputs
from courtroom.justice.undetermined import doubt_about, judgement_needed
from courtroom.justice.wording import FINDINGS, citations, located, quoted, sentence
from courtroom.records.arithmetic import LOWEST, plain, rounded, total
from courtroom.records.verdict import JUDGE_NAMES, CriterionResult, Judge, Step
from courtroom.text import listed

QUORUM = 2
FALSE_CITATION_PENALTY = 2
TECH_LEAD_WEIGHT = 2
LEEWAY = 1  # How far the judges may stray from what the checks show.
TOLERATED_VARIANCE = 2
PREREQUISITE, RUBRIC_LIMIT = "Prerequisite", "Rubric limit"  # The steps that feedback shows too.


@dataclass
class _Minutes:
    steps: list[Step] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    def note(self, rule: str, detail: str, value: Decimal | None = None) -> None:
        self.steps.append(Step(rule=rule, detail=detail, value=None if value is None else float(rounded(value, 2))))


def synthesise(inputs: CriterionInputs, withheld_because: str = "") -> CriterionResult:
    """The court's result, before anything that the instructor has said of it. If withheld, it has no score."""
    minutes = _Minutes()
    scale = inputs.scale
    raw = {judge: scale.place(scale.nearest(opinion.score)) for judge, opinion in inputs.opinions.items()}
    false_citations = {judge: ids for judge in raw if (ids := inputs.false_citations(judge))}
    findings = security.capping_findings(inputs)
    _flag_security(inputs, minutes)
    score = variance = summary = None
    if len(raw) >= QUORUM and not withheld_because:
        _note_prerequisites(inputs, minutes)
        score = _score(inputs, _fact_supremacy(inputs, raw, minutes), minutes)
        if false_citations and (unpenalised := _score(inputs, raw, _Minutes())) != score:
            minutes.flags.append(
                f"A judge's false citation moved the score from {scale.said(unpenalised)} to {scale.said(score)}. "
                "The slip is the judge's, not the student's."
            )
        _flag_doubts(inputs, score, minutes)
        variance = plain(max(raw.values()) - min(raw.values()))
        summary = _record_dissent(inputs, minutes) if variance > TOLERATED_VARIANCE else None
    disputed = [fact for fact, _ in inputs.caveats[:1]] if summary else []
    return CriterionResult(
        criterion_id=inputs.dimension.id,
        name=inputs.dimension.name,
        final_score=score,
        court_score=score,
        unscored_reason="" if score else withheld_because or sentence(inputs.unheard_reason) or _abstentions(inputs),
        raw_scores={judge: plain(place) for judge, place in raw.items()},
        variance=variance,
        dissent_summary=summary,
        re_evaluation_required=bool(minutes.flags),
        review_reasons=tuple(minutes.flags),
        look_at=tuple(item.evidence_id for item in (*findings, *disputed)),
        security_capped=bool(findings) and score is not None,
        evidence_ids=tuple(inputs.evidence),
        checks=inputs.checks,
        false_citations=false_citations,
        trace=tuple(minutes.steps),
        weight=inputs.dimension.weight,
        bonus=inputs.dimension.bonus,
        level_points=scale.points,
    )


def _score(inputs: CriterionInputs, scores: dict[Judge, Decimal], minutes: _Minutes) -> float:
    value = _weighted_mean(inputs, scores, minutes)
    for rule in (_bound_by_facts, _apply_statutes, _cap_for_security, _round):
        value = rule(inputs, value, minutes)
    return plain(value)


def _note_prerequisites(inputs: CriterionInputs, minutes: _Minutes) -> None:
    """Or a check would stand unmet beside an answer that seems to meet it."""
    found = {key: item.found for key, item in inputs.evidence.items()}
    for prerequisite in (item for item in inputs.evidence.values() if not item.found):
        held_back = [
            check.id
            for check in inputs.dimension.counted_checks
            if check.requires == prerequisite.evidence_id and found.get(check.id) is check.expect
        ]
        if held_back:
            checks = listed(quoted(item.goal) for item in inputs.among(held_back))
            cause = f"{quoted(prerequisite.goal)} was {FINDINGS[prerequisite.found]}"
            minutes.note(PREREQUISITE, f"{cause}, and without it the rubric gives no credit for {checks}.")


def _fact_supremacy(inputs: CriterionInputs, raw: dict[Judge, Decimal], minutes: _Minutes) -> dict[Judge, Decimal]:
    scores, said = dict(raw), inputs.scale.said
    for judge, score in raw.items():
        if not (ids := inputs.false_citations(judge)):
            continue
        scores[judge] = max(Decimal(LOWEST), score - FALSE_CITATION_PENALTY)
        effect = f"Their {said(score)} " + (
            f"counts as {said(scores[judge])}." if score > LOWEST else "can go no lower."
        )
        minutes.note(
            "Fact supremacy", f"The {JUDGE_NAMES[judge]} cited as present {citations(ids, inputs.evidence)}. {effect}"
        )
    return scores


def _weighted_mean(inputs: CriterionInputs, scores: dict[Judge, Decimal], minutes: _Minutes) -> Decimal:
    technical, said = inputs.dimension.is_technical, inputs.scale.said
    weights = {judge: TECH_LEAD_WEIGHT if judge == "TechLead" and technical else 1 for judge in scores}
    mean = rounded(total(scores[judge] * weights[judge] for judge in scores) / sum(weights.values()), 20)
    terms = (
        f"{JUDGE_NAMES[judge]} {said(scores[judge])}{' (counted twice)' * (weights[judge] > 1)}" for judge in scores
    )
    minutes.note("Weighted mean", f"{listed(terms)} average {said(mean)}.", mean)
    return mean


def _bound_by_facts(inputs: CriterionInputs, mean: Decimal, minutes: _Minutes) -> Decimal:
    if inputs.supported is None:
        return mean
    (low, high), scale = inputs.supported, inputs.scale
    bounded = min(max(mean, low - LEEWAY), high + LEEWAY)
    if bounded > mean and inputs.limit_on(scale.place(scale.nearest(mean))):
        return mean  # The statute would only take the raise back, and the judges did right to heed it.
    if bounded != mean:
        leeway = "within a quarter of the scale" if scale.is_own else "within one point of that"
        detail = (
            f"The checks support a score of {scale.said_range(low, high)}, so the judges' mean of "
            f"{scale.said(mean)} is {'raised' if bounded > mean else 'lowered'} to {scale.said(bounded)}, {leeway}."
        )
        minutes.note("Facts bound opinions", detail, bounded)
        minutes.flags.append(detail)
    return bounded


def _apply_statutes(inputs: CriterionInputs, value: Decimal, minutes: _Minutes) -> Decimal:
    level = inputs.scale.place(inputs.scale.nearest(value))
    if inputs.statute is None or level < inputs.ceiling(inputs.statute.at_most):
        return value
    limited = min(value, inputs.ceiling(inputs.statute.at_most))
    # The checks give their own grounds. A corrected fact's would quote the instructor's reason.
    checked = {check.evidence_id for check in inputs.checks}
    facts = inputs.among([key for key in inputs.statute.when if key not in checked])
    grounds = (sentence(item.rationale) for item in facts if not item.corrected)
    minutes.note(RUBRIC_LIMIT, " ".join((inputs.limit_on(level), *grounds)), limited)
    return limited


def _cap_for_security(inputs: CriterionInputs, value: Decimal, minutes: _Minutes) -> Decimal:
    findings = security.capping_findings(inputs)
    cap = inputs.ceiling(security.CAP)
    if not findings or value <= cap:
        return value
    detail = f"Capped at {inputs.scale.said(cap)} by the finding {listed(map(located, findings))}."
    minutes.note("Security override", detail, cap)
    return cap


def _round(inputs: CriterionInputs, value: Decimal, minutes: _Minutes) -> Decimal:
    scale = inputs.scale
    level = scale.place(scale.nearest(value))
    if rounded(level - value, 12):
        subject = "That" if scale.is_own else scale.said(value)
        minutes.note("Rounding", f"{subject} rounds to {scale.said(level)}.", level)
    return level


def _flag_security(inputs: CriterionInputs, minutes: _Minutes) -> None:
    if findings := security.capping_findings(inputs):
        minutes.flags.append(
            f"A security finding limits this criterion to {inputs.scale.said(inputs.ceiling(security.CAP))}: "
            f"{listed(map(located, findings))}. If the finding is wrong, correcting it lifts the limit."
        )
    elif security.is_charged(inputs):
        minutes.flags.append(
            "The Prosecutor brings a security charge, but cites no security flaw that was found. It caps nothing."
        )


def _flag_doubts(inputs: CriterionInputs, score: float, minutes: _Minutes) -> None:
    for judge in inputs.opinions:
        if wrong := inputs.false_absences(judge):
            cited = citations([item.evidence_id for item in wrong], inputs.evidence)
            minutes.flags.append(f"The {JUDGE_NAMES[judge]} cited as missing {cited}. No score was changed for it.")
    for fact in inputs.evidence.values():
        if fact.challenge and not fact.corrected:
            disputed = f"The model disputes that {quoted(fact.goal)} was {FINDINGS[fact.found]}"
            minutes.flags.append(f"{disputed}, which changed no score. {fact.challenge}")
    if inputs.abstentions:
        minutes.flags.append(f"{_abstentions(inputs)} The score rests on the other two judges.")
    if inputs.argued_on_other_facts:
        minutes.flags.append(
            "The judges gave their scores before one of these facts was corrected, and the score still rests on "
            "theirs. Ask the judges again, or set the score."
        )
    minutes.flags += filter(None, (doubt_about(inputs, score), judgement_needed(inputs)))


def _record_dissent(inputs: CriterionInputs, minutes: _Minutes) -> str:
    gap = gap_between(inputs)
    minutes.note("Variance", f"{gap}, so their dissent is recorded.")
    behind = [caveat.text for _, caveat in inputs.caveats[:1]]
    minutes.flags += filter(None, (" ".join([f"{gap}.", *behind]), weak_ground(inputs)))
    return dissent(inputs)


def _abstentions(inputs: CriterionInputs) -> str:
    """Who abstained and why, giving a shared cause once."""
    by_cause: dict[str, list[str]] = {}
    for abstention in inputs.abstentions:
        by_cause.setdefault(abstention.cause, []).append(JUDGE_NAMES[abstention.judge])
    return " ".join(sentence(f"The {listed(names)} abstained. {cause}") for cause, names in by_cause.items())
