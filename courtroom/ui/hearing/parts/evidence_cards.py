"""Facts on cards, with the way to see each in the report and to correct it."""

from functools import lru_cache

import streamlit as st

from courtroom.hearing.settle import correct_fact
from courtroom.ui.hearing.parts.facts import Fact
from courtroom.ui.hearing.parts.report_pages import show_report_page
from courtroom.ui.hearing.parts.settling import saved
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts import markup


def evidence_cards(view: HearingView, facts: list[Fact], key: str = "evidence_cards") -> None:
    pressed = markup.pressed_in_rendered(_cards(tuple(facts), view.verdict is not None), key)
    action, _, evidence_id = (pressed or "").partition(":")
    if fact := next((fact for fact in facts if fact.evidence.evidence_id == evidence_id), None):
        dialog = _page_dialog if action == "page" else _correction_dialog
        dialog(view, fact)


@lru_cache(maxsize=32)
def _cards(facts: tuple[Fact, ...], decided: bool) -> str:
    return markup.rendered("evidence_cards.html", facts=facts, decided=decided)


@st.dialog("The report", width="medium")
def _page_dialog(view: HearingView, fact: Fact) -> None:
    with markup.explained():
        show_report_page(view, fact.place.page or 1, fact.evidence.content)


@st.dialog("Correct a fact", width="medium")
def _correction_dialog(view: HearingView, fact: Fact) -> None:
    markup.show("evidence_card.html", fact=fact)
    with st.form("correction", border=False):
        answers = {True: "It is true of this work", False: "It is not true of this work"}
        found = st.radio("What do you find?", list(answers), int(bool(fact.evidence.found)), answers.__getitem__)
        reason = st.text_input("Reason", placeholder="Where you saw it. The verdict will show this.")
        if st.form_submit_button("Save the correction", type="primary"):
            with markup.explained():
                saved(view, correct_fact(view.store, view.id, fact.evidence.evidence_id, found, reason))
