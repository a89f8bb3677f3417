"""A verdict's figures in plain words. The results are text, not Markdown."""

from courtroom.bench.providers import PROVIDERS
from courtroom.justice import security
from courtroom.justice.wording import FINDINGS, out_of, quoted
from courtroom.records.arithmetic import HIGHEST, LOWEST, exact, shown, shown_range, supported_by, weight_of
from courtroom.records.locations import parse_location
from courtroom.records.scale import in_points
from courtroom.records.verdict import BenchChoice, Correction, CriterionResult, Usage, Verdict
from courtroom.text import counted

WINNERS = {"defense": "For the defense", "prosecution": "For the prosecution", "inconclusive": "Inconclusive"}


def number(value: float) -> str:
    return shown(exact(value))


def score_phrase(result: CriterionResult) -> str:
    return out_of(result)


def overall_phrase(verdict: Verdict) -> str:
    if verdict.overall_range:
        return "No overall score yet: between {:.1f} and {:.1f} of 5".format(*verdict.overall_range)
    return f"{verdict.overall_score:.1f} of 5{', capped by a security finding' * verdict.overall_capped}"


def overall_working(verdict: Verdict) -> str:
    """How the scores become the grade. What a 1 earns in a gradebook is chosen when it is filled."""
    if verdict.share_earned is None:
        return "There is no overall score until every criterion has one."
    is_weighted = len({result.weight for result in verdict.criteria}) > 1
    mean = "mean, weighted by points," if verdict.points_possible else "weighted mean" if is_weighted else "mean"
    cap = f", capped at {security.CAP} because a shell command is built from a variable" * verdict.overall_capped
    percent = f"{number(verdict.share_earned * 100)}%"
    unrounded = number(LOWEST + (HIGHEST - LOWEST) * verdict.share_earned)
    scale = (
        f"A 1 earns none of the points, a 3 half and a 5 all, which makes {percent}."
        if verdict.points_possible
        else f"The scale starts at 1, so with 1 as 0% and 5 as 100%, {unrounded} is {percent}."
    )
    return f"The overall score is the {mean} of the criteria's scores{cap}. {scale} A gradebook may give more for a 1."


def checks_working(result: CriterionResult) -> str:
    """What a criterion's checks come to, before any judge or limit."""
    checks = result.checks
    if not checks or result.court_score is None or result.scale.is_own:
        return ""
    met, open_, everything = (weight_of(checks, *outcomes) for outcomes in ([True], [None], [True, False, None]))
    tally = f"{shown(met)} of {shown(everything)}{f', with {shown(open_)} undetermined' if open_ else ''}"
    subject = "Checks met" if all(check.weight == 1 for check in checks) else "Weight of the checks met"
    return f"{subject}: {tally}, which comes to {shown_range(*supported_by(checks))}."


def points_phrase(earned: float | None, possible: float | None) -> str:
    if possible is None:
        return ""
    return f"{'up to' if earned is None else f'{number(earned)} of'} {number(possible)} points"


def bench_phrase(bench: BenchChoice) -> str:
    if bench.kind == "rules":
        judges = "The rule bench, with no model: three stances on the same checks."
    else:
        provider = PROVIDERS[bench.kind]
        judges = (
            f"{bench.model or 'A model'} on {provider.article}{provider.title}. "
            "One model plays all three judges, so their agreement confirms nothing."
        )
    vision = f"Diagrams were read by {bench.vision_model}." if bench.vision_model else ""
    return " ".join(filter(None, (judges, vision, bench.note)))


def decision_phrase(verdict: Verdict, entry: Correction) -> str:
    """What the instructor did. Not for an undo, or a comment that was cleared."""
    if entry.kind == "fact":
        goals = {item.evidence_id: quoted(item.goal) for item in verdict.evidence}
        return f"Recorded {goals.get(entry.target, 'a fact that is no longer checked')} as {FINDINGS[entry.found]}"
    names = {result.criterion_id: quoted(result.name) for result in verdict.criteria} | {"": "the whole work"}
    subject = names.get(entry.target, "a criterion that is no longer in the rubric")
    return {
        "score": f"Set {subject} to {entry.score if entry.points is None else in_points(entry.points)}",
        "not_handed_in": f"Counted {subject} as not handed in",
        "accept": f"Accepted {subject}",
        "comment": f"Commented on {subject}",
        "pin": f"Commented on {parse_location(entry.location).label}, for {subject}",
    }[entry.kind]


def usage_phrase(usage: Usage) -> str:
    if not usage.calls:
        return ""
    tokens = f"{usage.prompt_tokens:,} tokens in and {usage.reply_tokens:,} out"
    return f"{counted(usage.calls, 'call')}, {tokens}, {usage.seconds:.1f} s"
