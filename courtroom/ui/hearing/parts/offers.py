"""The offer of decisions that were made on other work at the same link."""

import streamlit as st

from courtroom.export.escape import inline
from courtroom.export.phrases import decision_phrase
from courtroom.hearing.offers import offer_for, take
from courtroom.records.verdict import Verdict
from courtroom.text import counted, shorten
from courtroom.ui.hearing.parts.settling import saved
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts import markup
from courtroom.ui.shell import navigation


def show_offer(view: HearingView, verdict: Verdict) -> None:
    offer = offer_for(view.store, view.hearing, verdict)
    if offer is None:
        return
    title = f"You made {counted(len(offer.decisions), 'decision')} on other work at this link. Take any over?"
    with st.expander(title, icon=":material/history:"), markup.explained():
        with st.form(f"offer_{view.id}", border=False):
            chosen = []
            for entry in offer.decisions:
                label = inline(f"{decision_phrase(verdict, entry)}: {shorten(entry.reason, 200)}")
                if st.checkbox(label, key=f"offer_{view.id}_{entry.number}"):
                    chosen.append(entry)
            if st.form_submit_button("Take the ticked ones") and chosen:
                saved(view, take(view.store, view.id, chosen))
        navigation.page_link("Verdict", "Open that hearing", hearing=offer.source.id)
