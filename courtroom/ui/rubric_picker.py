"""Choosing the rubric for a hearing."""

import streamlit as st

from courtroom.detectives.catalog import probes_for
from courtroom.export.escape import inline
from courtroom.justice.wording import counted
from courtroom.rubric import Rubric, parse_rubric, shipped_rubric
from courtroom.ui import markup

_UPLOAD = "A file of my own"


def pick_rubric(key: str, current: Rubric | None = None) -> Rubric | None:
    """`current` is offered first. None while there is no usable rubric: the picker says why."""
    known = {shipped_rubric().name: shipped_rubric()}
    if current and current != shipped_rubric():
        known = {f"{current.name} (as before)": current} | known
    choice = st.selectbox("Rubric", [*known, _UPLOAD], key=f"{key}_rubric", filter_mode=None)
    rubric = _uploaded(key) if choice == _UPLOAD else known[choice]
    if rubric:
        target = (rubric.rubric_metadata.model_extra or {}).get("grading_target", "")
        st.caption(inline(f"{counted(len(rubric.dimensions), 'criterion', 'criteria')}. {target}"))
    return rubric


def _uploaded(key: str) -> Rubric | None:
    if upload := st.file_uploader("Rubric file", type="json", key=f"{key}_rubric_file"):
        with markup.explained():
            rubric = parse_rubric(upload.getvalue(), upload.name)
            probes_for(rubric)
            return rubric
    return None
