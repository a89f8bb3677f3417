"""Choosing which stored work a rubric is tested on."""

import streamlit as st

from courtroom.store import Store
from courtroom.ui.rubric.words import told_apart


def pick_class(store: Store, label: str, otherwise: str, key: str) -> str | None:
    """A class's id, or None for `otherwise`. With no classes there is nothing to choose."""
    names = told_apart({"": otherwise} | {docket.id: f"Class: {docket.terms.name}" for docket in store.dockets.all()})
    if len(names) == 1:
        return None
    chosen = st.selectbox(
        label, list(names), format_func=names.__getitem__, key=key, width=360, persist_state="session"
    )
    return chosen or None
