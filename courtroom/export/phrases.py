"""A verdict's figures in plain words. The results are text, not Markdown."""

from courtroom.bench.providers import PROVIDERS
from courtroom.justice import security
from courtroom.justice.wording import FINDINGS, out_of, quoted
from courtroom.records.arithmetic import HIGHEST, LOWEST, exact, shown, shown_range, supported_by, weight_of
from courtroom.records.locations import parse_location
from courtroom.records.points import gain_in_points, overall_bounds, overall_number, points_in_all
from courtroom.records.scale import Scale, in_points
from courtroom.records.verdict import BenchChoice, Correction, CriterionResult, Remedy, Usage, Verdict
from courtroom.store.summaries import Scorecard
from courtroom.text import counted

WINNERS = {"defense": "For the defense", "prosecution": "For the prosecution", "inconclusive": "Inconclusive"}


def number(value: float) -> str:
    return shown(exact(value))


def score_phrase(result: CriterionResult) -> str:
    return out_of(result)


def level_number(scale: Scale, score: float) -> str:
    """A judge's score, as people know it."""
    return number(scale.number(score))


def level_phrase(scale: Scale, score: float) -> str:
    """Such as `4 of 5`, or `2 of 3 points`."""
    return f"{level_number(scale, score)} of {in_points(scale.points[-1]) if scale.is_own else HIGHEST}"


def result_number(result: CriterionResult, unscored: str = "–") -> str:
    return unscored if result.number is None else number(result.number)


def overall_figures(verdict: Verdict) -> list[str]:
    """The grade, or while something is unscored, the least and the most that it can be."""
    figures = overall_bounds(verdict) or (overall_number(verdict) or 0,)
    return [number(figure) if points_in_all(verdict) else f"{figure:.1f}" for figure in figures]


def overall_out_of(verdict: Verdict) -> str:
    possible = points_in_all(verdict)
    return f"of {in_points(possible) if possible else HIGHEST}"


def overall_phrase(verdict: Verdict) -> str:
    figures = f"{' and '.join(overall_figures(verdict))} {overall_out_of(verdict)}"
    if verdict.overall_range:
        return f"No overall score yet: between {figures}"
    return f"{figures}{', capped by a security finding' * verdict.overall_capped}"


def headline(verdict: Verdict) -> str:
    """The grade, with the points where those are another figure."""
    return " · ".join(filter(None, (overall_phrase(verdict), points_beside(verdict))))


def points_beside(verdict: Verdict) -> str:
    return "" if points_in_all(verdict) else points_phrase(verdict.points_earned, verdict.points_possible)


def card_number(card: Scorecard | None) -> str:
    """A grade in a list of many. Empty if there is none."""
    if card is None or card.number is None:
        return ""
    return number(card.number) if card.points_in_all else f"{card.number:.1f}"


def overall_working(verdict: Verdict) -> str:
    """How the scores become the grade. What a 1 earns in a gradebook is chosen when it is filled."""
    if verdict.share_earned is None:
        return "There is no overall score until every criterion has one."
    has_bonus = any(result.bonus for result in verdict.criteria)
    bonus = " A bonus adds to what is earned, up to full marks." * has_bonus
    if points_in_all(verdict):
        cap = ", capped at half of the most because a shell command is built from a variable" * verdict.overall_capped
        percent = number(verdict.share_earned * 100)
        return f"The grade is the sum of the criteria's points{cap}, which makes {percent}%.{bonus}"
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
    if any(result.level_points for result in verdict.criteria):
        cap += ", where no points count as 1 and full points as 5"
    scores = "scores of all but the bonus criteria" if has_bonus else "criteria's scores"
    return f"The overall score is the {mean} of the {scores}{cap}.{bonus} {scale} A gradebook may give more for a 1."


def gain_phrase(verdict: Verdict, remedy: Remedy) -> str:
    """Empty if it gains nothing."""
    if possible := points_in_all(verdict):
        points = round(gain_in_points(remedy.gain, possible), 1)
        return f"+{number(points)}" if points else ""
    return f"+{remedy.gain:.2f}" if remedy.gain else ""


def gain_meaning(verdict: Verdict) -> str:
    if points_in_all(verdict):
        return "Each figure is about how many points the repair would gain."
    return "Each figure is about how far the repair would lift the overall score."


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
    return f"{'up to' if earned is None else f'{number(earned)} of'} {in_points(possible)}"


def extra_points(result: CriterionResult) -> str:
    """A criterion's points, unless its score is already given in them."""
    return "" if result.level_points else points_phrase(result.points_earned, result.points)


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
