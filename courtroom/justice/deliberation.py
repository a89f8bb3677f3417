"""The whole verdict, from what the detectives found, the judges said and the instructor corrected."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from functools import partial

from courtroom.justice import security
from courtroom.justice.corrections import corrected, stale_facts, standing
from courtroom.justice.doubt import with_doubt
from courtroom.justice.hollow import hollow_work
from courtroom.justice.inputs import CriterionInputs, inputs_of
from courtroom.justice.remediation import plan
from courtroom.justice.ruling import rule
from courtroom.justice.settlement import comment_on, outdated_comment, settle
from courtroom.justice.synthesis import synthesise
from courtroom.justice.totals import Totals, add_up
from courtroom.justice.undetermined import reason_to_withhold
from courtroom.justice.wording import FINDINGS, located, quoted, sentence
from courtroom.records.arithmetic import share_of
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import (
    BenchChoice,
    Correction,
    CriterionResult,
    Evidence,
    Filing,
    Ruling,
    Usage,
    Verdict,
    Vote,
)

_FREE = Usage()


def deliberate(
    *,
    filing: Filing,
    bench: BenchChoice,
    rubric: Rubric,
    evidence: Sequence[Evidence],
    votes: Sequence[Vote],
    corrections: Sequence[Correction] = (),
    notices: Sequence[str] = (),
    question_usage: Usage = _FREE,
    rendered_at: datetime,
) -> Verdict:
    """`evidence` is as the detectives found it. The order in which it and the votes arrived changes nothing."""
    facts = tuple(_in_rubric_order(corrected(evidence, corrections), rubric))
    integrity = [item for item in facts if item.evidence_class == "INTEGRITY" and item.found]
    stale, entries = stale_facts(evidence, corrections, filing.hand_in), standing(corrections)

    def decide(inputs: CriterionInputs) -> CriterionResult:
        settling = partial(settle, inputs=inputs, filing=filing, integrity=integrity, stale=stale, standing=entries)
        result = settling(synthesise(inputs))
        # A stored verdict may have scored what is mostly undetermined. If the instructor reviewed that, it stands.
        if result.court_score and not result.reviewed and (reason := reason_to_withhold(inputs, result.court_score)):
            result = settling(synthesise(inputs, withheld_because=reason))
        return result

    all_inputs = [inputs_of(dimension, filing, facts, votes, bench) for dimension in rubric.dimensions]
    decided = [(inputs, decide(inputs)) for inputs in all_inputs]
    hollow = hollow_work(decided)
    results = tuple(with_doubt(result, inputs, hollow) for inputs, result in decided)
    heard = list(zip(all_inputs, results, strict=True))
    under_cap = rubric.security_cap == "overall" and any(map(security.has_variable_shell, all_inputs))
    totals = add_up(rubric, results, under_cap)
    ruling = rule(heard, facts, totals, report_problem=filing.report_problem, rendered_at=rendered_at)
    opinions = tuple(opinion for inputs in all_inputs for opinion in inputs.opinions.values())
    abstentions = tuple(abstention for inputs in all_inputs for abstention in inputs.abstentions)
    cast: list[Vote] = [*opinions, *abstentions]
    return Verdict(
        submission=filing,
        bench=bench,
        rubric_name=rubric.name,
        evidence=facts,
        opinions=opinions,
        abstentions=abstentions,
        criteria=results,
        overall_score=_number(totals.overall),
        overall_range=(float(totals.lowest), float(totals.highest)) if totals.overall is None else None,
        overall_capped=totals.lost_to_cap > 0,
        points_earned=_number(totals.points_earned),
        points_possible=_number(totals.points_possible),
        share_earned=_number(totals.share),
        share_at_most=float(share_of(totals.most)) if totals.share is None else None,
        ruling=ruling,
        remediation=plan(
            heard,
            rubric,
            totals,
            report_missing=bool(filing.report_problem),
            with_tech_lead=bench.kind != "rules",
        ),
        notices=tuple(dict.fromkeys([*notices, *outdated_comment("", entries, filing)])),
        flags=(*(sign.reason for sign in hollow), *(sentence(f"{located(one)}. {one.rationale}") for one in integrity)),
        comment=comment_on("", entries),
        corrections=tuple(sorted(corrections, key=lambda entry: entry.number)),
        usage=sum((vote.usage for vote in cast), question_usage),
        execution_log=tuple(_log(facts, results, totals, ruling)),
    )


def _in_rubric_order(evidence: Sequence[Evidence], rubric: Rubric) -> list[Evidence]:
    named = [item for dimension in rubric.dimensions for item in dimension.evidence_among(evidence)]
    by_id = {item.evidence_id: item for item in named}
    for item in sorted(evidence, key=lambda item: item.evidence_id):
        by_id.setdefault(item.evidence_id, item)
    return list(by_id.values())


def _number(value: Decimal | None) -> float | None:
    return None if value is None else float(value)


def _log(
    facts: Sequence[Evidence], results: Sequence[CriterionResult], totals: Totals, ruling: Ruling
) -> Iterator[str]:
    for item in facts:
        if item.corrected:
            yield f"Correction: the instructor recorded {quoted(item.goal)} as {FINDINGS[item.found]}."
    for result in results:
        yield from (f"{result.name}: {step.rule}. {step.detail}" for step in result.trace)
        yield from (f"{result.name}: Flagged. {reason}" for reason in result.review_reasons)
        if result.unscored_reason:
            yield f"{result.name}: Unscored. {result.unscored_reason}"
    if totals.lost_to_cap:
        capped = f"caps {totals.uncapped_said} at {totals.cap_said}"
        yield f"Overall: Security override. A shell command built from a variable {capped}."
    if totals.overall is None:
        least, most = totals.said_as(totals.least), totals.said_as(totals.most)
        yield f"Overall: No score yet. It can range from {least} to {most}."
    else:
        yield f"Overall: {totals.said}."
    yield from (f"Ruling: {adjustment}" for adjustment in ruling.metadata.sanity_adjustments)
