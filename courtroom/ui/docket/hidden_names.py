"""Hide names: the switch, and a hearing with what would name its student taken out."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import PurePosixPath
from typing import Any

import streamlit as st
from pydantic import BaseModel

from courtroom.export.class_record import ClassRecord
from courtroom.store.classes import Entry, Student
from courtroom.ui.hearing.view import HearingView, load_view

_MASK = "[hidden]"
# Records refer to each other by these. The comment fills a form, which would save the mask.
_LEFT_WHOLE = frozenset(
    {
        "criterion_id",
        "evidence_id",
        "opinion_id",
        "cited_evidence",
        "cited_absences",
        "basis",
        "comment",
        "look_at",
        "target",
    }
)


def hide_names_switch() -> bool:
    """The address keeps it through a reload, and the session through a visit to another page."""
    if st.query_params.get("names") == "hidden":
        st.session_state["names_hidden"] = True
    st.session_state["hide_names"] = st.session_state.get("names_hidden", False)
    hidden = st.toggle("Hide names", key="hide_names", on_change=_switched)
    if hidden and "names" not in st.query_params:
        st.query_params["names"] = "hidden"
    return hidden


def _switched() -> None:
    st.session_state["names_hidden"] = st.session_state["hide_names"]
    st.query_params.pop("names", None)


@lru_cache(maxsize=8)
def without_names(view: HearingView, *entries: Entry) -> HearingView:
    """For showing only. Any sentence may repeat a file's name, so all of them are searched."""
    names = _names_of(view, entries)
    filing = _masked(view.filing, names).model_copy(update={"web_url": None})  # A link gives its owner away.
    return replace(
        view,
        hearing=view.hearing.model_copy(update={"filing": filing}),
        verdict=_masked(view.verdict, names),
        evidence=_masked(view.evidence, names),
        votes=_masked(view.votes, names),
    )


def name_hider(record: ClassRecord, student: Student) -> Callable[[str], str]:
    """For the text that is not in a view, such as a file's."""
    assert student.hearing
    entries = tuple(member.entry for member in record.teammates(student))
    return partial(_names_of(load_view(record.store, student.hearing.id), entries).sub, _MASK)


def _names_of(view: HearingView, entries: tuple[Entry, ...]) -> re.Pattern[str]:
    report = view.filing.report or ""
    known = {report, PurePosixPath(report).name, view.filing.repo}
    for entry in entries:
        known |= {entry.report, entry.email, entry.team if len(entry.team) > 2 else ""}
    patterns = [re.escape(text) for text in sorted(known, key=len, reverse=True) if text]
    # File names join a name's words with anything or nothing, and may put the family name first.
    for words in filter(None, (re.findall(r"[^\W_]+", entry.student) for entry in entries)):
        for order in (words, words[-1:] + words[:-1], words[1:] + words[:1]):
            patterns.append(r"[\W_]{0,2}".join(order))
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(patterns)})(?![^\W\d_])", re.IGNORECASE)


def _masked(value: Any, names: re.Pattern[str]) -> Any:
    if isinstance(value, str):
        return names.sub(_MASK, value)
    if isinstance(value, tuple):
        return tuple(_masked(item, names) for item in value)
    if isinstance(value, BaseModel):
        fields = type(value).model_fields.keys() - _LEFT_WHOLE
        return value.model_copy(update={field: _masked(getattr(value, field), names) for field in fields})
    return value
