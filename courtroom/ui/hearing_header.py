"""The top of every page about one hearing: which it is, and what is going on with it."""

from functools import lru_cache
from typing import NoReturn

import streamlit as st

from courtroom.hearing.settle import criteria_to_hear_again
from courtroom.justice.wording import quoted
from courtroom.text import listed
from courtroom.ui import background, markup, navigation
from courtroom.ui.dossier import Dossier, load_dossier
from courtroom.ui.visit import Visit


def open_hearing_page(visit: Visit, title: str, *, shows_votes: bool = True) -> Dossier:
    """The hearing in view, under its header, kept up to date. Without one, the page ends here."""
    dossier = dossier_in_view(visit)
    hearing_header(dossier, title)
    hearing_notices(visit, dossier, shows_votes=shows_votes)
    return dossier


def dossier_in_view(visit: Visit) -> Dossier:
    hearing_id = navigation.hearing_in_view()
    if visit.store.hearings.find(hearing_id) is None:
        _no_hearing()
    if "hearing" not in st.query_params:
        st.query_params["hearing"] = hearing_id
    return load_dossier(visit.store, hearing_id)


def _no_hearing() -> NoReturn:
    if "hearing" in st.query_params:
        markup.empty_state("search_off", "There is no such hearing", "It may have been deleted, or the link cut short.")
    else:
        markup.empty_state("balance", "No hearing is open", "Start a new one, or open one that you held before.")
    with st.container(horizontal=True, horizontal_alignment="center"):
        navigation.page_link(navigation.HOME)
        navigation.page_link("Past hearings")
    st.stop()


def hearing_header(dossier: Dossier, title: str) -> None:
    needs_report = any(criterion.needs_report for criterion in dossier.rubric.dimensions)
    markup.show(
        "hearing_header.html", title=title, hearing=dossier.hearing, filing=dossier.filing, needs_report=needs_report
    )


def hearing_notices(visit: Visit, dossier: Dossier, *, shows_votes: bool) -> None:
    """Drawing a page again closes its dialog, so each new vote does that only to a page that shows votes."""
    with st.container():  # Always there, so that what follows keeps its place and its state.
        _say_if_superseded(dossier)
        if dossier.running:
            _follow(dossier, shows_votes)
        elif dossier.hearing.status != "done":
            with st.container(horizontal=True, vertical_alignment="center"):
                markup.note("warn", dossier.hearing.error, title="This hearing has not finished.")
                navigation.page_link("Live hearing", "Go to the hearing", hearing=dossier.id)
        else:
            _offer_to_hear_again(visit, dossier)


def _say_if_superseded(dossier: Dossier) -> None:
    place = dossier.store.dockets.place_of(dossier.hearing) if dossier.hearing.seat else None
    if place is None or place.counting == dossier.id:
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
def _follow(shown: Dossier, shows_votes: bool) -> None:
    with markup.explained():
        now = load_dossier(shown.store, shown.id)
        voted = shows_votes and len(now.votes) != len(shown.votes)
        if voted or not now.running or len(now.evidence) != len(shown.evidence):
            st.rerun()
        heard = f"{len(now.votes)} of {len(now.seats)} opinions are in. " if now.votes and not now.audit else ""
        markup.note("info", f"{heard}This page keeps up by itself.", title="The court is in session.")


def _offer_to_hear_again(visit: Visit, dossier: Dossier) -> None:
    corrections = dossier.audit.corrections if dossier.audit else ()
    if dossier.hearing.bench.kind == "rules" or not any(entry.kind == "fact" for entry in corrections):
        return
    if stale := _stale_criteria(dossier):
        names = listed(quoted(dossier.names[criterion_id]) for criterion_id in stale)
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.note("warn", f"The judges scored {names} before your correction, and those scores still count.")
            if st.button("Ask the judges again", icon=":material/replay:"):
                background.start_hearing(visit.store, dossier.id, visit.access)
                st.rerun()


@lru_cache(maxsize=32)
def _stale_criteria(dossier: Dossier) -> list[str]:
    return criteria_to_hear_again(dossier.store, dossier.id)
