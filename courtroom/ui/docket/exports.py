"""Grades out: the instructor's own gradebook filled in, and the class's files."""

from decimal import Decimal
from functools import partial

import streamlit as st

from courtroom.export.class_record import ClassRecord
from courtroom.export.escape import inline
from courtroom.export.gradebook import Filling, fill
from courtroom.export.names import file_stems
from courtroom.export.registry import EXPORTS, GRADEBOOKS, Export, read_gradebook
from courtroom.export.verdicts import FILLED
from courtroom.request import Attachment
from courtroom.text import counted
from courtroom.ui import markup
from courtroom.ui.docket.tables import show_table
from courtroom.ui.uploads import attached
from courtroom.ui.visit import Visit

_ROWS_IN_VIEW = 10


def show(visit: Visit, record: ClassRecord) -> None:
    _readiness(record)
    book_side, files_side = st.columns([5, 2])
    with book_side.container(key="card_gradebook"), markup.explained():
        markup.heading("Fill in your gradebook", "Only the grades change. Import the result where it came from.", 2)
        upload = st.file_uploader(
            f"The file that you downloaded from {' or '.join(GRADEBOOKS)}",
            type=["csv", "tsv", "txt", "xlsx"],
            help="In Canvas: Grades, Export. In Moodle: the assignment, Download grading worksheet.",
        )
        if file := attached(upload):
            _gradebook(record, file)
    with files_side.container(key="card_files"):
        markup.heading("Files", level=2)
        (stem,) = file_stems([record.docket.terms.name])
        for name, export in EXPORTS.items():
            with st.container(gap="xxsmall"):
                make = partial(_as_it_stands, export, record)
                st.download_button(
                    export.title, make, f"{stem} {name}", on_click="ignore", icon=":material/download:", width="stretch"
                )
                st.caption(export.description)


def _as_it_stands(export: Export, record: ClassRecord) -> bytes:
    """Since this page was drawn, another tab or the command may have changed a grade."""
    return export.make(record.reloaded())


def _readiness(record: ClassRecord) -> None:
    flags = f"{counted(record.open_flags, 'flag is', 'flags are')} still unreviewed."
    ungraded = (
        f"{counted(len(record.ungraded), 'student has', 'students have')} no overall score, and will get no grade."
    )
    if record.open_flags or record.ungraded:
        markup.note("warn", ungraded * bool(record.ungraded), title=flags if record.open_flags else "No flag is open.")
    else:
        markup.note("good", "Every student has a score, and no flag is waiting for review.")


def _gradebook(record: ClassRecord, file: Attachment) -> None:
    system, book = read_gradebook(file.name, file.data)
    column_side, maximum_side, floor_side = st.columns([2, 1, 1])
    column = column_side.selectbox(
        f"Assignment in {system}",
        book.columns,
        0 if len(book.columns) == 1 else None,
        lambda column: column.title,
        placeholder="Choose the column to fill",
    )
    if column is None:
        return
    given = float(column.maximum) if column.maximum else None
    maximum = maximum_side.number_input("Full marks", 0.01, value=given, step=1.0, format="%g", key=f"{column}")
    floor = floor_side.number_input(
        "A 1 earns, in %", 0, 99, step=5, help="At 0, a 3 earns half. At 20, the grade is the score out of 5."
    )
    if maximum is None:
        markup.note("warn", "The file gives no maximum for this column. Enter its full marks.")
        return
    fill_from = partial(fill, book, column, maximum=Decimal(str(maximum)), floor=Decimal(floor) / 100)
    filling = fill_from(record.seats)
    _preview(filling)
    filled = sum(bool(line.grade) for line in filling.lines)
    st.download_button(
        inline(f"Download with {counted(filled, 'grade')} filled in"),
        lambda: fill_from(record.reloaded().seats).applied_to(file.name, file.data),
        FILLED + file.name,
        on_click="ignore",
        type="primary",
        icon=":material/download:",
        disabled=not filled,
    )


def _preview(filling: Filling) -> None:
    lines = [line for line in filling.lines if line.grade]
    table = {
        "Student": [line.seat.entry.student for line in lines],
        "In the gradebook": [line.person.name if line.person else "" for line in lines],
        "Matched by": [line.matched_by for line in lines],
        "Score": [f"{line.seat.scorecard.overall_score}" if line.seat.scorecard else "" for line in lines],
        "Was": [line.before for line in lines],
        "Grade": [line.grade or "" for line in lines],
    }
    show_table(table, _ROWS_IN_VIEW)
    if replaced := sum(bool(line.before) and line.before != line.grade for line in lines):
        markup.note("warn", f"{counted(replaced, 'grade')} already in the file will be replaced.")
    unfilled: dict[str, list[str]] = {}
    for line in filling.lines:
        if not line.grade:
            unfilled.setdefault(line.why_not.rstrip("."), []).append(line.seat.entry.student)
    if filling.strangers:
        unfilled["In the gradebook, and matched to nobody"] = [person.name for person in filling.strangers]
    if unfilled:
        markup.note(
            "info", "", (f"{why}: {'; '.join(names)}" for why, names in unfilled.items()), title="Left as they are"
        )
