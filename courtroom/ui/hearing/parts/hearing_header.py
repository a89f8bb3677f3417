"""The top of every page about one hearing: which it is, and what is going on with it."""

from functools import lru_cache
from typing import NoReturn

import streamlit as st

from courtroom.hearing.settle import criteria_to_hear_again
from courtroom.justice.wording import quoted
from courtroom.text import listed
from courtroom.ui.hearing.view import HearingView, load_view
from courtroom.ui.parts import markup
from courtroom.ui.shell import background, navigation
from courtroom.ui.shell.visit import Visit


def open_hearing_page(visit: Visit, title: str, *, shows_votes: bool = True) -> HearingView:
    """The hearing in view, under its header, kept up to date. Without one, the page ends here."""
    view = hearing_in_view(visit)
    hearing_header(view, title)
    hearing_notices(visit, view, shows_votes=shows_votes)
    return view


def hearing_in_view(visit: Visit) -> HearingView:
    hearing_id = navigation.hearing_in_view()
    if visit.store.hearings.find(hearing_id) is None:
        _no_hearing()
    if "hearing" not in st.query_params:
        st.query_params["hearing"] = hearing_id
    return load_view(visit.store, hearing_id)


def _no_hearing() -> NoReturn:
    if "hearing" in st.query_params:
        markup.empty_state("search_off", "There is no such hearing", "It may have been deleted, or the link cut short.")
    else:
        markup.empty_state("balance", "No hearing is open", "Start a new one, or open one that you held before.")
    with st.container(horizontal=True, horizontal_alignment="center"):
        navigation.page_link(navigation.HOME)
        navigation.page_link("Past hearings")
    st.stop()


def hearing_header(view: HearingView, title: str) -> None:
    needs_report = any(criterion.needs_report for criterion in view.rubric.dimensions)
    markup.show("hearing_header.html", title=title, hearing=view.hearing, filing=view.filing, needs_report=needs_report)


def hearing_notices(visit: Visit, view: HearingView, *, shows_votes: bool) -> None:
    """Drawing a page again closes its dialog, so each new vote does that only to a page that shows votes."""
    with st.container():  # Always there, so that what follows keeps its place and its state.
        _say_if_superseded(view)
        if view.running:
            _follow(view, shows_votes)
        elif view.hearing.status != "done":
            with st.container(horizontal=True, vertical_alignment="center"):
                markup.note("warn", view.hearing.error, title="This hearing has not finished.")
                navigation.page_link("Live hearing", "Go to the hearing", hearing=view.id)
        else:
            _offer_to_hear_again(visit, view)


def _say_if_superseded(view: HearingView) -> None:
    place = view.store.dockets.place_of(view.hearing) if view.hearing.student_key else None
    if place is None or place.counting == view.id:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        shared = "Make your decisions on that one." if place.counting else ""
        why = (
            "Another hearing gives this student's grade in the class"
            if place.counting
            else "This hearing gives no grade in the class"
        )
        markup.note("warn", shared, title=f"{why} {place.docket.terms.name}.")
        if place.counting:
            navigation.page_link("Verdict", "Open the one that counts", hearing=place.counting)


@st.fragment(run_every=background.POLL_SECONDS)
def _follow(shown: HearingView, shows_votes: bool) -> None:
    with markup.explained():
        now = load_view(shown.store, shown.id)
        voted = shows_votes and len(now.votes) != len(shown.votes)
        if voted or not now.running or len(now.evidence) != len(shown.evidence):
            st.rerun()
        heard = f"{len(now.votes)} of {len(now.slots)} opinions are in. " if now.votes and not now.verdict else ""
        markup.note("info", f"{heard}This page keeps up by itself.", title="The court is in session.")


def _offer_to_hear_again(visit: Visit, view: HearingView) -> None:
    corrections = view.verdict.corrections if view.verdict else ()
    if view.hearing.bench.kind == "rules" or not any(entry.kind == "fact" for entry in corrections):
        return
    if stale := _stale_criteria(view):
        names = listed(quoted(view.names[criterion_id]) for criterion_id in stale)
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.note("warn", f"The judges scored {names} before your correction, and those scores still count.")
            if st.button("Ask the judges again", icon=":material/replay:"):
                background.start_hearing(visit.store, view.id, visit.access)
                st.rerun()


@lru_cache(maxsize=32)
def _stale_criteria(view: HearingView) -> list[str]:
    return criteria_to_hear_again(view.store, view.id)
