"""One hearing's heatmap: criteria by judges, with the variance and the final score."""

from functools import lru_cache
from textwrap import wrap

from courtroom.records.verdict import JUDGE_NAMES, JUDGES, Abstention, CriterionResult, Judge, JudicialOpinion
from courtroom.ui.hearing.view import HearingView, awaits_review
from courtroom.ui.parts import markup
from courtroom.ui.parts.colours import JUDGE_COLOURS, SCORE_COLOURS, VARIANCE_COLOURS
from courtroom.ui.parts.heatmap import Column, Grid, GridCell, heatmap

_COLUMNS = (
    *(Column(JUDGE_NAMES[judge], JUDGE_COLOURS[judge]) for judge in JUDGES),
    Column("Variance"),
    Column("Final score"),
)
_UNDECIDED = GridCell(hover=("Not decided yet",))


def judges_heatmap(view: HearingView) -> str | None:
    """The criterion whose cell was just clicked."""
    clicked = heatmap(_grid(view), f"heatmap_{view.id}", "Each judge's score on each criterion")
    markup.show("heatmap_legend.html")
    return list(view.names)[clicked[0]] if clicked else None


@lru_cache(maxsize=8)
def _grid(view: HearingView) -> Grid:
    cells = tuple(_row(view, criterion_id) for criterion_id in view.names)
    return Grid(_COLUMNS, tuple(view.names.values()), cells, divider_before=len(JUDGES))


def _row(view: HearingView, criterion_id: str) -> tuple[GridCell, ...]:
    votes = tuple(_vote(view, criterion_id, judge) for judge in JUDGES)
    if result := view.result(criterion_id):
        return (*votes, _variance(result.variance, result.dissent_summary is not None), _final(result))
    cast = (view.vote(criterion_id, judge) for judge in JUDGES)
    scores = [vote.score for vote in cast if isinstance(vote, JudicialOpinion)]
    so_far = _variance(max(scores) - min(scores), False) if len(scores) == len(JUDGES) else _UNDECIDED
    return (*votes, so_far, _UNDECIDED)


def _vote(view: HearingView, criterion_id: str, judge: Judge) -> GridCell:
    vote, name = view.vote(criterion_id, judge), JUDGE_NAMES[judge]
    if (criterion_id, judge) not in view.slots:
        return GridCell("–", hover=("The judges do not hear this criterion",))
    if vote is None:
        return GridCell(hover=(f"The {name} has yet to speak",))
    if isinstance(vote, Abstention):
        return GridCell("abstained", hover=_lines(vote.cause))
    return GridCell.of_score(vote.score, f"{name}: {vote.score} of 5", *_lines(vote.argument))


def _variance(variance: float | None, dissent: bool) -> GridCell:
    if variance is None:
        return GridCell("–", hover=("Too few opinions to compare",))
    text = f"{variance} · dissent" if dissent else str(variance)
    return GridCell(text, VARIANCE_COLOURS[round(variance)], ("The highest score minus the lowest",))


def _final(result: CriterionResult) -> GridCell:
    if result.final_score is None:
        return GridCell("unscored", hover=_lines(result.unscored_reason))
    suffix = " · yours" if result.overridden else " · review" if awaits_review(result) else ""
    hover = (f"Final score: {result.final_score} of 5", *_lines(result.level))
    return GridCell(f"{result.final_score}{suffix}", SCORE_COLOURS[round(result.final_score)], hover)


def _lines(text: str) -> tuple[str, ...]:
    return tuple(wrap(text[:300], 60, max_lines=3, placeholder="…"))
