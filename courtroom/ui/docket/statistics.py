"""How the class did: distributions, the checks most often missed, and where the judges disagree."""

from collections import Counter
from math import ceil
from statistics import fmean, median
from typing import NamedTuple

from courtroom.docket.statistics import Miss, most_missed, overall_scores, summarise
from courtroom.export.class_record import ClassRecord
from courtroom.records.arithmetic import HIGHEST, exact, score_of
from courtroom.ui.hearing.view import load_view
from courtroom.ui.parts import markup
from courtroom.ui.shell.visit import Visit

_RANKED = 8
_HALVES = range(2, 11)
_BANDS_OF_POINTS = 10


class _Band(NamedTuple):
    low: float
    span: str
    score: float  # For its colour.
    students: int


def show(visit: Visit, record: ClassRecord) -> None:
    overall, summaries = overall_scores(record.students), summarise(record.rubric, record.students)
    possible = next((student.scorecard.points_in_all for student in record.students if student.scorecard), None)
    disputed = sorted(
        (one for one in summaries if one.mean_variance),
        key=lambda one: (one.variances[0] - one.variances.total(), -one.mean_variance),
    )
    markup.show(
        "docket/templates/statistics.html",
        graded=sum(student.scorecard is not None for student in record.students),
        overall=overall,
        mean=fmean(overall or [0]),
        median=median(overall or [0]),
        bands=_by_points(overall, possible) if possible else _by_halves(overall),
        possible=possible,
        summaries=summaries,
        misses=[(miss, _goal(visit, miss)) for miss in most_missed(record.rubric, record.students)[:_RANKED]],
        disputed=disputed[:_RANKED],
        bench=record.docket.terms.bench,
    )


def _by_halves(overall: list[float]) -> list[_Band]:
    halves = Counter(int(score * 2) for score in overall)
    lows = [half / 2 for half in _HALVES]
    return [_Band(low, f"{low}" + f" to {low + 0.4:.1f}" * (low < HIGHEST), low, halves[int(low * 2)]) for low in lows]


def _by_points(overall: list[float], possible: float) -> list[_Band]:
    width = ceil(possible / _BANDS_OF_POINTS)
    counts = Counter(int(points // width) * width for points in overall)
    return [
        _Band(low, f"{low} or more, below {low + width}", float(score_of(exact(low), exact(possible))), counts[low])
        for low in range(0, int(possible) + 1, width)
    ]


def _goal(visit: Visit, miss: Miss) -> str:
    """What the check wanted, in the words of the first verdict that missed it."""
    hearing = miss.students[0].hearing
    evidence = load_view(visit.store, hearing.id).evidence if hearing else ()
    goal = next((item.goal for item in evidence if item.evidence_id == miss.check_id), miss.check_id).rstrip(".")
    is_wanted = next(check.expect for check in miss.criterion.checks if check.id == miss.check_id)
    return goal if is_wanted else f"Should not be so: {goal}"
