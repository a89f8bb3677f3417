"""Finding, opening and deleting hearings."""

from math import ceil

import streamlit as st

from courtroom.bench.choice import BENCH_NAMES
from courtroom.errors import CourtroomError
from courtroom.store import Store
from courtroom.store.summaries import Hearing
from courtroom.ui.parts import markup
from courtroom.ui.parts.wording import hearing_name
from courtroom.ui.shell import background, navigation
from courtroom.ui.shell.visit import Visit

PER_PAGE = 10
MOST_LISTED = 100


def show(visit: Visit) -> None:
    markup.heading("Past hearings", "Each keeps its code, report and rubric, so it opens without a network.")
    words = st.text_input(
        "Search",
        placeholder="Search by student, link, commit, rubric, bench or model",
        icon=":material/search:",
        label_visibility="collapsed",
        live=True,
    )
    hearings = visit.store.hearings.search(words, MOST_LISTED, BENCH_NAMES)
    if not hearings and words.strip():
        markup.empty_state("search_off", "No hearing matches", "Try fewer words.")
    elif not hearings:
        markup.empty_state("history", "No hearings yet", "Each one that you hold is kept here.")
        with st.container(horizontal=True, horizontal_alignment="center"):
            navigation.page_link(navigation.HOME)
    else:
        _listing(visit.store, hearings)


def _listing(store: Store, hearings: list[Hearing]) -> None:
    rows, pages = st.container(), ceil(len(hearings) / PER_PAGE)
    page = st.pagination(pages) if pages > 1 else 1
    if len(hearings) == MOST_LISTED:
        st.caption(f"These are the newest {MOST_LISTED}. Search to find older ones.")
    with rows:
        listed = hearings[(page - 1) * PER_PAGE : page * PER_PAGE]
        places = {hearing.id: store.dockets.place_of(hearing) for hearing in listed if hearing.student_key}
        if to_delete := markup.pressed_in("hearing_rows.html", "hearing_rows", hearings=listed, places=places):
            _confirm_deletion(store, store.hearings.get(to_delete))


@st.dialog("Delete this hearing?", width="medium")
def _confirm_deletion(store: Store, hearing: Hearing) -> None:
    place = store.dockets.place_of(hearing)
    markup.show("hearing_row.html", hearing=hearing, place=place)
    st.write(
        "Its verdict and its copy of the work are removed for good. "
        "So are your decisions, unless another hearing of the same work remains."
    )
    if place and place.counting == hearing.id:
        loss = "The student will have no grade until you give the roster again."
        markup.note("warn", loss, title=f"This is the hearing that counts in the class {place.docket.terms.name}.")
    with st.container(horizontal=True):
        deleting, keeping = st.button("Delete for good", type="primary"), st.button("Keep it")
    with markup.explained():
        if deleting:
            if background.is_running(hearing.id):
                raise CourtroomError("This hearing is running. Stop it first.")
            store.delete_hearing(hearing.id)
            markup.announce(f"Deleted the hearing of {hearing_name(hearing)}.")
        if deleting or keeping:
            st.rerun()
