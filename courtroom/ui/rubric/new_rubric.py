"""The ways to begin a rubric."""

from typing import NoReturn

import streamlit as st

from courtroom.authoring.editing import blank, goals_in, name_of
from courtroom.authoring.importing import Imported, import_rubric
from courtroom.catalogue import parse_rubric, shipped_rubrics
from courtroom.export.escape import inline
from courtroom.records.rubric import RubricError, document_of
from courtroom.store.rubrics import Document, Rubrics
from courtroom.text import counted
from courtroom.ui.parts import markup
from courtroom.ui.rubric import drafting
from courtroom.ui.shell import navigation
from courtroom.ui.shell.visit import Visit

_EXAMPLE_TABLE = """Criterion,Missing (0),Partial (1),Good (2),Very good (3),Excellent (4)
Tests,No tests,A few tests,The main paths are tested,Failures are tested too,CI runs them all
README,No README,Says what it does,Says how to run it,,
"""


def show(visit: Visit) -> None:
    label, tab = navigation.open_tab(["Start afresh", "From a table or file", "Draft with a model"], "new_tab")
    with tab, markup.explained():
        if label == "Start afresh":
            _afresh(visit)
        elif label == "From a table or file":
            _from_file(visit)
        elif document := drafting.show():
            open_new(visit, document)


def open_new(visit: Visit, document: Document, identity: str = "") -> NoReturn:
    navigation.go_to("Rubric", rubric=Rubrics(visit.store.database).add(document, identity))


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


def _from_file(visit: Visit) -> None:
    upload = st.file_uploader(
        "Rubric file or table", type=["json", "csv", "tsv", "xlsx", "md", "txt"], max_upload_size=5
    )
    if upload is None:
        st.caption(inline("A table has a row for each criterion and a column for each level, with its points on top."))
        st.download_button(
            "An example table", _EXAMPLE_TABLE, "rubric.csv", "text/csv", on_click="ignore", icon=":material/download:"
        )
        return
    try:
        imported = _read(upload.name, upload.getvalue())
    except RubricError as error:
        markup.note("bad", "Mend these, and upload it again.", map(str, error.faults), f"{upload.name} cannot be used.")
        return
    document = document_of(imported.rubric)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        size = counted(len(document["dimensions"]), "criterion", "criteria")
        markup.heading(f"{size} found", "See that they were read as you meant. You can change anything next.", level=2)
        if st.button("Create the rubric", type="primary"):
            # A rubric's file may already have graded a class, from the command.
            open_new(visit, document, imported.rubric.identity if upload.name.lower().endswith(".json") else "")
    if imported.notes:
        markup.note("info", "Choices made for you:", imported.notes)
    markup.show("rubric/templates/overview.html", criteria=document["dimensions"], goals=goals_in(document))


def _read(name: str, data: bytes) -> Imported:
    return Imported(parse_rubric(data, name), []) if name.lower().endswith(".json") else import_rubric(name, data)
