"""The verdict as Markdown: a summary with the ruling, each criterion, then what to mend."""

from datetime import datetime

from courtroom.export.criterion import LEGEND, comment_markdown, criterion_markdown
from courtroom.export.escape import blocks, bullets, inline, linked, table, table_of, titled
from courtroom.export.phrases import (
    WINNERS,
    bench_phrase,
    decision_phrase,
    number,
    overall_phrase,
    overall_working,
    points_phrase,
    usage_phrase,
)
from courtroom.intake.links import repository_name
from courtroom.justice import standing
from courtroom.records.locations import link, parse_location
from courtroom.records.verdict import JUDGE_NAMES, JUDGES, CriterionResult, Remedy, Ruling, Verdict


def verdict_markdown(verdict: Verdict) -> str:
    criteria = (criterion_markdown(verdict, result, position) for position, result in enumerate(verdict.criteria, 1))
    document = blocks(
        f"# Verdict: {inline(verdict.submission.student or repository_name(verdict.submission.repo))}",
        _particulars(verdict),
        titled("## Executive summary", *_summary(verdict)),
        titled("## Criteria", LEGEND, *criteria),
        titled("## Remediation plan", remediation_markdown(verdict) or "The court has no repair to ask for."),
        titled("## The instructor's corrections", _decisions(verdict)),
    )
    return f"{document}\n"


def remediation_markdown(verdict: Verdict) -> str:
    """The repairs by file, with the largest gain first. Empty if there are none."""
    by_path: dict[str, list[Remedy]] = {}
    for remedy in verdict.remediation:
        by_path.setdefault(remedy.path, []).append(remedy)
    titles = {"report": "The report", "": "The repository as a whole"}
    groups = (
        blocks(f"### {inline(titles.get(path, path))}", bullets(_remedy(verdict, remedy) for remedy in remedies))
        for path, remedies in by_path.items()
    )
    return titled("Each figure is about how far the repair would lift the overall score.", *groups)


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


def _summary(verdict: Verdict) -> tuple[str, ...]:
    points = points_phrase(verdict.points_earned, verdict.points_possible)
    headline = (overall_phrase(verdict), points, f"Ruling: {WINNERS[verdict.ruling.winner].lower()}")
    return (
        f"**{' · '.join(filter(None, headline))}**",
        inline(verdict.ruling.narrative),
        comment_markdown(verdict.comment),
        _scores(verdict),
        overall_working(verdict),
        titled("### Matters of integrity", "None of these changed a score.", bullets(map(inline, verdict.flags)))
        if verdict.flags
        else "",
        titled("### Notices", bullets(map(inline, verdict.notices))),
        titled("### How the ruling was reached", *_reasons(verdict.ruling)),
    )


def _scores(verdict: Verdict) -> str:
    results = verdict.criteria
    columns = {
        "Criterion": [f"{position}. {inline(result.name)}" for position, result in enumerate(results, 1)],
        **{JUDGE_NAMES[judge]: [str(result.raw_scores.get(judge, "–")) for result in results] for judge in JUDGES},
        "Score": [f"**{result.final_score or '–'}**" for result in results],
        "Weight": [number(result.weight) for result in results] if any(one.weight != 1 for one in results) else [],
        "Points": [points_phrase(result.points_earned, result.points).removesuffix(" points") for result in results],
        "Note": [_note(result) for result in results],
    }
    return table_of(columns)


def _note(result: CriterionResult) -> str:
    notes = {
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


def _remedy(verdict: Verdict, remedy: Remedy) -> str:
    name = next(result.name for result in verdict.criteria if result.criterion_id == remedy.criterion_id)
    gain = f"**+{remedy.gain:.2f}** " if remedy.gain else ""
    place = parse_location(remedy.location)
    within = place.label if place.kind == "commit" else place.position  # The heading names the file.
    where = f", {linked(within, link(verdict.submission, remedy.location))}" if within else ""
    return f"{gain}{inline(remedy.action)} ({inline(name)}{where})"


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
