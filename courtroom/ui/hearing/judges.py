"""The three opinions on each criterion."""

from courtroom.ui.hearing.parts.criterion_picker import pick_criterion
from courtroom.ui.hearing.parts.hearing_header import open_hearing_page
from courtroom.ui.hearing.parts.review import review
from courtroom.ui.parts import markup
from courtroom.ui.shell.visit import Visit


def show(visit: Visit) -> None:
    view = open_hearing_page(visit, "Judges")
    if view.evidence or view.verdict:
        review(view, pick_criterion(view))
    else:
        markup.empty_state("groups", "The judges have not sat yet", "They begin once the evidence is in.")
