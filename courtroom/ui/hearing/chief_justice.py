"""The verdict's first tab: the ruling, what waits for the instructor, and the decision factors."""

from courtroom.hearing.settle import count_as_not_handed_in
from courtroom.records.verdict import Verdict
from courtroom.ui.hearing.parts.review import review_dialog
from courtroom.ui.hearing.parts.settling import saved
from courtroom.ui.hearing.view import HearingView, awaits_review
from courtroom.ui.parts import markup


def show(view: HearingView, verdict: Verdict) -> None:
    unscored = [result for result in verdict.criteria if result.final_score is None]
    without_report = [
        result.criterion_id
        for result in unscored
        if view.filing.report_problem and view.rubric.dimension(result.criterion_id).needs_report
    ]
    pressed = markup.pressed_in(
        "chief_justice.html",
        "chief_justice",
        verdict=verdict,
        hearing_id=view.id,
        unscored=unscored,
        without_report=without_report,
        flagged=[result for result in verdict.criteria if result.final_score and awaits_review(result)],
    )
    action, _, criterion_id = (pressed or "").partition(":")
    if action == "review":
        review_dialog(view, criterion_id)
    elif action == "no report" and without_report:
        verdicts = [count_as_not_handed_in(view.store, view.id, one) for one in without_report]
        saved(view, verdicts[-1])
