"""One criterion of the Markdown verdict: its score, opinions, rules, dissent and evidence."""

from pathlib import PurePosixPath

from courtroom.export.escape import blocks, bullets, fenced, inline, linked, quotation, titled
from courtroom.export.phrases import checks_working, number, points_phrase, score_phrase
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
LEGEND = (
    "In the evidence, ✓ marks a check that is met, ✗ one that is not, and ? one that could not be determined. "
    "A check that names a fault is met when its answer is no. Each weighs 1 unless it says otherwise, "
    "and together they come to between 1, with none met, and 5, with all."
)
_ANSWERS = {True: "yes", False: "no", None: "undetermined"}
_LANGUAGES = {".py": "python", ".ipynb": "python", ".js": "javascript", ".ts": "typescript", ".java": "java"}


def criterion_markdown(verdict: Verdict, result: CriterionResult, position: int) -> str:
    by_id = {item.evidence_id: item for item in verdict.evidence}
    evidence = {key: by_id[key] for key in result.evidence_ids}
    findings = evidence_markdown(verdict.submission, result, list(evidence.values()))
    review = "**Flagged, and since reviewed**" if result.reviewed else "**Flagged for review**"
    return blocks(
        f"### {position}. {inline(result.name)}: {score_phrase(result)}",
        _standing(result),
        comment_markdown(result.comment),
        titled(review, bullets(map(inline, result.review_reasons))),
        titled("#### Opinions", *(_vote(verdict, result, judge, evidence) for judge in JUDGES)),
        titled(
            "#### Rules applied", bullets(f"**{inline(step.rule)}.** {inline(step.detail)}" for step in result.trace)
        ),
        titled("#### Dissent", inline(result.dissent_summary or "")),
        titled("#### Evidence", checks_working(result), findings),
    )


def comment_markdown(text: str) -> str:
    return titled("**The instructor's comment**", quotation(text))


def evidence_markdown(filing: Filing, result: CriterionResult, evidence: list[Evidence]) -> str:
    """A criterion's checks, then its other evidence. An excerpt that several facts share is shown once."""
    marks = {check.evidence_id: MARKS[check.met] for check in result.checks}
    weights = {check.evidence_id: check.weight for check in result.checks if check.weight != 1}
    excerpts_shown = {""}
    last_grounds = ""
    checks: list[str] = []
    others: list[str] = []
    for item in sorted(evidence, key=lambda item: item.evidence_id not in marks):
        excerpt = "" if item.content.strip() in excerpts_shown else f"\n{_excerpt(item)}"
        excerpts_shown.add(item.content.strip())
        grounds = _grounds(filing, item)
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


def _grounds(filing: Filing, item: Evidence) -> str:
    place = linked(parse_location(item.location).label, link(filing, item.location))
    return f"{inline(sentence(item.rationale))} {f'See {place}.' if place else ''}".strip()


def _standing(result: CriterionResult) -> str:
    parts = (
        result.unscored_reason,
        f"The rubric's words for a {result.final_score}: {quoted(result.level)}" if result.level else "",
        points_phrase(result.points_earned, result.points).capitalize(),
        f"Weight {number(result.weight)}" if result.weight != 1 else "",
        "The instructor set this score" if result.overridden else "",
    )
    return inline(" ".join(map(sentence, parts)))


def _vote(verdict: Verdict, result: CriterionResult, judge: Judge, evidence: dict[str, Evidence]) -> str:
    student = (judge, result.criterion_id)
    for opinion in verdict.opinions:
        if (opinion.judge, opinion.criterion_id) == student:
            remarks = _remarks(opinion, result.false_citations.get(judge, ()), evidence)
            return blocks(f"**{JUDGE_NAMES[judge]}: {opinion.score}.** {inline(opinion.argument)}", bullets(remarks))
    for abstention in verdict.abstentions:
        if (abstention.judge, abstention.criterion_id) == student:
            return f"**{JUDGE_NAMES[judge]}: abstained.** {inline(abstention.cause)}"
    return ""


def _remarks(opinion: JudicialOpinion, false_ids: tuple[str, ...], evidence: dict[str, Evidence]) -> list[str]:
    roles = {"Charges": opinion.charges, "Mitigations": opinion.mitigations, "Remediation": opinion.remediation}
    remarks = [f"*{role}:* {inline(' '.join(map(sentence, texts)))}" for role, texts in roles.items() if any(texts)]
    if false_ids:
        remarks.append(f"**False citation:** {inline(citations(false_ids, evidence))}.")
    return remarks


def _answer(item: Evidence) -> str:
    if item.corrected:
        return f"{_ANSWERS[item.found]}, by the instructor's correction"
    unsure = item.found is not None and item.confidence < CONFIDENT
    return _ANSWERS[item.found] + ", though not for certain" * unsure


def _excerpt(item: Evidence) -> str:
    return fenced(item.content, _LANGUAGES.get(PurePosixPath(parse_location(item.location).path).suffix, "text"))
