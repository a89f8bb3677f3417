"""One criterion of the Markdown verdict: its score, opinions, rules, dissent and evidence."""

from pathlib import PurePosixPath

from courtroom.export.detail import FULL, Detail, abridged
from courtroom.export.escape import blocks, bullets, fenced, inline, linked, quotation, titled
from courtroom.export.phrases import checks_working, extra_points, number, score_phrase
from courtroom.justice.wording import citations, quoted, sentence
from courtroom.records.locations import link, parse_location
from courtroom.records.verdict import (
    CONFIDENT,
    JUDGE_NAMES,
    JUDGES,
    CriterionResult,
    Evidence,
    Filing,
    Judge,
    JudicialOpinion,
    Verdict,
)

MARKS = {True: "✓", False: "✗", None: "?"}
_LEGEND = (
    "In the evidence, ✓ marks a check that is met, ✗ one that is not, and ? one that could not be determined. "
    "A check that names a fault is met when its answer is no."
)
_WEIGHING = (
    "Each weighs 1 unless it says otherwise, and together they come to between 1, with none met, and 5, with all."
)
_ROUTINE_STEPS = ("Weighted mean", "Rounding", "Variance")
_ANSWERS = {True: "yes", False: "no", None: "undetermined"}
_LANGUAGES = {".py": "python", ".ipynb": "python", ".js": "javascript", ".ts": "typescript", ".java": "java"}


def legend(verdict: Verdict) -> str:
    if not any(result.checks for result in verdict.criteria):
        return ""
    climbed = [bool(result.level_points) for result in verdict.criteria]
    return _LEGEND if any(climbed) else f"{_LEGEND} {_WEIGHING}"


def criterion_markdown(verdict: Verdict, result: CriterionResult, position: int, detail: Detail) -> str:
    by_id = {item.evidence_id: item for item in verdict.evidence}
    evidence = {key: by_id[key] for key in result.evidence_ids}
    heading = f"### {position}. {inline(result.name)}: {result_phrase(result)}"
    # Three abstentions say nothing to a student once the instructor has given the score.
    judges = JUDGES if detail.is_full or result.raw_scores or not result.overridden else ()
    opinions = [_vote(verdict, result, judge, evidence, detail) for judge in judges]
    steps = [step for step in result.trace if detail.is_full or step.rule not in _ROUTINE_STEPS]
    rules = bullets(f"**{inline(step.rule)}.** {inline(step.detail)}" for step in steps)
    dissent = inline(result.dissent_summary or "")
    opening = blocks(heading, _standing(result), comment_markdown(result.comment))
    if not detail.is_full:
        findings = evidence_markdown(verdict.submission, result, deciding_evidence(verdict, result), detail)
        return blocks(opening, *opinions, dissent and f"**Dissent.** {dissent}", rules, findings)
    findings = evidence_markdown(verdict.submission, result, list(evidence.values()))
    review = "**Flagged, and since reviewed**" if result.reviewed else "**Flagged for review**"
    return blocks(
        opening,
        titled(review, bullets(map(inline, result.review_reasons))),
        titled("#### Opinions", *opinions),
        titled("#### Rules applied", rules),
        titled("#### Dissent", dissent),
        titled("#### Evidence", checks_working(result), findings),
    )


def result_phrase(result: CriterionResult) -> str:
    return f"{score_phrase(result)} ({inline(result.label)})" if result.label else score_phrase(result)


def deciding_evidence(verdict: Verdict, result: CriterionResult) -> list[Evidence]:
    """Its checks, security flaws and what a reading established, or with none of those, whatever the judges saw."""
    checked = {check.evidence_id for check in result.checks}
    by_id = {item.evidence_id: item for item in verdict.evidence}

    def decides(item: Evidence) -> bool:
        if item.evidence_class == "READING":  # Its summary holds the model's doubts, which are for the instructor.
            return item.found is not None and not item.evidence_id.endswith(".00")
        if item.evidence_class == "PASSAGE":  # Words that match decide nothing, unless judges argued from them.
            return result.court_score is not None
        is_flaw = item.evidence_class == "SAFE_TOOLING" and bool(item.found)
        return item.evidence_class != "INTEGRITY" and (item.evidence_id in checked or not checked or is_flaw)

    return list(filter(decides, map(by_id.__getitem__, result.evidence_ids)))


def comment_markdown(text: str) -> str:
    return titled("**The instructor's comment**", quotation(text))


