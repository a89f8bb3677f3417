"""A hearing as it happens. Everything here is read from the store, so a reload loses nothing."""

from datetime import UTC, datetime

import streamlit as st

from courtroom.records.verdict import Usage
from courtroom.ui.hearing.parts.abstentions import offer_to_ask_again
from courtroom.ui.hearing.parts.change_link import change_link_dialog
from courtroom.ui.hearing.parts.hearing_header import hearing_header, hearing_in_view
from courtroom.ui.hearing.parts.opinions import opinion_columns
from courtroom.ui.hearing.parts.progress import milestones
from courtroom.ui.hearing.parts.score_grid import judges_heatmap
from courtroom.ui.hearing.view import HearingView, load_view
from courtroom.ui.parts import markup
from courtroom.ui.parts.credentials import access_for, token_field
from courtroom.ui.parts.wording import STATUS_NAMES
from courtroom.ui.shell import background, navigation
from courtroom.ui.shell.visit import Visit

_PANE_HEIGHT = 460


def show(visit: Visit) -> None:
    view = hearing_in_view(visit)
    if view.running:
        st.session_state[navigation.FOLLOWED] = view.id
        _follow(visit, view.id)
        return
    if st.session_state.pop(navigation.FOLLOWED, None) == view.id and view.hearing.status == "done":
        navigation.go_to("Verdict", hearing=view.id)
    _proceedings(visit, view)


@st.fragment(run_every=background.POLL_SECONDS)
def _follow(visit: Visit, hearing_id: str) -> None:
    with markup.explained():
        view = load_view(visit.store, hearing_id)
        if not view.running:
            st.rerun()
        _proceedings(visit, view)


def _proceedings(visit: Visit, view: HearingView) -> None:
    hearing_header(view, "Live hearing")
    usage = view.verdict.usage if view.verdict else sum((vote.usage for vote in view.votes), Usage())
    markup.show("milestones.html", milestones=milestones(view, datetime.now(UTC)), usage=usage)
    with st.container():
        if view.running:
            _while_running(view)
        elif view.hearing.status == "done":
            _when_decided(visit, view)
        else:
            _when_halted(visit, view)
    if view.evidence:
        _scores_so_far(view)
    elif view.running:
        markup.empty_state("search", "The detectives are at work", "The judges' scores appear here as they arrive.")


def _while_running(view: HearingView) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        stopping, ours = background.is_stopping(view.id), background.is_running(view.id)
        st.button(
            "Stopping…" if stopping else "Stop",
            icon=":material/pause:",
            disabled=stopping or not ours,
            on_click=background.stop,
            args=(view.id,),
        )
        if view.evidence:
            navigation.page_link("Evidence", "Read the evidence meanwhile", hearing=view.id)
        st.caption("You can leave this page: the hearing goes on." if ours else "Stop it where it was started.")


def _when_decided(visit: Visit, view: HearingView) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Read the verdict", type="primary", icon=":material/gavel:"):
            navigation.go_to("Verdict", hearing=view.id)
        offer_to_ask_again(visit, view)


def _when_halted(visit: Visit, view: HearingView) -> None:
    hearing = view.hearing
    failed, cause = hearing.status == "failed", hearing.error or background.failure(view.id)
    if failed:
        markup.note("bad", cause, title="There is no verdict.")
    else:
        kept = "What was heard is saved, and will not be asked again." if view.votes else ""
        markup.note("warn", f"{cause} {kept}", title=f"{STATUS_NAMES[hearing.status]}.")
    unfetched = hearing.filing is None and not hearing.request.archive
    with st.container(horizontal=True, vertical_alignment="bottom"):
        token = token_field("retry_token") if unfetched and "token" in cause else ""
        if st.button("Try again" if failed else "Resume", type="primary", icon=":material/play_arrow:"):
            access = access_for(hearing.request.repo, token, visit.access) if unfetched else visit.access
            background.start_hearing(visit.store, view.id, access)
            navigation.follow(view.id)
        if failed and unfetched:
            _offer_another_link(visit, view)


def _offer_another_link(visit: Visit, view: HearingView) -> None:
    if place := visit.store.dockets.place_of(view.hearing):  # A hearing begun here would give the student no grade.
        navigation.page_link("Docket", "Change the link in the roster", docket=place.docket.id, tab="Roster")
    elif st.button("Change the link", icon=":material/edit:"):
        change_link_dialog(visit, view)


def _scores_so_far(view: HearingView) -> None:
    """Side by side, so that a click opens its opinions in view, and nothing moves the heatmap under the pointer."""
    pinned = f"pinned_criterion_{view.id}"
    scores, pane = st.columns([3, 2])
    with scores.container(key="card_heatmap"):
        if clicked := judges_heatmap(view, narrow=True):
            st.session_state[pinned] = clicked
    with pane.container(key="live_opinions", height=_PANE_HEIGHT, border=False):
        heard = [vote.criterion_id for vote in view.votes]
        if criterion_id := st.session_state.get(pinned):
            lead = ""
        elif disputed := [one for one in heard if one in view.dissents]:
            criterion_id, lead = disputed[-1], "The latest dissent. Click a cell to read other opinions."
        elif heard:
            criterion_id, lead = heard[-1], "The latest opinions. Click a cell to read others."
        if criterion_id:
            markup.heading(view.names[criterion_id], lead, level=2)
            opinion_columns(view, criterion_id)
    markup.show("dissents.html", dissents=view.dissents, names=view.names)
