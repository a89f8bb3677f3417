"""A criterion's own scale: what each level is worth, what it is called, and which checks it needs."""

import streamlit as st

from courtroom.authoring.editing import add_level, goals_in, remove_scale
from courtroom.records.rubric.format import LARGEST_NUMBER, MOST_LEVELS
from courtroom.store.rubrics import Document
from courtroom.text import told_apart
from courtroom.ui.parts import markup
from courtroom.ui.rubric.parts import Labels, Part
from courtroom.ui.rubric.rows import Row, Rows


def show(criterion: Part) -> None:
    levels, rows = criterion.data["scale"], Rows(criterion, "level")
    goals = goals_in(criterion.document)
    checks = {
        one["id"]: goals.get(one["id"]) or one.get("goal") or one["id"] for one in criterion.data.get("checks", ())
    }

    def add(_: Document, part: Document) -> None:
        add_level(part)
        rows.open(str(len(part["scale"]) - 1))

    def is_unfinished(level: Document) -> bool:
        is_twin = sum(other["points"] == level["points"] for other in levels) > 1
        return is_twin or not checks.keys() >= set(level.get("needs", ()))

    lead = "Work earns the highest level whose checks are all met. A level that needs none is a matter of judgement."
    markup.heading("Levels", lead, level=2)
    rows.show(
        [Row(str(at), level, is_unfinished(level)) for at, level in reversed(list(enumerate(levels)))],
        checks,
        form=lambda at: _form(criterion.child("scale", int(at)), checks),
        remove=lambda at: criterion.child("scale", int(at)).remove(),
    )
    with st.container(horizontal=True):
        is_full = len(levels) >= MOST_LEVELS
        st.button("Add a level", icon=":material/add:", disabled=is_full, on_click=criterion.change, args=(add,))
        st.button(
            "Remove all the levels",
            type="tertiary",
            help="It is then scored from 1 to 5.",
            on_click=criterion.change,
            args=(lambda _, part: remove_scale(part),),
        )


def _form(level: Part, checks: dict[str, str]) -> None:
    points, least, label = st.columns([1, 1, 2])
    points.number_input(
        "Worth, in points", 0.0, float(LARGEST_NUMBER), step=1.0, format="%g", **level.bind("points", None, float)
    )
    least.number_input(
        "Or a range, from",
        0.0,
        float(LARGEST_NUMBER),
        value=None,
        step=1.0,
        format="%g",
        placeholder="No range",
        **level.bind("min_points", None, lambda value: None if value is None else float(value)),
    )
    label.text_input("Label", placeholder="Such as Good", live=True, **level.bind("label"))
    st.text_area("What work at this level is like", height="content", **level.bind("text"))
    st.multiselect(
        "It needs all of these checks",
        placeholder="None: it is a matter of judgement" if checks else "Add a check below first",
        select_all=False,
        **level.bind("needs", [], list, labels=_labels(level.data, checks)),
    )


def _labels(level: Document, checks: dict[str, str]) -> Labels:
    removed = {need: "A check that was removed" for need in level.get("needs", ()) if need not in checks}
    return told_apart(checks | removed)
