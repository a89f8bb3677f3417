"""Where the judges differ, and what the court wants the instructor to look at."""

import streamlit as st

from courtroom.records.verdict import Verdict
from courtroom.ui.hearing.parts.hearing_header import open_hearing_page
from courtroom.ui.hearing.parts.review import review_dialog
from courtroom.ui.hearing.parts.score_grid import judges_heatmap
from courtroom.ui.parts import markup
from courtroom.ui.shell import navigation
from courtroom.ui.shell.visit import Visit


def show(visit: Visit) -> None:
    view = open_hearing_page(visit, "Disagreements")
    if not view.evidence and not view.verdict:
        markup.empty_state("grid_on", "The judges have not sat yet", "They begin once the evidence is in.")
        return
    with st.container(key="card_heatmap"):
        clicked = judges_heatmap(view)
    if view.verdict:
        clicked = _flagged(view.verdict) or clicked
    else:
        markup.show("dissents.html", dissents=view.dissents, names=view.names)
    if clicked and view.running:  # The next vote would close a dialog.
        navigation.go_to("Judges", hearing=view.id, criterion=clicked)
    if clicked:
        review_dialog(view, clicked)


def _flagged(verdict: Verdict) -> str | None:
    """The criterion whose button was just pressed."""
    flagged = [result for result in verdict.criteria if result.re_evaluation_required or result.dissent_summary]
    flagged.sort(key=lambda result: (-(result.variance or 0), result.reviewed))
    is_judged = bool(verdict.opinions)
    return markup.pressed_in("flagged.html", "flagged", results=flagged, bench=verdict.bench, is_judged=is_judged)
