"""The three opinions on each criterion."""

from courtroom.ui import markup
from courtroom.ui.criterion_picker import pick_criterion
from courtroom.ui.hearing_header import open_hearing_page
from courtroom.ui.review import review
from courtroom.ui.visit import Visit


def show(visit: Visit) -> None:
    dossier = open_hearing_page(visit, "Judges")
    if dossier.evidence or dossier.audit:
        review(dossier, pick_criterion(dossier))
    else:
        markup.empty_state("groups", "The judges have not sat yet", "They begin once the evidence is in.")
