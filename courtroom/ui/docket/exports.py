"""Grades out: the instructor's own gradebook filled in, and the class's files."""

from functools import partial

import streamlit as st

from courtroom.canvas.address import configured_site
from courtroom.canvas.ledger import linked_address
from courtroom.export.class_record import ClassRecord
from courtroom.export.names import file_stems
from courtroom.export.registry import EXPORTS, GRADEBOOKS, Export
from courtroom.text import counted
from courtroom.ui.docket import gradebook
from courtroom.ui.parts import markup
from courtroom.ui.parts.uploads import attached
from courtroom.ui.shell.visit import Visit


def show(visit: Visit, record: ClassRecord) -> None:
    _readiness(record)
    _canvas(visit, record)
    book_side, files_side = st.columns([5, 2])
    with book_side.container(key="card_gradebook"), markup.explained():
        markup.heading("Fill in your gradebook", "Import the result where the file came from.", 2)
        upload = st.file_uploader(
            f"The file that you downloaded from {' or '.join(GRADEBOOKS)}",
            type=["csv", "tsv", "txt", "xlsx"],
            help="From Grades, Export. Or in Moodle: the assignment, Download grading worksheet.",
        )
        if file := attached(upload):
            gradebook.show(record, file)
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


def _canvas(visit: Visit, record: ClassRecord) -> None:
    """Only for a class that came from Canvas or went there, or where a Canvas has been named."""
    known = linked_address(visit.store, record.docket.id)
    if not (known or configured_site()):
        return
    from courtroom.ui.docket import canvas_grades  # Its library is slow to load.

    with st.container(key="card_canvas"), markup.explained():
        markup.heading("Post to Canvas", "You see every change first.", 2)
        canvas_grades.show(visit, record, known)


def _as_it_stands(export: Export, record: ClassRecord) -> bytes:
    """Since this page was drawn, another tab or the command may have changed a grade."""
    return export.make(record.reloaded())


def _readiness(record: ClassRecord) -> None:
    flags = f"{counted(record.open_flags, 'flag is', 'flags are')} still unreviewed."
    ungraded = (
        f"{counted(len(record.ungraded), 'student has', 'students have')} no overall score, and will get no grade."
    )
    unscored = f"{counted(record.unscored, 'score waits', 'scores wait')} for you under Review."
    if record.open_flags or record.ungraded:
        waiting = [text for text, count in ((unscored, record.unscored), (flags, record.open_flags)) if count]
        markup.note("warn", ungraded * bool(record.ungraded), title=" ".join(waiting) or "No flag is open.")
    else:
        markup.note("good", "Every student has a score, and no flag is waiting for review.")
