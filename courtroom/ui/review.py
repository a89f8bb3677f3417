"""Everything needed to settle one criterion: the opinions, the steps to its score, and the form."""

from collections.abc import Callable

import streamlit as st

from courtroom.record import JUDGES, JudicialOpinion
from courtroom.ui import markup
from courtroom.ui.dossier import Dossier, load_dossier
from courtroom.ui.facts import facts_of
from courtroom.ui.opinions import opinion_columns
from courtroom.ui.settling import settle_form


def review(
    dossier: Dossier, criterion_id: str, place: str = "page", on_saved: Callable[[], object] = lambda: None
) -> None:
    """`place` tells apart two showings of one criterion on a page."""
    criterion, result = dossier.rubric.dimension(criterion_id), dossier.result(criterion_id)
    markup.show("criterion_header.html", criterion=criterion, result=result, with_flags=True)
    argued = any(isinstance(dossier.vote(criterion_id, judge), JudicialOpinion) for judge in JUDGES)
    if argued or (result is None and (criterion_id, JUDGES[0]) in dossier.seats):
        opinion_columns(dossier, criterion_id, place)
    elif facts := [fact for fact in facts_of(dossier, criterion_id) if fact.evidence.found is not None]:
        markup.heading("What bears on it", level=2)
        markup.show("evidence_list.html", facts=facts, unfolded=True)
    if result is None:
        return
    steps, form = st.columns([3, 2])
    with steps.container(key=f"card_steps_{place}_{criterion_id}", height="stretch"):
        markup.show("reasoning.html", criterion=criterion, result=result)
    with form.container(key=f"card_form_{place}_{criterion_id}", height="stretch"):
        markup.heading("Settle it", level=2)
        settle_form(dossier, criterion_id, place, on_saved)


@st.dialog("Review", width="large")
def review_dialog(dossier: Dossier, criterion_id: str) -> None:
    if st.session_state.pop("review_saved", False):
        st.rerun()  # The dialog closes, and the page behind it shows the change.
    with markup.explained():
        current = load_dossier(dossier.store, dossier.id)
        review(current, criterion_id, "dialog", lambda: st.session_state.update(review_saved=True))
