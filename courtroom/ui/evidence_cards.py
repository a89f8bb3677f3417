"""One fact on a card, with the way to see it in place and to correct it."""

import streamlit as st

from courtroom.hearing.settle import correct_fact
from courtroom.ui import markup
from courtroom.ui.dossier import Dossier
from courtroom.ui.facts import Fact
from courtroom.ui.report_pages import show_report_page
from courtroom.ui.settling import saved


def evidence_card(dossier: Dossier, fact: Fact, *, repeats_excerpt: bool = False) -> None:
    item = fact.evidence
    key = f"{dossier.id}_{item.evidence_id}"
    with st.container(key=f"card_{key}", horizontal=True, wrap=False):
        markup.show("evidence_card.html", fact=fact, folded=repeats_excerpt)
        with st.container(width=100, gap=None, horizontal_alignment="right"):
            if fact.place.page and st.button(
                "See page", key=f"page_{key}", icon=":material/article:", type="tertiary", size="small"
            ):
                _page_dialog(dossier, fact)
            correctable = dossier.audit and item.evidence_class != "PASSAGE"
            if correctable and st.button(
                "Correct it", key=f"correct_{key}", icon=":material/edit:", type="tertiary", size="small"
            ):
                _correction_dialog(dossier, fact)


@st.dialog("The report", width="medium")
def _page_dialog(dossier: Dossier, fact: Fact) -> None:
    with markup.explained():
        show_report_page(dossier, fact.place.page or 1, fact.evidence.content)


@st.dialog("Correct a fact", width="medium")
def _correction_dialog(dossier: Dossier, fact: Fact) -> None:
    markup.show("evidence_card.html", fact=fact, folded=True)
    with st.form("correction", border=False):
        answers = {True: "It is true of this work", False: "It is not true of this work"}
        found = st.radio("What do you find?", list(answers), int(bool(fact.evidence.found)), answers.__getitem__)
        reason = st.text_input("Reason", placeholder="Where you saw it. The verdict will show this.")
        if st.form_submit_button("Save the correction", type="primary"):
            with markup.explained():
                saved(dossier, correct_fact(dossier.store, dossier.id, fact.evidence.evidence_id, found, reason))
