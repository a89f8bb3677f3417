"""A second chance for judges whose model gave no answer."""

import streamlit as st

from courtroom.ui.hearing.view import HearingView
from courtroom.ui.shell import background
from courtroom.ui.shell.visit import Visit


def offer_to_ask_again(visit: Visit, view: HearingView) -> None:
    model_failed = view.verdict and not view.running and any(vote.usage.calls for vote in view.verdict.abstentions)
    if model_failed and st.button("Ask the judges who abstained again", icon=":material/replay:"):
        background.start_hearing(visit.store, view.id, visit.access)
        st.rerun()
