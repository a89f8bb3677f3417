"""One criterion of the Markdown verdict: its score, opinions, rules, dissent and evidence."""

from pathlib import PurePosixPath

from courtroom.export.escape import blocks, bullets, fenced, inline, linked, titled
from courtroom.export.phrases import number, points_phrase, score_phrase
from courtroom.justice.wording import FINDINGS, counted, listed, quoted, sentence
from courtroom.locations import link, parse_location
from courtroom.record import JUDGE_NAMES, JUDGES, Audit, CriterionResult, Evidence, Filing, Judge, JudicialOpinion

MARKS = {True: "✓", False: "✗", None: "?"}
LEGEND = "In the evidence, ✓ marks a check that is met, ✗ one that is not, and ? one that could not be determined."
_CONFIDENT = 0.8
_LANGUAGES = {".py": "python", ".ipynb": "python", ".js": "javascript", ".ts": "typescript", ".java": "java"}


def criterion_markdown(audit: Audit, result: CriterionResult, position: int) -> str:
    by_id = {item.evidence_id: item for item in audit.evidence}
    evidence = {key: by_id[key] for key in result.evidence_ids}
    review = "**Flagged, and since reviewed**" if result.reviewed else "**Flagged for review**"
    return blocks(
        f"### {position}. {inline(result.name)}: {score_phrase(result)}",
        _standing(result),
        f"**Instructor's comment.** {inline(result.comment)}" if result.comment else "",
        titled(review, bullets(map(inline, result.review_reasons))),
        titled("#### Opinions", *(_vote(audit, result, judge, evidence) for judge in JUDGES)),
        titled(
            "#### Rules applied", bullets(f"**{inline(step.rule)}.** {inline(step.detail)}" for step in result.trace)
        ),
        titled("#### Dissent", inline(result.dissent_summary or "")),
        titled("#### Evidence", evidence_markdown(audit.submission, result, list(evidence.values()))),
    )


def evidence_markdown(filing: Filing, result: CriterionResult, evidence: list[Evidence]) -> str:
    """A criterion's evidence as a list. An excerpt that several facts share is shown once."""
    marks = {check.evidence_id: f"{MARKS[check.met]} " for check in result.checks}
    excerpts_shown = set()
    items = []
    for item in evidence:
        finding = f"{marks.get(item.evidence_id, '')}**{inline(item.goal.rstrip('. '))}:** {_finding(item)}."
        where = f"See {place(filing, item.location)}." if item.location else ""
        excerpt = _excerpt(item) if item.content.strip() and item.content not in excerpts_shown else ""
        excerpts_shown.add(item.content)
        items.append(
            "\n".join(filter(None, (f"{finding} {inline(sentence(item.rationale))} {where}".strip(), excerpt)))
        )
    return bullets(items)


def place(filing: Filing, location: str) -> str:
    """A location in words, linked to the audited commit where the host allows."""
    return linked(parse_location(location).label, link(filing, location))


def _standing(result: CriterionResult) -> str:
    parts = (
        result.unscored_reason,
        f"Level: {result.level}" if result.level else "",
        points_phrase(result.points_earned, result.points).capitalize(),
        f"Weight {number(result.weight)}" if result.weight != 1 else "",
        "The instructor set this score" if result.overridden else "",
    )
    return inline(" ".join(map(sentence, parts)))


def _vote(audit: Audit, result: CriterionResult, judge: Judge, evidence: dict[str, Evidence]) -> str:
    seat = (judge, result.criterion_id)
    for opinion in audit.opinions:
        if (opinion.judge, opinion.criterion_id) == seat:
            remarks = _remarks(opinion, result.false_citations.get(judge, ()), evidence)
            return blocks(f"**{JUDGE_NAMES[judge]}: {opinion.score}.** {inline(opinion.argument)}", bullets(remarks))
    for abstention in audit.abstentions:
        if (abstention.judge, abstention.criterion_id) == seat:
            return f"**{JUDGE_NAMES[judge]}: abstained.** {inline(abstention.cause)}"
    return ""


def _remarks(opinion: JudicialOpinion, false_ids: tuple[str, ...], evidence: dict[str, Evidence]) -> list[str]:
    roles = {"Charge": opinion.charges, "Mitigation": opinion.mitigations, "Remedy": opinion.remediation}
    remarks = [f"{role}: {inline(text)}" for role, texts in roles.items() for text in texts if text.strip()]
    false = [f"{quoted(item.goal)} ({FINDINGS[item.found]})" for key, item in evidence.items() if key in false_ids]
    if invented := len(false_ids) - len(false):
        false.append(f"{counted(invented, 'item')} not in this criterion's evidence")
    if false:
        remarks.append(f"**False citation:** {inline(listed(false))}.")
    return remarks


def _finding(item: Evidence) -> str:
    if item.corrected:
        return f"{FINDINGS[item.found]}, by the instructor's correction"
    unsure = item.found is not None and item.confidence < _CONFIDENT
    return FINDINGS[item.found] + ", though not for certain" * unsure


def _excerpt(item: Evidence) -> str:
    return fenced(item.content, _LANGUAGES.get(PurePosixPath(parse_location(item.location).path).suffix, "text"))
