"""Where the judges differ, and what the court wants the instructor to look at."""

import streamlit as st

from courtroom.record import Audit
from courtroom.ui import markup, navigation
from courtroom.ui.hearing_header import open_hearing_page
from courtroom.ui.review import review_dialog
from courtroom.ui.score_grid import judges_heatmap
from courtroom.ui.visit import Visit


def show(visit: Visit) -> None:
    dossier = open_hearing_page(visit, "Disagreements")
    if not dossier.evidence and not dossier.audit:
        markup.empty_state("grid_on", "The judges have not sat yet", "They begin once the evidence is in.")
        return
    with st.container(key="card_heatmap"):
        clicked = judges_heatmap(dossier)
    if dossier.audit:
        clicked = _flagged(dossier.audit) or clicked
    if clicked and dossier.running:  # The next vote would close a dialog.
        navigation.go_to("Judges", hearing=dossier.id, criterion=clicked)
    if clicked:
        review_dialog(dossier, clicked)


def _flagged(audit: Audit) -> str | None:
    """The criterion whose button was just pressed."""
    flagged = [result for result in audit.criteria if result.re_evaluation_required or result.dissent_summary]
    flagged.sort(key=lambda result: (-(result.variance or 0), result.reviewed))
    return markup.pressed_in("flagged.html", "flagged", results=flagged, bench=audit.bench)