def evidence_markdown(filing: Filing, result: CriterionResult, evidence: list[Evidence], detail: Detail = FULL) -> str:
    """A criterion's checks, then its other evidence. An excerpt that several facts share is shown once."""
    marks = {check.evidence_id: MARKS[check.met] for check in result.checks}
    weights = {check.evidence_id: check.weight for check in result.checks if check.weight != 1}
    if result.level_points or not detail.is_full:
        weights = {}
    excerpts_shown = {""}
    last_grounds = ""
    checks: list[str] = []
    others: list[str] = []
    for item in sorted(evidence, key=lambda item: item.evidence_id not in marks):
        if marks.get(item.evidence_id) == MARKS[True] and not detail.is_full:
            checks.append(_met(filing, item))
            last_grounds = ""
            continue
        is_shown = detail.excerpt_lines != 0 and item.content.strip() not in excerpts_shown
        excerpt = f"\n{_excerpt(item, detail)}" if is_shown else ""
        excerpts_shown.add(item.content.strip())
        grounds = _grounds(filing, item, detail)
        statement = _statement(item, weights.get(item.evidence_id))
        entry = f"{statement} {'As above.' if grounds and grounds == last_grounds else grounds}{excerpt}"
        last_grounds = grounds
        if mark := marks.get(item.evidence_id):
            checks.append(f"{mark} {entry}")
        else:
            others.append(entry)
    others_title = "Other findings, which are not counted among the checks:" if checks else ""
    return blocks(bullets(checks), titled(others_title, bullets(others)))


def _statement(item: Evidence, weight: float | None) -> str:
    answer = "" if item.evidence_class == "PASSAGE" else f" {_answer(item)}."
    goal = inline(item.goal.rstrip(". "))
    return f"**{goal}** (weight {number(weight)}):{answer}" if weight else f"**{goal}:**{answer}"


def _met(filing: Filing, item: Evidence) -> str:
    """One line, which links to the place."""
    goal = linked(item.goal.rstrip(". "), link(filing, item.location))
    return f"{MARKS[True]} {goal}" if _answer(item) == _ANSWERS[True] else f"{MARKS[True]} {goal}: {_answer(item)}"


def _grounds(filing: Filing, item: Evidence, detail: Detail) -> str:
    place = linked(parse_location(item.location).label, link(filing, item.location))
    return (
        f"{inline(abridged(sentence(item.rationale), detail.grounds_words))} {f'See {place}.' if place else ''}".strip()
    )


def _standing(result: CriterionResult) -> str:
    level = "this level" if result.level_points else f"a {result.final_score}"
    parts = (
        result.unscored_reason,
        f"The rubric's words for {level}: {quoted(result.level)}" if result.level else "",
        extra_points(result).capitalize(),
        f"Weight {number(result.weight)}" if result.weight != 1 and not result.level_points else "",
        "The instructor set this score" if result.overridden else "",
    )
    return inline(" ".join(map(sentence, parts)))


def _vote(
    verdict: Verdict, result: CriterionResult, judge: Judge, evidence: dict[str, Evidence], detail: Detail
) -> str:
    student = (judge, result.criterion_id)
    for opinion in verdict.opinions:
        if (opinion.judge, opinion.criterion_id) == student:
            remarks = _remarks(opinion, result.false_citations.get(judge, ()), evidence, detail)
            argument = inline(abridged(opinion.argument, detail.argument_words(judges_differ=bool(result.variance))))
            return blocks(f"**{JUDGE_NAMES[judge]}: {result.scale.said(opinion.score)}.** {argument}", bullets(remarks))
    for abstention in verdict.abstentions:
        if (abstention.judge, abstention.criterion_id) == student:
            return f"**{JUDGE_NAMES[judge]}: abstained.** {inline(abstention.cause)}"
    return ""


def _remarks(
    opinion: JudicialOpinion, false_ids: tuple[str, ...], evidence: dict[str, Evidence], detail: Detail
) -> list[str]:
    roles = {"Charges": opinion.charges, "Mitigations": opinion.mitigations, "Remediation": opinion.remediation}
    remarks = [f"*{role}:* {inline(' '.join(map(sentence, texts)))}" for role, texts in roles.items() if any(texts)]
    if not detail.is_full:
        remarks = []
    if false_ids:
        remarks.append(f"**False citation:** {inline(citations(false_ids, evidence))}.")
    return remarks


def _answer(item: Evidence) -> str:
    if item.corrected:
        return f"{_ANSWERS[item.found]}, by the instructor's correction"
    unsure = item.found is not None and item.confidence < CONFIDENT
    return _ANSWERS[item.found] + ", though not for certain" * unsure


def _excerpt(item: Evidence, detail: Detail) -> str:
    lines = item.content.strip("\n").split("\n")
    cited = parse_location(item.location).line
    if detail.excerpt_lines and item.first_line and cited:
        lines = item.content.split("\n")[max(0, cited - item.first_line) :]
    return fenced(
        "\n".join(lines[: detail.excerpt_lines]),
        _LANGUAGES.get(PurePosixPath(parse_location(item.location).path).suffix, "text"),
    )
