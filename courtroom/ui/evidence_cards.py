"""Facts on cards, with the way to see each in the report and to correct it."""

from functools import lru_cache

import streamlit as st

from courtroom.hearing.settle import correct_fact
from courtroom.ui import markup
from courtroom.ui.dossier import Dossier
from courtroom.ui.facts import Fact
from courtroom.ui.report_pages import show_report_page
from courtroom.ui.settling import saved


def evidence_cards(dossier: Dossier, facts: list[Fact], key: str = "evidence_cards") -> None:
    pressed = markup.pressed_in_rendered(_cards(tuple(facts), dossier.audit is not None), key)
    action, _, evidence_id = (pressed or "").partition(":")
    if fact := next((fact for fact in facts if fact.evidence.evidence_id == evidence_id), None):
        dialog = _page_dialog if action == "page" else _correction_dialog
        dialog(dossier, fact)


@lru_cache(maxsize=32)
def _cards(facts: tuple[Fact, ...], decided: bool) -> str:
    return markup.rendered("evidence_cards.html", facts=facts, decided=decided)


@st.dialog("The report", width="medium")
def _page_dialog(dossier: Dossier, fact: Fact) -> None:
    with markup.explained():
        show_report_page(dossier, fact.place.page or 1, fact.evidence.content)


@st.dialog("Correct a fact", width="medium")
def _correction_dialog(dossier: Dossier, fact: Fact) -> None:
    markup.show("evidence_card.html", fact=fact)
    with st.form("correction", border=False):
        answers = {True: "It is true of this work", False: "It is not true of this work"}
        found = st.radio("What do you find?", list(answers), int(bool(fact.evidence.found)), answers.__getitem__)
        reason = st.text_input("Reason", placeholder="Where you saw it. The verdict will show this.")
        if st.form_submit_button("Save the correction", type="primary"):
            with markup.explained():
                saved(dossier, correct_fact(dossier.store, dossier.id, fact.evidence.evidence_id, found, reason))
