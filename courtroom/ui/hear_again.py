"""A new hearing of work that was heard before."""

import streamlit as st

from courtroom.detectives.catalog import probes_for
from courtroom.errors import CourtroomError
from courtroom.hearing.conduct import open_hearing
from courtroom.ui import background, markup, navigation
from courtroom.ui.bench_picker import pick_bench
from courtroom.ui.credentials import access_for, token_field
from courtroom.ui.dossier import Dossier
from courtroom.ui.rubric_picker import pick_rubric
from courtroom.ui.visit import Visit

_KEPT, _FETCH = "The copy that was heard", "Fetch it again"


@st.dialog("Hear it again", width="medium")
def hear_again_dialog(visit: Visit, dossier: Dossier) -> None:
    with markup.explained():
        hearings, request = visit.store.hearings, dossier.hearing.request
        st.caption("This opens a new hearing, and keeps the present one. Your decisions carry over.")
        captions = ["Needs no network.", "Takes in new commits, unless the link names one."]
        fetching = not request.archive and st.radio("The work", [_KEPT, _FETCH], captions=captions) == _FETCH
        token = token_field("again_token") if fetching else ""
        rubric, bench = pick_rubric("again", dossier.rubric), pick_bench("again")
        if not st.button("Start the hearing", type="primary", icon=":material/gavel:"):
            return
        if rubric is None:
            raise CourtroomError("Choose a rubric first.")
        if fetching:
            access = access_for(request.repo, token, visit.access)
            hearing_id = open_hearing(
                visit.store, hearings.request(dossier.id), rubric, bench.choose(), dossier.hearing.seat
            )
        else:
            probes_for(rubric)
            access, hearing_id = visit.access, hearings.reopen(dossier.id, rubric, bench.choose())
        background.start_hearing(visit.store, hearing_id, access)
        navigation.follow(hearing_id)
