"""Choosing which stored work a rubric is tested on."""

import streamlit as st

from courtroom.authoring.stored_work import decided_hearings, was_graded_by
from courtroom.rubric import Rubric
from courtroom.store import Store
from courtroom.text import told_apart


def pick_class(store: Store, label: str, otherwise: str, key: str, rubric: Rubric | None = None) -> str | None:
    """A class's id, or None for `otherwise`. With no classes there is nothing to choose.

    The newest class that was graded by `rubric` is chosen at first.
    """
    names = told_apart({"": otherwise} | {docket.id: f"Class: {docket.terms.name}" for docket in store.dockets.all()})
    if len(names) == 1:
        return None
    graded = (
        one for one in names if one and rubric and any(was_graded_by(h, rubric) for h in decided_hearings(store, one))
    )
    first = list(names).index(next(graded, ""))
    chosen = st.selectbox(
        label, list(names), first, format_func=names.__getitem__, key=key, width=360, persist_state="session"
    )
    return chosen or None
