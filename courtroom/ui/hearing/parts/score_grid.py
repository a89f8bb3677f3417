"""One hearing's heatmap: criteria by judges, with the variance, the final score and its doubt."""

from functools import lru_cache
from textwrap import wrap

from courtroom.export.phrases import level_phrase, number, result_number, score_phrase
from courtroom.records.points import judges_gap
from courtroom.records.verdict import JUDGE_NAMES, JUDGES, Abstention, CriterionResult, Judge
from courtroom.text import shorten
from courtroom.ui.hearing.view import HearingView, awaits_review
from courtroom.ui.parts import markup
from courtroom.ui.parts.colours import JUDGE_COLOURS, SCORE_COLOURS, VARIANCE_COLOURS, shade
from courtroom.ui.parts.heatmap import Column, Grid, GridCell, heatmap

_UNDECIDED = GridCell(hover=("Not decided yet",))
_NARROW_LABEL = 24


def judges_heatmap(view: HearingView, narrow: bool = False) -> str | None:
    """The criterion whose cell was just clicked. A `narrow` one has only the judges and their variance."""
    clicked = heatmap(_grid(view, narrow), f"heatmap_{view.id}", "Each judge's score on each criterion")
    is_own = any(criterion.scale for criterion in view.rubric.dimensions)
    markup.show("heatmap_legend.html", is_own=is_own, has_doubt=_has_doubt(view) and not narrow)
    return list(view.names)[clicked[0]] if clicked else None


@lru_cache(maxsize=8)
def _grid(view: HearingView, narrow: bool) -> Grid:
    columns = [Column(JUDGE_NAMES[judge], JUDGE_COLOURS[judge]) for judge in JUDGES] + [Column("Variance")]
    if not narrow:
        columns += [Column("Final score"), Column("Doubt")] if _has_doubt(view) else [Column("Final score")]
    cells = tuple(_row(view, criterion_id)[: len(columns)] for criterion_id in view.names)
    names = tuple(shorten(name, _NARROW_LABEL) if narrow else name for name in view.names.values())
    return Grid(tuple(columns), names, cells, divider_before=len(JUDGES))


def _has_doubt(view: HearingView) -> bool:
    return view.verdict is not None and any(result.doubt is not None for result in view.verdict.criteria)


def _row(view: HearingView, criterion_id: str) -> tuple[GridCell, ...]:
    votes = tuple(_vote(view, criterion_id, judge) for judge in JUDGES)
    if result := view.result(criterion_id):
        return (*votes, _variance(result), _final(result), GridCell.of_doubt(result.doubt))
    so_far = view.heard.get(criterion_id)
    return (*votes, _variance(so_far) if so_far else _UNDECIDED, _UNDECIDED)


def _vote(view: HearingView, criterion_id: str, judge: Judge) -> GridCell:
    vote, name = view.vote(criterion_id, judge), JUDGE_NAMES[judge]
    if (criterion_id, judge) not in view.slots:
        return GridCell("–", hover=("The judges do not hear this criterion",))
    if vote is None:
        return GridCell(hover=(f"The {name} has yet to speak",))
    if isinstance(vote, Abstention):
        return GridCell("abstained", hover=_lines(vote.cause))
    scale = view.rubric.dimension(criterion_id).own_scale
    hover = (f"{name}: {level_phrase(scale, vote.score)}", *_lines(vote.argument))
    return GridCell(number(scale.number(vote.score)), SCORE_COLOURS[shade(vote.score)], hover)


def _variance(result: CriterionResult) -> GridCell:
    gap = judges_gap(result)
    if gap is None:
        return GridCell("–", hover=("Too few opinions to compare",))
    text = number(gap) + " · dissent" * bool(result.dissent_summary)
    hover = _lines(result.dissent_summary or "The highest score minus the lowest")
    return GridCell(text, VARIANCE_COLOURS[shade(result.variance)], hover)


def _final(result: CriterionResult) -> GridCell:
    if result.final_score is None:
        return GridCell("unscored", hover=_lines(result.unscored_reason))
    suffix = " · yours" if result.overridden else " · review" if awaits_review(result) else ""
    hover = (f"Final score: {score_phrase(result)}", *_lines(result.label), *_lines(result.level))
    return GridCell(f"{result_number(result)}{suffix}", SCORE_COLOURS[shade(result.final_score)], hover)


def _lines(text: str) -> tuple[str, ...]:
    return tuple(wrap(text[:300], 60, max_lines=3, placeholder="…"))
