"""One hearing's heatmap: criteria by judges, with the variance and the final score."""

from functools import lru_cache
from textwrap import wrap

from courtroom.record import JUDGE_NAMES, JUDGES, Abstention, CriterionResult, Judge, JudicialOpinion
from courtroom.ui import markup
from courtroom.ui.colours import JUDGE_COLOURS, SCORE_COLOURS, VARIANCE_COLOURS
from courtroom.ui.dossier import Dossier, awaits_review
from courtroom.ui.heatmap import Cell, Column, Grid, heatmap

_COLUMNS = (
    *(Column(JUDGE_NAMES[judge], JUDGE_COLOURS[judge]) for judge in JUDGES),
    Column("Variance"),
    Column("Final score"),
)
_UNDECIDED = Cell(hover=("Not decided yet",))


def judges_heatmap(dossier: Dossier) -> str | None:
    """The criterion whose cell was just clicked."""
    clicked = heatmap(_grid(dossier), f"heatmap_{dossier.id}", "Each judge's score on each criterion")
    markup.show("heatmap_legend.html")
    return list(dossier.names)[clicked[0]] if clicked else None


@lru_cache(maxsize=8)
def _grid(dossier: Dossier) -> Grid:
    cells = tuple(_row(dossier, criterion_id) for criterion_id in dossier.names)
    return Grid(_COLUMNS, tuple(dossier.names.values()), cells, divider_before=len(JUDGES))


def _row(dossier: Dossier, criterion_id: str) -> tuple[Cell, ...]:
    votes = tuple(_vote(dossier, criterion_id, judge) for judge in JUDGES)
    if result := dossier.result(criterion_id):
        return (*votes, _variance(result.variance, result.dissent_summary is not None), _final(result))
    cast = (dossier.vote(criterion_id, judge) for judge in JUDGES)
    scores = [vote.score for vote in cast if isinstance(vote, JudicialOpinion)]
    so_far = _variance(max(scores) - min(scores), False) if len(scores) == len(JUDGES) else _UNDECIDED
    return (*votes, so_far, _UNDECIDED)


def _vote(dossier: Dossier, criterion_id: str, judge: Judge) -> Cell:
    vote, name = dossier.vote(criterion_id, judge), JUDGE_NAMES[judge]
    if (criterion_id, judge) not in dossier.seats:
        return Cell("–", hover=("The judges do not hear this criterion",))
    if vote is None:
        return Cell(hover=(f"The {name} has yet to speak",))
    if isinstance(vote, Abstention):
        return Cell("abstained", hover=_lines(vote.cause))
    return Cell.of_score(vote.score, f"{name}: {vote.score} of 5", *_lines(vote.argument))


def _variance(variance: int | None, dissent: bool) -> Cell:
    if variance is None:
        return Cell("–", hover=("Too few opinions to compare",))
    text = f"{variance} · dissent" if dissent else str(variance)
    return Cell(text, VARIANCE_COLOURS[variance], ("The highest score minus the lowest",))


def _final(result: CriterionResult) -> Cell:
    if result.final_score is None:
        return Cell("unscored", hover=_lines(result.unscored_reason))
    suffix = " · yours" if result.overridden else " · review" if awaits_review(result) else ""
    hover = (f"Final score: {result.final_score} of 5", *_lines(result.level))
    return Cell(f"{result.final_score}{suffix}", SCORE_COLOURS[result.final_score], hover)


def _lines(text: str) -> tuple[str, ...]:
    return tuple(wrap(text[:300], 60, max_lines=3, placeholder="…"))
