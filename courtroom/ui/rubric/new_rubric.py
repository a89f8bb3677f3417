"""The ways to begin a rubric."""

from typing import NoReturn

import streamlit as st

from courtroom.authoring.editing import blank, goals_in, name_of
from courtroom.authoring.importing import Imported, import_rubric
from courtroom.catalogue import parse_rubric, shipped_rubrics
from courtroom.records.rubric import RubricError, document_of
from courtroom.store.rubrics import Document, Rubrics
from courtroom.text import counted
from courtroom.ui.parts import markup
from courtroom.ui.parts.rubric_picker import prefer
from courtroom.ui.rubric import drafting
from courtroom.ui.shell import navigation
from courtroom.ui.shell.visit import Visit

_FILE_TYPES = ["md", "markdown", "txt", "html", "htm", "csv", "tsv", "xlsx", "docx", "pdf", "json"]
_EXAMPLE = """Tests
  0 points: There are none
  3 points: The main paths are tested
README says how to run it (2 points)"""


def show(visit: Visit) -> None:
    label, tab = navigation.open_tab(["Import your rubric", "Start afresh", "Draft with a model"], "new_tab")
    with tab, markup.explained():
        if label == "Import your rubric":
            _import(visit)
        elif label == "Start afresh":
            _afresh(visit)
        elif document := drafting.show():
            open_new(visit, document)


def open_new(visit: Visit, document: Document, identity: str = "") -> NoReturn:
    rubric_id = Rubrics(visit.store.database).add(document, identity)
    prefer(rubric_id)
    navigation.go_to("Rubric", rubric=rubric_id)


def open_copy(visit: Visit, document: Document) -> NoReturn:
    metadata = document.get("rubric_metadata", {}) | {"rubric_name": f"{name_of(document)} (my copy)"}
    open_new(visit, document | {"rubric_metadata": metadata})


def _afresh(visit: Visit) -> None:
    with st.container(key="card_blank"), st.form("blank_rubric", border=False):
        markup.heading("An empty rubric", "Add criteria and checks in forms, and try each check as you go.", level=2)
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            name = st.text_input("Name of the assignment", placeholder="Such as Web service, week 6")
            if st.form_submit_button("Create the rubric", type="primary"):
                open_new(visit, blank(name.strip() or "My rubric"))
    markup.heading("Or adapt a shipped one", level=2)
    row = st.container(horizontal=True, wrap=False)
    for short_name, rubric in shipped_rubrics().items():
        with row.container(key=f"card_shipped_{short_name}", height="stretch", vertical_alignment="distribute"):
            size = counted(len(rubric.dimensions), "criterion", "criteria")
            markup.heading(rubric.name, f"{rubric.subject}. {size}.", level=2)
            with st.container(horizontal=True, vertical_alignment="center"):
                if st.button("Edit a copy", key=f"copy_{short_name}", icon=":material/content_copy:"):
                    open_copy(visit, document_of(rubric))
                if st.button("Read it", key=f"read_{short_name}", type="tertiary"):
                    navigation.go_to("Rubric", rubric=short_name)


def _import(visit: Visit) -> None:
    if not (published := _published()):
        return
    name, data = published
    try:
        imported = Imported(parse_rubric(data, name)) if name.lower().endswith(".json") else import_rubric(name, data)
    except RubricError as error:
        markup.note("bad", "Mend these, and try again.", map(str, error.faults), f"{name} cannot be used.")
        return
    document = document_of(imported.rubric)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        lead = f"{imported.rubric.name}. See that it was read as you meant. You can change anything next."
        markup.heading(imported.summary, lead, level=2)
        if st.button("Create the rubric", type="primary"):
            # The same file may already have graded a class, from the command.
            open_new(visit, document, imported.rubric.identity)
    if imported.doubts:
        markup.note("warn", "Guessed or not understood:", imported.doubts)
    if imported.notes:
        markup.note("info", "Choices made for you:", imported.notes)
    if imported.source:
        markup.show("rubric/templates/imported.html", criteria=document["dimensions"], source=imported.source)
    else:
        markup.show("rubric/templates/overview.html", criteria=document["dimensions"], goals=goals_in(document))


def _published() -> tuple[str, bytes] | None:
    """The name and the bytes of the file, or else of the pasted text."""
    left, right = st.columns([3, 2])
    upload = right.file_uploader("Or upload its file", type=_FILE_TYPES, max_upload_size=20)
    with left, st.form("pasted_rubric", border=False):
        text = st.text_area("Paste the assignment's page", height=140, placeholder=_EXAMPLE, disabled=bool(upload))
        st.form_submit_button("Read the rubric", disabled=bool(upload))
    if upload:
        return upload.name, upload.getvalue()
    return ("pasted text", text.encode()) if text.strip() else None
