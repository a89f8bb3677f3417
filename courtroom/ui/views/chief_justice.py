"""The verdict's first tab: the ruling, what waits for the instructor, and the decision factors."""

from courtroom.hearing.settle import count_as_not_handed_in
from courtroom.record import Audit
from courtroom.ui import markup
from courtroom.ui.dossier import Dossier, awaits_review
from courtroom.ui.review import review_dialog
from courtroom.ui.settling import saved


def show(dossier: Dossier, audit: Audit) -> None:
    unscored = [result for result in audit.criteria if result.final_score is None]
    without_report = [
        result.criterion_id
        for result in unscored
        if dossier.filing.report_problem and dossier.rubric.dimension(result.criterion_id).needs_report
    ]
    pressed = markup.pressed_in(
        "chief_justice.html",
        "chief_justice",
        audit=audit,
        hearing_id=dossier.id,
        unscored=unscored,
        without_report=without_report,
        flagged=[result for result in audit.criteria if result.final_score and awaits_review(result)],
    )
    action, _, criterion_id = (pressed or "").partition(":")
    if action == "review":
        review_dialog(dossier, criterion_id)
    elif action == "no report" and without_report:
        audits = [count_as_not_handed_in(dossier.store, dossier.id, one) for one in without_report]
        saved(dossier, audits[-1])
