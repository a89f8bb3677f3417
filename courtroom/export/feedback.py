"""Feedback for a student: scores, evidence, what to fix and the instructor's comments.

It leaves out the ruling, the judges' arguments, flags, and the reasons for corrections, which are the instructor's.
"""

from courtroom.export.class_record import ClassRecord, zipped
from courtroom.export.criterion import LEGEND, evidence_markdown
from courtroom.export.escape import blocks, bullets, inline, table, titled
from courtroom.export.markdown import remediation_markdown
from courtroom.export.phrases import overall_phrase, points_phrase, score_phrase
from courtroom.record import Audit, CriterionResult


def feedback_zip(record: ClassRecord) -> bytes:
    return zipped((f"{stem}.md", feedback_markdown(audit)) for stem, audit in record.verdicts())


def feedback_markdown(audit: Audit) -> str:
    filing = audit.submission
    particulars = {
        "Repository": filing.repo,
        "Commit": (filing.commit or "")[:12],
        "Report": filing.report_problem or filing.report or "",
        "Rubric": audit.rubric_name,
        "Graded with": "fixed rules, and no model" if audit.bench.kind == "rules" else f"the model {audit.bench.model}",
    }
    headline = (overall_phrase(audit), points_phrase(audit.points_earned, audit.points_possible))
    document = blocks(
        f"# Feedback for {inline(filing.student)}",
        f"**{' · '.join(filter(None, headline))}**",
        _comment(audit.comment),
        table(("Criterion", "Score"), ((inline(result.name), _score(result)) for result in audit.criteria)),
        bullets(f"**{name}:** {inline(value)}" for name, value in particulars.items() if value),
        titled("## What to fix", remediation_markdown(audit)),
        titled("## The evidence", LEGEND, *(_criterion(audit, result) for result in audit.criteria)),
    )
    return f"{document}\n"


def _criterion(audit: Audit, result: CriterionResult) -> str:
    checked = {check.evidence_id for check in result.checks}
    by_id = {item.evidence_id: item for item in audit.evidence}
    evidence = [
        item
        for item in map(by_id.__getitem__, result.evidence_ids)
        if item.evidence_class != "INTEGRITY"
        and (item.evidence_id in checked or not checked or (item.evidence_class == "SAFE_TOOLING" and item.found))
    ]
    # A corrected fact's rationale quotes the instructor's reason.
    evidence = [item.model_copy(update={"rationale": ""}) if item.corrected else item for item in evidence]
    return blocks(
        f"### {inline(result.name)}: {_score(result)}",
        inline(result.level),
        "Your instructor set this score." if result.overridden else "",
        "A security flaw limits this score." if result.security_capped and not result.overridden else "",
        _comment(result.comment),
        evidence_markdown(audit.submission, result, evidence),
    )


def _score(result: CriterionResult) -> str:
    return ", ".join(filter(None, (score_phrase(result), points_phrase(result.points_earned, result.points))))


def _comment(text: str) -> str:
    return f"**Your instructor's comment.** {inline(text)}" if text else ""
