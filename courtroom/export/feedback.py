"""Feedback for a student: scores, evidence, what to fix and the instructor's comments.

It leaves out the ruling, the judges' arguments, flags, and the reasons for corrections, which are the instructor's.
"""

from courtroom.export.class_record import ClassRecord, zipped
from courtroom.export.criterion import comment_markdown, deciding_evidence, evidence_markdown, legend, result_phrase
from courtroom.export.escape import blocks, bullets, fenced, inline, linked, quotation, table_of, titled
from courtroom.export.phrases import checks_working, extra_points, gain_meaning, headline, number, overall_working
from courtroom.export.repairs import FIRST, first_repairs, remediation_markdown
from courtroom.export.standing import standing_phrase
from courtroom.justice import security
from courtroom.justice.corrections import is_of_other_work, pins_on
from courtroom.justice.synthesis import LEEWAY, PREREQUISITE, RUBRIC_LIMIT
from courtroom.records.locations import link, parse_location
from courtroom.records.verdict import Correction, CriterionResult, Verdict
from courtroom.store.classes import Student


def feedback_zip(record: ClassRecord) -> bytes:
    students = dict(zip(record.stems, record.students, strict=True))
    return zipped((f"{stem}.md", feedback_markdown(verdict, students[stem])) for stem, verdict in record.verdicts())


def feedback_markdown(verdict: Verdict, student: Student | None = None) -> str:
    """In a class, give the student: a team's members share a verdict, and may not share a grade."""
    filing = verdict.submission
    standing = standing_phrase(student) if student else ""
    particulars = {
        "Team": student.title if student and student.team_key else "",
        "Repository": filing.repo,
        "Commit": (filing.commit or "")[:12],
        "Report": filing.report or "",
        "Problem": _report_problem(verdict),
        "Rubric": verdict.rubric_name,
        **_graded_by(verdict),
    }
    first = first_repairs(verdict)
    criteria = (_criterion(verdict, result) for result in verdict.criteria)
    document = blocks(
        f"# Feedback for {inline(student.name if student else filing.student)}",
        f"**{headline(verdict)}**",
        standing and f"**{standing}**",
        comment_markdown(verdict.comment),
        titled("## What to fix first", first, first and gain_meaning(verdict)),
        titled("## Your scores", _scores(verdict), overall_working(verdict)),
        bullets(f"**{name}:** {inline(value)}" for name, value in particulars.items() if value),
        titled("## What else to fix", remediation_markdown(verdict, FIRST)),
        titled("## The evidence", _method(verdict), legend(verdict), *criteria),
    )
    return f"{document}\n"


def _report_problem(verdict: Verdict) -> str:
    """The ruling weighs a missing report only where the rubric asks for one."""
    problem = verdict.submission.report_problem
    return problem if any(factor.evidence == problem for factor in verdict.ruling.decision_factors) else ""


def _is_by_hand(verdict: Verdict) -> bool:
    return all(result.overridden or result.final_score is None for result in verdict.criteria)


def _graded_by(verdict: Verdict) -> dict[str, str]:
    if verdict.bench.kind != "rules":
        return {"Graded with": f"the model {verdict.bench.model}"}
    return {"Graded by": "your instructor"} if _is_by_hand(verdict) else {"Graded with": "fixed rules, and no model"}


def _scores(verdict: Verdict) -> str:
    results = verdict.criteria
    shows_weights = verdict.points_possible is None and any(result.weight != 1 for result in results)
    return table_of(
        {
            "Criterion": [inline(result.name) for result in results],
            "Score": [_score(result) for result in results],
            "Weight": [number(result.weight) for result in results if shows_weights],
        }
    )


def _method(verdict: Verdict) -> str:
    if _is_by_hand(verdict):
        return ""
    is_climbed = any(result.level_points for result in verdict.criteria)
    if verdict.bench.kind == "rules":
        outcome = "the level that its checks reach" if is_climbed else "what its checks come to, rounded"
        source = f"Each score is {outcome}"
    elif is_climbed:
        source = "Each score is a level that a model chose, held close to what its checks support, if it has any"
    else:
        source = f"Each score is a model's, held within {LEEWAY} of what its checks come to, if it has any, and rounded"
    return f"{source}, unless a limit or your instructor's decision is named."


def _criterion(verdict: Verdict, result: CriterionResult) -> str:
    evidence = deciding_evidence(verdict, result)
    # A corrected fact's rationale quotes the instructor's reason.
    evidence = [item.model_copy(update={"rationale": ""}) if item.corrected else item for item in evidence]
    return blocks(
        f"### {inline(result.name)}: {_score(result)}",
        inline(result.level),
        inline(" ".join((checks_working(result), *_causes(result)))),
        comment_markdown(result.comment),
        *(_pinned(verdict, pin) for pin in pins_on(verdict.corrections, result.criterion_id)),
        evidence_markdown(verdict.submission, result, evidence),
    )


def _pinned(verdict: Verdict, pin: Correction) -> str:
    """In another hand-in the line may have moved, so there it is quoted and not linked."""
    place = parse_location(pin.location).label
    if is_of_other_work(pin, verdict.submission.hand_in):
        where = f"{inline(place)}, in another version of your work"
    else:
        where = linked(place, link(verdict.submission, pin.location))
    return blocks(f"**The instructor's comment on {where}**", fenced(pin.quotation, "text"), quotation(pin.reason))


def _causes(result: CriterionResult) -> list[str]:
    """Why the score is not simply what the ticks suggest."""
    if result.final_score is None:
        return ["This has not been scored yet."]
    if result.overridden:
        return ["Your instructor set this score."]
    causes = [step.detail for step in result.trace if step.rule in (PREREQUISITE, RUBRIC_LIMIT)]
    cap = result.scale.said(result.scale.place(result.scale.at_most(security.CAP)))
    return causes + [f"A security flaw, shown below, limits this score to {cap}."] * result.security_capped


def _score(result: CriterionResult) -> str:
    return ", ".join(filter(None, (result_phrase(result), extra_points(result), "a bonus" * result.bonus)))
