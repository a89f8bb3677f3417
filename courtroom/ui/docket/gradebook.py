"""The instructor's own gradebook: which column to fill and how, a preview, and the download."""

from decimal import Decimal

import streamlit as st

from courtroom.export.class_record import ClassRecord
from courtroom.export.gradebook import Filling, fill
from courtroom.export.moodle_feedback import MoodleFeedback, feedback_zip_name, moodle_feedback, takes_feedback
from courtroom.export.phrases import card_number
from courtroom.export.registry import read_gradebook
from courtroom.export.verdicts import FILLED
from courtroom.justice.totals import is_in_points
from courtroom.records.request import Attachment
from courtroom.text import counted
from courtroom.ui.docket.tables import show_table
from courtroom.ui.parts import markup
from courtroom.ui.parts.saving import save_file

_ROWS_IN_VIEW = 10


def show(record: ClassRecord, file: Attachment) -> None:
    system, book = read_gradebook(file.name, file.data)
    column = st.selectbox(
        f"Assignment in {system}",
        book.columns,
        0 if len(book.columns) == 1 else None,
        lambda column: column.title,
        placeholder="Choose the column to fill",
    )
    if column is None:
        return
    maximum_side, pass_side, floor_side = st.columns(3)
    given = float(column.maximum) if column.maximum else None
    typed = maximum_side.number_input("Full marks", 0.01, value=given, step=1.0, format="%g", key=f"{column}")
    floor = 0
    if not is_in_points(record.rubric):  # A course's own scale says what its lowest level earns.
        floor = floor_side.number_input(
            "A 1 earns, in %", 0, 99, step=5, help="At 0, a 3 earns half. At 20, the grade is the score out of 5."
        )
    percent = pass_side.number_input(
        "Pass mark, in %",
        1.0,
        100.0,
        value=None,
        step=5.0,
        format="%g",
        key=f"pass mark {column}",
        help="For a pass/fail column. This much or more earns full marks, and less earns 0.",
    )
    pass_mark = None if percent is None else Decimal(str(percent)) / 100
    maximum = Decimal(str(typed)) if typed else column.own_full_marks(pass_mark)
    if maximum is None:
        markup.note("warn", "The file gives no maximum for this column. Enter its full marks.")
        return
    filling = fill(book, column, record.students, maximum, Decimal(floor) / 100, pass_mark)
    filled = sum(bool(line.grade) for line in filling.lines)
    has_feedback = takes_feedback(filling) and st.checkbox("With feedback, in the worksheet and as a zip of files")
    # Above the preview, which changes height when a field is left, and would move the button from under the click.
    label = f"Download with {counted(filled, 'grade')} filled in"
    with st.container(horizontal=True):
        is_pressed = st.button(label, "save_gradebook", type="primary", icon=":material/download:", disabled=not filled)
        wants_zip = has_feedback and st.button("Download the feedback files", disabled=not filled)
    feedback = moodle_feedback(filling, record) if has_feedback else MoodleFeedback()
    _preview(filling)
    if filling.advice:
        markup.note("info", filling.advice, feedback.remarks, title="Before you import it:")
    if is_pressed and filled:
        save_file(FILLED + file.name, filling.applied_to(file.name, file.data, feedback.cells))
    if wants_zip:
        save_file(feedback_zip_name(FILLED + file.name), feedback.zipped())


def _preview(filling: Filling) -> None:
    lines = [line for line in filling.lines if line.grade]
    table = {
        "Student": [line.student.name for line in lines],
        "In the gradebook": [line.person.name if line.person else "" for line in lines],
        "Matched by": [line.matched_by for line in lines],
        "Score": [card_number(line.student.scorecard) for line in lines],
        "Was": [line.before for line in lines],
        "Grade": [line.grade or "" for line in lines],
    }
    show_table(table, _ROWS_IN_VIEW)
    if replaced := sum(bool(line.before) and line.before != line.grade for line in lines):
        markup.note("warn", f"{counted(replaced, 'grade')} already in the file will be replaced.")
    unfilled: dict[str, list[str]] = {}
    for line in filling.lines:
        if not line.grade:
            unfilled.setdefault(line.why_not.rstrip("."), []).append(line.student.name)
    if filling.strangers:
        unfilled["In the gradebook, and matched to nobody"] = [person.name for person in filling.strangers]
    if unfilled:
        markup.note(
            "info", "", (f"{why}: {'; '.join(names)}" for why, names in unfilled.items()), title="Left as they are"
        )
