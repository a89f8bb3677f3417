"""The class in view, which is kept in the address, and its tabs."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from courtroom.export.class_record import ClassRecord
from courtroom.store.classes import Docket
from courtroom.text import counted
from courtroom.ui.docket import exports, new_class, queue, roster_tab, running, scores, similar, statistics
from courtroom.ui.hearing.parts.settling import show_refusal
from courtroom.ui.parts import markup
from courtroom.ui.parts.wording import moment
from courtroom.ui.shell import background, navigation
from courtroom.ui.shell.visit import Visit

_NEW = "new"
TABS: dict[str, Callable[[Visit, ClassRecord], None]] = {
    "Scores": scores.show,
    "Statistics": statistics.show,
    "Review": queue.show,
    "Similar code": similar.show,
    "Export": exports.show,
    "Roster": roster_tab.show,
}


def show(visit: Visit) -> None:
    dockets = {docket.id: docket for docket in visit.store.dockets.all()}
    wanted = (st.query_params.get("docket"), st.session_state.get("docket_in_view"), *dockets, _NEW)
    chosen = next(one for one in wanted if one in dockets or one == _NEW)
    if wanted[0] not in (None, chosen):
        markup.note("warn", "The class in that address is not here. It may have been deleted.")
    if chosen == _NEW:
        with _header(dockets, None):
            markup.heading("Docket", "Grade a whole class: a roster in, a gradebook out.")
        new_class.show(visit)
        return

    st.session_state["docket_in_view"] = chosen
    if wanted[0] != chosen:
        st.query_params["docket"] = chosen
    running_here = background.is_running(chosen)  # Asked first: a run that ends meanwhile must not look paused.
    record = ClassRecord.load(visit.store, chosen)
    with _header(dockets, chosen):
        markup.show("docket/templates/header.html", record=record)
    running.show(visit, record, running_here)
    label, tab = navigation.open_tab(list(TABS), "docket_tab")
    with tab, markup.explained():
        if record.grades or label == "Roster":
            TABS[label](visit, record)
        else:
            show_refusal()  # A regrade may have begun while a score was being entered.
            markup.empty_state("hourglass_empty", "No verdicts yet", "Each student appears here once graded.")


def _header(dockets: dict[str, Docket], chosen: str | None) -> DeltaGenerator:
    """The place for the title, beside the way to the other classes."""
    row = st.container(horizontal=True, wrap=False)
    title = row.container()
    others = {
        docket.id: f"{docket.terms.name} · {counted(docket.size, 'student')} · {moment(docket.opened_at)}"
        for docket in dockets.values()
        if docket.id != chosen
    }
    if others:
        with row:
            label = "Other classes" if chosen else "Your classes"
            navigation.open_another(label, "Docket", others, f"open_from_{chosen}")
    if chosen and row.button("New class", icon=":material/add:"):
        navigation.go_to("Docket", docket=_NEW)
    return title
