"""Where the judges differ, and what the court wants the instructor to look at."""

import streamlit as st

from courtroom.record import Audit
from courtroom.ui import markup, navigation
from courtroom.ui.dossier import Dossier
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
        clicked = _flagged(dossier, dossier.audit) or clicked
    if clicked and dossier.running:  # The next vote would close a dialog.
        navigation.go_to("Judges", hearing=dossier.id, criterion=clicked)
    if clicked:
        review_dialog(dossier, clicked)


def _flagged(dossier: Dossier, audit: Audit) -> str | None:
    """The criterion whose button was just pressed."""
    flagged = [result for result in audit.criteria if result.re_evaluation_required or result.dissent_summary]
    markup.heading("Dissents and flags", "The widest disagreement first." if flagged else "", level=2)
    if not flagged:
        markup.note("good", "No two judges are more than two points apart, and nothing is flagged for review.")
    pressed = None
    for result in sorted(flagged, key=lambda result: (-(result.variance or 0), result.reviewed)):
        with st.container(key=f"card_flag_{result.criterion_id}", horizontal=True, wrap=False):
            markup.show("flagged.html", result=result)
            if st.button("Review", key=f"review_{result.criterion_id}"):
                pressed = result.criterion_id
    if audit.bench.kind == "rules":
        st.caption("The rule bench's judges read the same checks, so they differ only where evidence is uncertain.")
    else:
        st.caption("One model plays all three judges, so their agreement confirms nothing.")
    return pressed
