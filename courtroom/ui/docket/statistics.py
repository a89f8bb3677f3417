"""How the class did: distributions, the checks most often missed, and where the judges disagree."""

from collections import Counter
from statistics import fmean, median

from courtroom.docket.statistics import Miss, most_missed, overall_scores, summarise
from courtroom.export.class_record import ClassRecord
from courtroom.ui.hearing.view import load_view
from courtroom.ui.parts import markup
from courtroom.ui.shell.visit import Visit

_RANKED = 8
_BANDS = range(2, 11)  # In halves of a point.


def show(visit: Visit, record: ClassRecord) -> None:
    overall, summaries = overall_scores(record.students), summarise(record.rubric, record.students)
    halves = Counter(int(score * 2) for score in overall)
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
        bands=[(half / 2, halves[half]) for half in _BANDS],
        summaries=summaries,
        misses=[(miss, _goal(visit, miss)) for miss in most_missed(record.rubric, record.students)[:_RANKED]],
        disputed=disputed[:_RANKED],
        bench=record.docket.terms.bench,
    )


def _goal(visit: Visit, miss: Miss) -> str:
    """What the check wanted, in the words of the first verdict that missed it."""
    hearing = miss.students[0].hearing
    evidence = load_view(visit.store, hearing.id).evidence if hearing else ()
    goal = next((item.goal for item in evidence if item.evidence_id == miss.check_id), miss.check_id).rstrip(".")
    is_wanted = next(check.expect for check in miss.criterion.checks if check.id == miss.check_id)
    return goal if is_wanted else f"Should not be so: {goal}"
