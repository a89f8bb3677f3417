"""The verdict as Markdown: a summary with the ruling, each criterion, then what to mend."""

from datetime import datetime

from courtroom.export.criterion import comment_markdown, criterion_markdown, legend
from courtroom.export.detail import FULL, MOST_WORDS, SHORT, Detail
from courtroom.export.escape import blocks, bullets, inline, linked, table, table_of, titled
from courtroom.export.phrases import (
    WINNERS,
    bench_phrase,
    decision_phrase,
    headline,
    level_number,
    number,
    overall_working,
    points_phrase,
    result_number,
    usage_phrase,
)
from courtroom.export.repairs import FIRST, first_repairs, remediation_markdown
from courtroom.intake.links import repository_name
from courtroom.justice import standing
from courtroom.records.locations import link
from courtroom.records.verdict import JUDGE_NAMES, JUDGES, CriterionResult, Judge, Ruling, Verdict
from courtroom.text import listed

_ABRIDGED = "This verdict is abridged. The full record has every argument, excerpt and step, and the ruling's factors."


def verdict_markdown(verdict: Verdict, full: bool = False) -> str:
    """Short enough to be read, unless the `full` record is asked for. No check, flag or dissent is ever left out."""
    for detail in (FULL,) if full else SHORT:
        document = _document(verdict, detail)
        if len(document.split()) <= MOST_WORDS:
            break
    return document


def _document(verdict: Verdict, detail: Detail) -> str:
    criteria = (criterion_markdown(verdict, result, place, detail) for place, result in enumerate(verdict.criteria, 1))
    document = blocks(
        f"# Verdict: {inline(verdict.submission.student or repository_name(verdict.submission.repo))}",
        titled("## Executive summary", *_summary(verdict, detail)),
        titled("## Criteria", legend(verdict), *criteria),
        titled("## Remediation plan", _plan(verdict, detail)),
        titled("## The instructor's corrections", _decisions(verdict)),
        "" if detail.is_full else _ABRIDGED,
    )
    return f"{document}\n"


def _plan(verdict: Verdict, detail: Detail) -> str:
    if not verdict.remediation:
        return "The court has no repair to ask for."
    if detail.is_full:
        return remediation_markdown(verdict)
    return blocks("Begin with “What to fix first”, above.", remediation_markdown(verdict, FIRST, detail.repairs))


def _particulars(verdict: Verdict) -> str:
    filing = verdict.submission
    commit = linked(filing.commit[:12], link(filing, f"commit:{filing.commit}")) if filing.commit else ""
    particulars = {
        "Repository": inline(filing.repo),
        "Folder": inline(filing.folder),
        "Commit": commit or "None: the work came without a history.",
        "Report": inline(filing.report_problem or filing.report or ""),
        "Rubric": inline(verdict.rubric_name),
        "Bench": inline(bench_phrase(verdict.bench)),
        "Model use": usage_phrase(verdict.usage),
        "Ruled": _moment(verdict.ruling.metadata.rendered_at),
    }
    return bullets(f"**{name}:** {value}" for name, value in particulars.items() if value)


def _summary(verdict: Verdict, detail: Detail) -> tuple[str, ...]:
    return (
        f"**{headline(verdict)} · Ruling: {WINNERS[verdict.ruling.winner].lower()}**",
        inline(verdict.ruling.narrative),
        comment_markdown(verdict.comment),
        titled("### What to look at", _to_look_at(verdict)),
        titled("### What to fix first", first_repairs(verdict)),
        titled("### Scores", _scores(verdict), overall_working(verdict)),
        titled("### Matters of integrity", "None of these changed a score.", bullets(map(inline, verdict.flags)))
        if verdict.flags
        else "",
        titled("### What was heard", _particulars(verdict)),
        titled("### Notices", bullets(map(inline, verdict.notices))),
        titled("### How the ruling was reached", *_reasons(verdict.ruling)) if detail.is_full else "",
    )


def _to_look_at(verdict: Verdict) -> str:
    """Whatever still waits for the instructor. Each reason stands once, after the criteria that it concerns."""
    names: dict[str, list[str]] = {}
    for result in verdict.criteria:
        reasons = () if result.reviewed else result.review_reasons
        for reason in ("Unscored.",) * (result.final_score is None) + reasons:
            names.setdefault(reason, []).append(result.name)
    return bullets(f"**{inline(listed(criteria))}:** {inline(reason)}" for reason, criteria in names.items())


def _scores(verdict: Verdict) -> str:
    results = verdict.criteria
    all_in_points = all(result.level_points for result in results)
    is_weighted = any(result.weight != 1 for result in results) and not all_in_points
    columns = {
        "Criterion": [f"{position}. {inline(result.name)}" for position, result in enumerate(results, 1)],
        **{JUDGE_NAMES[judge]: [_given_by(judge, result) for result in results] for judge in JUDGES},
        "Score": [f"**{result_number(result)}**" for result in results if not all_in_points],
        "Weight": [number(result.weight) for result in results if is_weighted],
        "Points": [points_phrase(result.points_earned, result.points).partition(" point")[0] for result in results],
        "Level": [inline(result.label) for result in results],
        "Note": [_note(result) for result in results],
    }
    return table_of(columns)


def _given_by(judge: Judge, result: CriterionResult) -> str:
    return level_number(result.scale, result.raw_scores[judge]) if judge in result.raw_scores else "–"


def _note(result: CriterionResult) -> str:
    notes = {
        "bonus": result.bonus,
        "unscored": result.final_score is None,
        "set by the instructor": result.overridden,
        "security cap": result.security_capped,
        "dissent": result.dissent_summary is not None,
        "to review": result.re_evaluation_required and not result.reviewed,
        "reviewed": result.reviewed and not result.overridden,
    }
    return ", ".join(note for note, applies in notes.items() if applies)


def _reasons(ruling: Ruling) -> tuple[str, ...]:
    totals = ruling.metadata
    rows = (
        (
            inline(factor.factor),
            "neither" if factor.impact == "neutral" else factor.impact,
            f"{factor.weight:.2f}" if factor.impact == "neutral" else f"{factor.weight:+.2f}",
            inline(factor.evidence),
        )
        for factor in ruling.decision_factors
    )
    return (
        f"The factors weigh {totals.defense_total:.2f} for the defense, {totals.prosecution_total:.2f} for the "
        f"prosecution and {totals.neutral_total:.2f} for neither. The ruling's confidence is {ruling.confidence:.2f}: "
        "it says how one-sided the case is, and is not a probability.",
        bullets(map(inline, totals.sanity_adjustments)),
        table(("Factor", "Favours", "Weight", "Why"), rows),
    )


def _decisions(verdict: Verdict) -> str:
    """A student may read this, so what was withdrawn is only in the JSON."""
    in_force = [entry for entry in standing(verdict.corrections) if entry.kind != "comment" or entry.reason]
    columns = {
        "When": [_moment(entry.at) for entry in in_force],
        "What": [inline(decision_phrase(verdict, entry)) for entry in in_force],
        "Reason": ["" if entry.kind == "comment" else inline(entry.reason) for entry in in_force],
    }
    withdrawn = "Some decisions were undone or replaced, and are not shown." * (
        len(in_force) < len(verdict.corrections)
    )
    return blocks(table_of(columns) if in_force else "", withdrawn)


def _moment(at: datetime) -> str:
    return f"{at:%Y-%m-%d %H:%M %Z}".strip()
