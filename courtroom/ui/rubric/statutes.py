"""A criterion's statutes: when these facts hold, at most this score."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from courtroom.authoring.editing import goals_in, scale_of
from courtroom.records.arithmetic import HIGHEST, LOWEST
from courtroom.records.rubric import Fault
from courtroom.records.scale import Scale
from courtroom.store.rubrics import Document
from courtroom.ui.parts import markup
from courtroom.ui.rubric.checks import show_faults
from courtroom.ui.rubric.parts import Part
from courtroom.ui.rubric.rows import Row, Rows
from courtroom.ui.rubric.words import fact_labels


def show(criterion: Part, faults: Sequence[Fault]) -> None:
    statutes, goals = criterion.data.get("statutes", []), goals_in(criterion.document)
    faults_of = [[fault for fault in faults if fault.part == f"statute {at + 1}"] for at in range(len(statutes))]
    rows = Rows(criterion, "limit")

    def add(_: Document, part: Document) -> None:
        part.setdefault("statutes", []).append({"when": {}, "at_most": 2})
        rows.open(str(len(part["statutes"]) - 1))

    markup.heading("Limits", "Some failings outweigh everything else. A limit holds the score down.", level=2)
    rows.show(
        [Row(str(at), statute, bool(faults_of[at])) for at, statute in enumerate(statutes)],
        goals,
        form=lambda at: _form(criterion, criterion.child("statutes", int(at)), goals, faults_of[int(at)]),
        remove=lambda at: criterion.child("statutes", int(at)).remove(),
    )
    st.button("Add a limit", icon=":material/add:", on_click=criterion.change, args=(add,))


def _form(criterion: Part, statute: Part, goals: dict[str, str], faults: Sequence[Fault]) -> None:
    when = statute.data["when"]
    labels = fact_labels([*(check["id"] for check in criterion.data.get("checks", ())), *when, *goals], goals)
    for column, holds in zip(st.columns(2), (True, False), strict=True):
        chosen = [fact for fact in when if when[fact] is holds]
        column.multiselect(
            "When all of these are true" if holds else "and all of these are false",
            placeholder="Search the facts",
            select_all=False,
            **statute.bind_with(f"when_{holds}", chosen, partial(_set, holds), labels),
        )
    with st.container(horizontal=True, wrap=False):
        limits = _limits(scale_of(criterion.data), statute.data["at_most"])
        st.selectbox("Score at most", width=130, filter_mode=None, **statute.bind("at_most", None, labels=limits))
        st.text_input("Reason", placeholder="Shown in the verdict", live=True, **statute.bind("reason"))
    if when.keys() - goals.keys():
        markup.note("warn", "One of its facts came from a check that was removed. Take it out, or remove this limit.")
    elif when:
        show_faults(faults)
    else:
        markup.note("warn", "Choose at least one fact, or remove this limit.")


def _limits(scale: Scale, chosen: int) -> dict[int, str]:
    """One limit for each level that a limit can allow."""
    by_level = {scale.at_most(limit): limit for limit in (*range(LOWEST, HIGHEST + 1), chosen)}
    return {limit: scale.said(scale.place(level)) for level, limit in by_level.items()}


def _set(holds: bool, statute: Document, facts: list[str]) -> None:
    others = {fact: value for fact, value in statute["when"].items() if value is not holds and fact not in facts}
    statute["when"] = others | dict.fromkeys(facts, holds)
