"""Choosing the rubric for a hearing: a shipped one, one written on the Rubric page, or a file."""

import streamlit as st

from courtroom.authoring.editing import examined, name_of
from courtroom.catalogue import parse_rubric, shipped_rubrics
from courtroom.detectives.facts import probes_for
from courtroom.export.escape import inline
from courtroom.justice.totals import full_marks, is_in_points
from courtroom.records.rubric import Rubric
from courtroom.records.scale import in_points
from courtroom.store.rubrics import Document, Rubrics
from courtroom.text import counted, told_apart
from courtroom.ui.parts import markup
from courtroom.ui.shell import navigation
from courtroom.ui.shell.visit import shared_store

_AS_BEFORE, _UPLOAD, _PREFERRED = "as before", "upload", "preferred_rubric"


def pick_rubric(key: str, current: Rubric | None = None) -> Rubric | None:
    """None while there is no usable rubric: it says why.

    `current` is offered first, or else the last one chosen, or else the newest of the instructor's own.
    """
    saved = Rubrics(shared_store().database).all()
    names = rubric_names(saved) | {_UPLOAD: "A file of my own"}
    preferred = st.session_state.get(_PREFERRED)
    first = preferred if preferred in names else next(iter(saved or names))
    if current:
        first = next((name for name, rubric in shipped_rubrics().items() if rubric == current), _AS_BEFORE)
        names = {_AS_BEFORE: f"{current.name} (as before)"} | names if first == _AS_BEFORE else names
    widget = f"{key}_rubric"
    if widget not in st.session_state:
        st.session_state[widget] = first
    elif st.session_state[widget] not in names:
        st.session_state[widget] = None  # No other takes its place: the click that caused this run may start a hearing.
    choice: str | None = st.selectbox(
        "Rubric",
        list(names),
        format_func=names.__getitem__,
        key=widget,
        filter_mode=None,
        on_change=lambda: prefer(st.session_state[widget]),
    )
    if choice is None:
        markup.note("warn", "The rubric that you chose has been deleted or renamed. Choose one.")
        return None
    if choice in saved:
        rubric = _finished(choice, saved[choice])
    else:
        rubric = _uploaded(key) if choice == _UPLOAD else shipped_rubrics().get(choice, current)
    if rubric:
        st.caption(inline(_described(rubric)))
    return rubric


def _described(rubric: Rubric) -> str:
    size = counted(len(rubric.dimensions), "criterion", "criteria")
    points = f", {in_points(float(full_marks(rubric)))}" if is_in_points(rubric) else ""
    unchecked = sum(not criterion.checks and not criterion.manual for criterion in rubric.dimensions)
    by_hand = f"With the rule bench, you score the {unchecked} with no checks." if unchecked else ""
    return " ".join(filter(None, (f"{size}{points}.", by_hand, rubric.subject)))


def rubric_names(saved: dict[str, Document]) -> dict[str, str]:
    """By a shipped rubric's short name, or a saved one's id."""
    shipped = {short_name: rubric.name for short_name, rubric in shipped_rubrics().items()}
    return told_apart(shipped | {rubric_id: name_of(document) for rubric_id, document in reversed(saved.items())})


def prefer(rubric_id: str) -> None:
    st.session_state[_PREFERRED] = rubric_id


def _finished(rubric_id: str, document: Document) -> Rubric | None:
    rubric, _ = examined(document)
    if rubric is None:
        markup.note("warn", "This rubric is not finished.")
        navigation.page_link("Rubric", "Finish it", rubric=rubric_id)
    return rubric


def _uploaded(key: str) -> Rubric | None:
    if upload := st.file_uploader("Rubric file", type="json", key=f"{key}_rubric_file"):
        with markup.explained():
            rubric = parse_rubric(upload.getvalue(), upload.name)
            probes_for(rubric, upload.name)
            return rubric
    return None
