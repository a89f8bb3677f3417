"""The rubric in view, which is kept in the address, and its tabs."""

import json
import re

import streamlit as st

from courtroom.authoring.editing import examined, goals_in, name_of
from courtroom.catalogue import shipped_rubrics
from courtroom.records.rubric import Rubric, RubricMetadata, document_of, rubric_json
from courtroom.store.rubrics import Document, Rubrics
from courtroom.ui.parts import markup
from courtroom.ui.parts.rubric_picker import prefer, rubric_names
from courtroom.ui.rubric import applying, calibrating, editor, new_rubric
from courtroom.ui.rubric.memory import Memory
from courtroom.ui.rubric.parts import Part
from courtroom.ui.shell import navigation
from courtroom.ui.shell.visit import Visit

_NEW, _IN_VIEW = "new", "rubric_in_view"
TABS = _CRITERIA, _APPLY, _CALIBRATE = "Criteria", "Preview and regrade", "Calibrate"


def show(visit: Visit) -> None:
    saved = Rubrics(visit.store.database).all()
    names = rubric_names(saved)
    wanted = st.query_params.get("rubric")
    chosen = st.session_state[_IN_VIEW] = wanted or st.session_state.get(_IN_VIEW) or next(iter(saved), _NEW)
    if wanted != chosen:
        st.query_params["rubric"] = chosen
    header = st.container(horizontal=True, wrap=False)
    with header.container():
        markup.show("rubric/templates/header.html", subject=names.get(chosen, ""), is_own=chosen in saved)
    with header:
        navigation.open_another("Open", "Rubric", names, f"open_from_{chosen}")
    if chosen == _NEW:
        new_rubric.show(visit)
        return
    if header.button("New rubric", icon=":material/add:"):
        navigation.go_to("Rubric", rubric=_NEW)
    if chosen in names:
        _show_rubric(visit, chosen, saved.get(chosen) or document_of(shipped_rubrics()[chosen]), chosen in saved)
    else:
        _show_deleted(visit, _memory_of(chosen))


def _memory_of(rubric_id: str) -> Memory:
    memory: Memory = st.session_state.setdefault(f"memory_{rubric_id}", Memory())
    return memory


def _show_deleted(visit: Visit, memory: Memory) -> None:
    """No other rubric takes its place: what is typed next would go into that one."""
    markup.empty_state("delete", "This rubric is not here", "It may have been deleted. Open another, or start anew.")
    if memory.seen:
        with st.container(horizontal=True, horizontal_alignment="center"):
            if st.button("Bring it back", icon=":material/undo:", help="As this tab last showed it."):
                document = json.loads(memory.seen)
                metadata = RubricMetadata.model_validate(document.get("rubric_metadata", {}))
                new_rubric.open_new(visit, document, metadata.identity)


def _show_rubric(visit: Visit, rubric_id: str, document: Document, is_own: bool) -> None:
    whole = Part(visit.store, rubric_id, document, _memory_of(rubric_id))
    whole.memory.catch_up(document)
    rubric, faults = examined(document)
    with st.container(horizontal=True, vertical_alignment="center"):
        _actions(visit, whole, rubric, is_own)
    label, tab = navigation.open_tab(TABS, "rubric_tab")
    with tab, markup.explained():
        if label == _CRITERIA and is_own:
            editor.show(whole, faults)
        elif label == _CRITERIA:
            markup.show("rubric/templates/overview.html", criteria=document["dimensions"], goals=goals_in(document))
        elif rubric is None:
            markup.empty_state("construction", "This rubric is not finished", "The Criteria tab shows what it needs.")
        elif label == _APPLY:
            applying.show(visit, rubric_id, rubric)
        else:
            calibrating.show(visit, rubric)


def _actions(visit: Visit, whole: Part, rubric: Rubric | None, is_own: bool) -> None:
    name = name_of(whole.document)
    why_not = None if rubric else "First add a criterion, and finish any that is marked in the list."
    if st.button("Grade a submission", icon=":material/gavel:", disabled=rubric is None, help=why_not):
        prefer(whole.rubric_id)
        navigation.go_to(navigation.HOME)
    if st.button("Grade a class", icon=":material/school:", disabled=rubric is None, help=why_not):
        prefer(whole.rubric_id)
        navigation.go_to("Docket", docket="new")
    if st.button(
        "Copy" if is_own else "Edit a copy", icon=":material/content_copy:", type="secondary" if is_own else "primary"
    ):
        new_rubric.open_copy(visit, whole.document)
    st.download_button(
        "Download",
        lambda: _as_it_stands(whole),
        "-".join(re.findall(r"\w+", name.lower()) or ["rubric"])[:80] + ".json",
        "application/json",
        on_click="ignore",
        icon=":material/download:",
    )
    if is_own:
        st.space("stretch")
        st.button(
            "Undo",
            "repeatable_undo",
            icon=":material/undo:",
            on_click=whole.undo,
            disabled=not whole.memory.history,
            type="tertiary",
        )
        # Its key keeps it from staying open over the next rubric.
        with st.popover("Delete", icon=":material/delete:", type="tertiary", key=whole.key("delete")):
            st.caption("Verdicts and classes that used this rubric keep their own copy.")
            if st.button("Delete this rubric", type="primary"):
                Rubrics(visit.store.database).delete(whole.rubric_id)
                del st.session_state[_IN_VIEW]
                markup.announce(f"Deleted {name}.")
                navigation.go_to("Rubric")


def _as_it_stands(whole: Part) -> str:
    """A field may have been saved since the page was drawn, as by the very click on Download."""
    document = Rubrics(whole.store.database).all().get(whole.rubric_id, whole.document)
    rubric, _ = examined(document)
    return rubric_json(rubric) if rubric else json.dumps(document, indent=2)
