"""Everything needed to settle one criterion: the opinions, the steps to its score, and the form."""

from collections.abc import Callable

import streamlit as st

from courtroom.records.verdict import JUDGES, CriterionResult, JudicialOpinion
from courtroom.ui.hearing.parts.comments import comment_field, pinned_comments
from courtroom.ui.hearing.parts.facts import facts_of
from courtroom.ui.hearing.parts.grounds import show_grounds
from courtroom.ui.hearing.parts.opinions import opinion_columns
from courtroom.ui.hearing.parts.settling import name_field, settle_form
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
    if result is None:
        if not argued and (facts := [fact for fact in facts_of(view, criterion_id) if fact.evidence.found is not None]):
            markup.heading("What bears on it", level=2)
            markup.show("evidence_list.html", facts=facts, unfolded=True)
        return
    grounds, form = st.columns([3, 2])
    with grounds:
        if result.court_score:
            with st.container(key=f"card_steps_{place}_{criterion_id}"):
                markup.show("reasoning.html", criterion=criterion, result=result)
        show_grounds(view, criterion_id, place)
    with form.container(key=f"card_form_{place}_{criterion_id}"):
        decision_fields(view, result, place, on_saved)


def decision_fields(view: HearingView, result: CriterionResult, place: str, on_saved: Callable[[], object]) -> None:
    settle_form(view, result.criterion_id, place, on_saved)
    comment_field(view, result.criterion_id, result.comment, place)
    pinned_comments(view, result.criterion_id, place)
    name_field(view, place)


@st.dialog("Review", width="large")
def review_dialog(view: HearingView, criterion_id: str) -> None:
    if st.session_state.pop("review_saved", False):
        st.rerun()  # The dialog closes, and the page behind it shows the change.
    with markup.explained():
        current = load_view(view.store, view.id)
        review(current, criterion_id, "dialog", lambda: st.session_state.update(review_saved=True))
