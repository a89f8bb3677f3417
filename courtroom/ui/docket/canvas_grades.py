"""Posting a class's grades to Canvas, after a preview of every change."""

from decimal import Decimal

import streamlit as st

from courtroom.canvas.address import Address
from courtroom.canvas.plan import Choices, Plan
from courtroom.canvas.posting import Poster
from courtroom.export.class_record import ClassRecord
from courtroom.text import counted
from courtroom.ui.docket.canvas_roster import sign_in_fields
from courtroom.ui.docket.tables import show_table
from courtroom.ui.parts import markup
from courtroom.ui.shell.visit import Visit

_ROWS_IN_VIEW = 10


def show(visit: Visit, record: ClassRecord, known: Address | None) -> None:
    key = f"canvas_{record.docket.id}"
    if not (signed_in := sign_in_fields(visit, key, known)):
        return
    canvas, address = signed_in
    poster, choices = Poster(canvas, record, address), _choices(key)
    if st.button("Show the changes", icon=":material/preview:"):
        st.session_state.pop(f"{key}_plan", None)
        with st.spinner("Reading what Canvas holds..."):
            st.session_state[f"{key}_plan"] = poster.preview(choices)
    plan: Plan | None = st.session_state.get(f"{key}_plan")
    if plan is None or (plan.choices, plan.ledger.address) != (choices, address):
        return
    place = st.empty()
    with place.container():
        _preview(plan)
        label = f"Post for {counted(len(plan.due), 'student')}"
        posting = bool(plan.due) and st.button(label, type="primary", icon=":material/send:")
    if posting:
        del st.session_state[f"{key}_plan"]  # Whatever comes of it, the next post needs a new preview.
        place.empty()
        with st.spinner("Canvas is taking in the grades..."):
            outcome = poster.post(plan)
        title = f"Posted for {counted(len(outcome.posted), 'student')}."
        markup.note("warn" if outcome.problems else "good", "", outcome.problems, title=title)


def _choices(key: str) -> Choices:
    ticks, pass_side = st.columns(2)
    feedback = ticks.checkbox("Add the feedback as a comment", True, key=f"{key}_feedback")
    replacing = ticks.checkbox("Also replace grades that someone else entered", key=f"{key}_replacing")
    label = "Pass mark, in % :gray[(only for Complete/Incomplete)]"
    percent = pass_side.number_input(label, 1.0, 100.0, None, 5.0, "%g", key=f"{key}_pass_mark")
    return Choices(feedback, None if percent is None else Decimal(str(percent)) / 100, replacing)


def _preview(plan: Plan) -> None:
    due = plan.due
    markup.heading(plan.assignment.name, "" if due else "There is nothing to post.", 2)
    table = {
        "Student": [one.student for one in due],
        "Was": [one.before.grade + " (someone else's)" * one.is_contested for one in due],
        "Grade": [one.grade for one in due],
        "Rubric": [plan.scores_in_words(one.rubric) for one in due],
        "New comment (double-click to read it)": [one.comment for one in due],
    }
    show_table(table, _ROWS_IN_VIEW)
    if plan.left_alone:
        markup.note("warn", "", plan.left_alone, title="Left as they are")
    if due:
        markup.note("info", "", plan.remarks, title="Before you post:")
