"""The verdict's tab for what the instructor has said: comments, and the history with its undo."""

import streamlit as st

from courtroom.hearing import settle
from courtroom.justice import standing
from courtroom.records.verdict import Verdict
from courtroom.text import told_apart
from courtroom.ui.hearing.parts.comments import comment_field
from courtroom.ui.hearing.parts.settling import saved, show_refusal
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts import markup

_WHOLE_WORK = ""


def show(view: HearingView, verdict: Verdict) -> None:
    history, comments = st.columns([3, 2], gap="medium")
    with history:
        _history(view, verdict)
    with comments.container(key="card_comment"):
        _comment(view, verdict)


def _history(view: HearingView, verdict: Verdict) -> None:
    entries = [entry for entry in reversed(verdict.corrections) if entry.kind != "undo"]
    if not entries:
        how = "Set a score on the Judges page, or correct a fact on the Evidence page. Each change is listed here."
        markup.empty_state("edit_note", "You have changed nothing", how)
    in_force = standing(verdict.corrections)
    undoings = {entry.undoes: entry for entry in verdict.corrections if entry.kind == "undo"}
    for entry in entries:
        with st.container(key=f"card_entry_{entry.number}", horizontal=True, wrap=False):
            markup.show(
                "decision.html",
                verdict=verdict,
                entry=entry,
                stands=entry in in_force,
                undoing=undoings.get(entry.number),
            )
            if entry in in_force and st.button("Undo", key=f"undo_{entry.number}", icon=":material/undo:"):
                saved(view, settle.undo(view.store, view.id, entry.number))


def _comment(view: HearingView, verdict: Verdict) -> None:
    markup.heading("A word to the student", "It appears in the verdict, and changes no score.", level=2)
    subjects = told_apart({_WHOLE_WORK: "The whole work"} | view.names)
    target = st.selectbox("About", list(subjects), format_func=subjects.__getitem__, filter_mode=None)
    result = view.result(target)
    comment_field(view, target, result.comment if result else verdict.comment)
    show_refusal()
