"""The ruling in a few sentences: outcome, key factor, grounding and caveat."""

from collections.abc import Sequence
from typing import Literal

from courtroom.justice.factors import Issue
from courtroom.justice.totals import Totals
from courtroom.justice.wording import quoted
from courtroom.records.arithmetic import MIDDLE
from courtroom.records.verdict import CriterionResult
from courtroom.text import counted

Winner = Literal["defense", "prosecution", "inconclusive"]


def narrate(
    winner: Winner, obstacle: str, totals: Totals, issues: Sequence[Issue], results: Sequence[CriterionResult]
) -> str:
    sentences = (
        _outcome(winner, obstacle, totals),
        _cap(totals),
        _key_factor(winner, issues),
        _grounding(issues),
        _caveat(results),
    )
    return " ".join(filter(None, sentences))


def _outcome(winner: Winner, obstacle: str, totals: Totals) -> str:
    if totals.overall is None:
        least, most = totals.said_as(totals.least), totals.said_as(totals.most)
        span = least if least == most else f"between {least} and {most}"
        return f"The ruling is inconclusive, because {obstacle}; the overall score will be {span} {totals.out_of}."
    if obstacle:
        return f"The work scores {totals.said}, and the ruling is inconclusive, because {obstacle}."
    return f"The court finds for the {winner}, with an overall score of {totals.said}."


def _cap(totals: Totals) -> str:
    if not totals.under_cap:
        return ""
    if not totals.lost_to_cap:
        return f"A shell command built from a variable keeps the overall score from rising above {totals.cap_said}."
    otherwise = f"it {'would be' if totals.overall else 'could reach'} {totals.uncapped_said}"
    return (
        f"A shell command built from a variable caps the overall score at {totals.cap_said}; without it, {otherwise}."
    )


def _key_factor(winner: Winner, issues: Sequence[Issue]) -> str:
    if not issues:
        return "No criterion has been scored yet."
    ranked = sorted(issues, key=lambda issue: -abs(issue.factor.weight))
    best = next((f"{_scored(issue)} weighs most for the defense" for issue in ranked if issue.score > MIDDLE), "")
    against = [issue for issue in ranked if issue.score < MIDDLE and not issue.result.bonus]
    worst = f"{_scored(against[0])} weighs most for the prosecution" if against else ""
    if len(issues) > 1 and len({issue.said for issue in issues}) == 1:
        return f"Every scored criterion stands at {issues[0].said.removesuffix(' of 5')}."
    if not best and not worst:
        return f"{_scored(issues[0])} favours neither side."
    return f"{', while '.join(filter(None, (worst, best) if winner == 'prosecution' else (best, worst)))}."


def _scored(issue: Issue) -> str:
    return f"{quoted(issue.result.name)} ({issue.said}{', set by the instructor' * issue.result.overridden})"


def _grounding(issues: Sequence[Issue]) -> str:
    outcomes = [check.met for issue in issues if not issue.result.overridden for check in issue.result.checks]
    overrides = sum(issue.result.overridden for issue in issues)
    parts = []
    if outcomes:
        open_ = f", with {outcomes.count(None)} undetermined" if None in outcomes else ""
        scope = " on the criteria that the court scored" if overrides else ""
        parts.append(f"The work meets {outcomes.count(True)} of {counted(len(outcomes), 'check')}{scope}{open_}")
    elif len(issues) > overrides:
        parts.append("The court's scores rest on the judges' reading, with no checks to bound them")
    if overrides:
        parts.append(f"{'the' if parts else 'The'} instructor set {counted(overrides, 'score')}")
    return f"{'; '.join(parts)}." if parts else ""


def _caveat(results: Sequence[CriterionResult]) -> str:
    unscored = sum(result.final_score is None for result in results)
    flagged = sum(result.re_evaluation_required and not result.reviewed for result in results)
    waiting = [f"score {counted(unscored, 'criterion', 'criteria')}"] if unscored else []
    if flagged:
        waiting.append(f"review {counted(flagged, 'flagged criterion', 'flagged criteria')}")
    if waiting:
        return f"The instructor has yet to {' and '.join(waiting)}."
    return "The code was read and not run, so this does not show that it works."
