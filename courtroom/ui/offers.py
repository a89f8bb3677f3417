"""The offer of decisions that were made on other work at the same link."""

import streamlit as st

from courtroom.export.escape import inline
from courtroom.export.phrases import decision_phrase
from courtroom.hearing.offers import offer_for, take
from courtroom.record import Audit
from courtroom.text import counted, shorten
from courtroom.ui import markup, navigation
from courtroom.ui.dossier import Dossier
from courtroom.ui.settling import saved


def show_offer(dossier: Dossier, audit: Audit) -> None:
    offer = offer_for(dossier.store, dossier.hearing, audit)
    if offer is None:
        return
    title = f"You made {counted(len(offer.decisions), 'decision')} on other work at this link. Take any over?"
    with st.expander(title, icon=":material/history:"), markup.explained():
        with st.form(f"offer_{dossier.id}", border=False):
            chosen = []
            for entry in offer.decisions:
                label = inline(f"{decision_phrase(audit, entry)}: {shorten(entry.reason, 200)}")
                if st.checkbox(label, key=f"offer_{dossier.id}_{entry.number}"):
                    chosen.append(entry)
            if st.form_submit_button("Take the ticked ones") and chosen:
                saved(dossier, take(dossier.store, dossier.id, chosen))
        navigation.page_link("Verdict", "Open that hearing", hearing=offer.source.id)
