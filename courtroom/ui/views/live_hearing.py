"""A hearing as it happens. Everything here is read from the store, so a reload loses nothing."""

from datetime import UTC, datetime

import streamlit as st

from courtroom.record import Usage
from courtroom.ui import background, markup, navigation
from courtroom.ui.change_link import change_link_dialog
from courtroom.ui.credentials import access_for, token_field
from courtroom.ui.dossier import Dossier, load_dossier
from courtroom.ui.hearing_header import dossier_in_view, hearing_header
from courtroom.ui.opinions import opinion_columns
from courtroom.ui.progress import milestones
from courtroom.ui.score_grid import judges_heatmap
from courtroom.ui.visit import Visit
from courtroom.ui.wording import STATUS_NAMES


def show(visit: Visit) -> None:
    dossier = dossier_in_view(visit)
    if dossier.running:
        st.session_state[navigation.FOLLOWED] = dossier.id
        _follow(visit, dossier.id)
        return
    if st.session_state.pop(navigation.FOLLOWED, None) == dossier.id and dossier.hearing.status == "done":
        navigation.go_to("Verdict", hearing=dossier.id)
    _proceedings(visit, dossier)


@st.fragment(run_every=background.POLL_SECONDS)
def _follow(visit: Visit, hearing_id: str) -> None:
    with markup.explained():
        dossier = load_dossier(visit.store, hearing_id)
        if not dossier.running:
            st.rerun()
        _proceedings(visit, dossier)


def _proceedings(visit: Visit, dossier: Dossier) -> None:
    hearing_header(dossier, "Live hearing")
    usage = dossier.audit.usage if dossier.audit else sum((vote.usage for vote in dossier.votes), Usage())
    markup.show("milestones.html", milestones=milestones(dossier, datetime.now(UTC)), usage=usage)
    with st.container():
        if dossier.running:
            _while_running(dossier)
        elif dossier.hearing.status == "done":
            _when_decided(visit, dossier)
        else:
            _when_halted(visit, dossier)
    if dossier.evidence:
        _scores_so_far(dossier)
    elif dossier.running:
        markup.empty_state("search", "The detectives are at work", "The judges' scores appear here as they arrive.")


def _while_running(dossier: Dossier) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        stopping, ours = background.is_stopping(dossier.id), background.is_running(dossier.id)
        st.button(
            "Stopping…" if stopping else "Stop",
            icon=":material/pause:",
            disabled=stopping or not ours,
            on_click=background.stop,
            args=(dossier.id,),
        )
        if dossier.evidence:
            navigation.page_link("Evidence", "Read the evidence meanwhile", hearing=dossier.id)
        st.caption("You can leave this page: the hearing goes on." if ours else "Stop it where it was started.")


def _when_decided(visit: Visit, dossier: Dossier) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Read the verdict", type="primary", icon=":material/gavel:"):
            navigation.go_to("Verdict", hearing=dossier.id)
        model_failed = dossier.audit and any(vote.usage.calls for vote in dossier.audit.abstentions)
        if model_failed and st.button("Ask the judges who abstained again", icon=":material/replay:"):
            background.start_hearing(visit.store, dossier.id, visit.access)
            st.rerun()


def _when_halted(visit: Visit, dossier: Dossier) -> None:
    hearing = dossier.hearing
    failed, cause = hearing.status == "failed", hearing.error or background.failure(dossier.id)
    if failed:
        markup.note("bad", cause, title="There is no verdict.")
    else:
        kept = "What was heard is saved, and will not be asked again." if dossier.votes else ""
        markup.note("warn", f"{cause} {kept}", title=f"{STATUS_NAMES[hearing.status]}.")
    unfetched = hearing.filing is None and not hearing.request.archive
    with st.container(horizontal=True, vertical_alignment="bottom"):
        token = token_field("retry_token") if unfetched and "token" in cause else ""
        if st.button("Try again" if failed else "Resume", type="primary", icon=":material/play_arrow:"):
            access = access_for(hearing.request.repo, token, visit.access) if unfetched else visit.access
            background.start_hearing(visit.store, dossier.id, access)
            navigation.follow(dossier.id)
        if failed and unfetched:
            _offer_another_link(visit, dossier)


def _offer_another_link(visit: Visit, dossier: Dossier) -> None:
    if place := visit.store.dockets.place_of(dossier.hearing):  # A hearing begun here would give the student no grade.
        navigation.page_link("Docket", "Change the link in the roster", docket=place.docket.id, tab="Roster")
    elif st.button("Change the link", icon=":material/edit:"):
        change_link_dialog(visit, dossier)


def _scores_so_far(dossier: Dossier) -> None:
    pinned = f"pinned_criterion_{dossier.id}"
    with st.container(key="card_heatmap"):
        if clicked := judges_heatmap(dossier):
            st.session_state[pinned] = clicked
    if criterion_id := st.session_state.get(pinned) or (dossier.votes and dossier.votes[-1].criterion_id):
        lead = "" if pinned in st.session_state else "The latest opinions. Click a cell to read others."
        markup.heading(dossier.names[criterion_id], lead, level=2)
        opinion_columns(dossier, criterion_id)
