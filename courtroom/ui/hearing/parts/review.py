"""Everything needed to settle one criterion: the opinions, the steps to its score, and the form."""

from collections.abc import Callable

import streamlit as st

from courtroom.records.verdict import JUDGES, JudicialOpinion
from courtroom.ui.hearing.parts.facts import facts_of
from courtroom.ui.hearing.parts.opinions import opinion_columns
from courtroom.ui.hearing.parts.settling import settle_form
from courtroom.ui.hearing.view import HearingView, load_view
from courtroom.ui.parts import markup


def review(
    view: HearingView, criterion_id: str, place: str = "page", on_saved: Callable[[], object] = lambda: None
) -> None:
    """`place` tells apart two showings of one criterion on a page."""
    criterion, result = view.rubric.dimension(criterion_id), view.result(criterion_id)
    markup.show("criterion_header.html", criterion=criterion, result=result, with_flags=True)
    argued = any(isinstance(view.vote(criterion_id, judge), JudicialOpinion) for judge in JUDGES)
    if argued or (result is None and (criterion_id, JUDGES[0]) in view.slots):
        opinion_columns(view, criterion_id, place)
    elif facts := [fact for fact in facts_of(view, criterion_id) if fact.evidence.found is not None]:
        markup.heading("What bears on it", level=2)
        markup.show("evidence_list.html", facts=facts, unfolded=True)
    if result is None:
        return
    steps, form = st.columns([3, 2])
    with steps.container(key=f"card_steps_{place}_{criterion_id}", height="stretch"):
        markup.show("reasoning.html", criterion=criterion, result=result)
    with form.container(key=f"card_form_{place}_{criterion_id}", height="stretch"):
        markup.heading("Settle it", level=2)
        settle_form(view, criterion_id, place, on_saved)


@st.dialog("Review", width="large")
def review_dialog(view: HearingView, criterion_id: str) -> None:
    if st.session_state.pop("review_saved", False):
        st.rerun()  # The dialog closes, and the page behind it shows the change.
    with markup.explained():
        current = load_view(view.store, view.id)
        review(current, criterion_id, "dialog", lambda: st.session_state.update(review_saved=True))
