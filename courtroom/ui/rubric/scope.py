"""Choosing which stored work a rubric is tested on."""

import streamlit as st

from courtroom.authoring.stored_work import decided_hearings
from courtroom.records.rubric import Rubric
from courtroom.store import Store
from courtroom.store.summaries import Hearing
from courtroom.text import told_apart


def pick_class(store: Store, label: str, otherwise: str, key: str) -> str | None:
    """A class's id, or None for `otherwise`. With no classes there is nothing to choose."""
    return _pick(label, {"": otherwise} | _classes(store), "", key) or None


def pick_verdicts(store: Store, rubric: Rubric, key: str) -> tuple[str | None, list[Hearing]]:
    """A class's id and its verdicts, or None and the single hearings of one rubric.

    Only what this very rubric graded is ever chosen for the instructor.
    """
    singles: dict[str, list[Hearing]] = {f"rubric {rubric.identity}": []}
    names = {f"rubric {rubric.identity}": "Single hearings graded with this rubric"}
    for hearing in decided_hearings(store):
        if not hearing.student_key:
            singles.setdefault(f"rubric {hearing.rubric_id}", []).append(hearing)
            names.setdefault(f"rubric {hearing.rubric_id}", f"Single hearings graded with {hearing.rubric_name}")
    classes = _classes(store)
    own = (docket_id for docket_id in classes if store.dockets.rubric(docket_id).identity == rubric.identity)
    chosen = _pick("Whose scores?", names | classes, next(own, f"rubric {rubric.identity}"), key)
    return (chosen, decided_hearings(store, chosen)) if chosen in classes else (None, singles[chosen])


def _classes(store: Store) -> dict[str, str]:
    return {docket.id: f"Class: {docket.terms.name}" for docket in store.dockets.all()}


def _pick(label: str, options: dict[str, str], first: str, key: str) -> str:
    if len(options) == 1:
        return first
    names = told_apart(options)
    place = list(names).index(first)
    return st.selectbox(
        label, list(names), place, format_func=names.__getitem__, key=key, width=420, persist_state="session"
    )
