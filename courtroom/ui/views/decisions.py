"""The verdict's tab for what the instructor has said: comments, and the history with its undo."""

import streamlit as st

from courtroom.hearing import settle
from courtroom.justice import standing
from courtroom.record import Audit
from courtroom.text import told_apart
from courtroom.ui import markup
from courtroom.ui.dossier import Dossier
from courtroom.ui.settling import comment_field, saved, show_refusal

_WHOLE_WORK = ""


def show(dossier: Dossier, audit: Audit) -> None:
    history, comments = st.columns([3, 2], gap="medium")
    with history:
        _history(dossier, audit)
    with comments.container(key="card_comment"):
        _comment(dossier, audit)


def _history(dossier: Dossier, audit: Audit) -> None:
    entries = [entry for entry in reversed(audit.corrections) if entry.kind != "undo"]
    if not entries:
        how = "Set a score on the Judges page, or correct a fact on the Evidence page. Each change is listed here."
        markup.empty_state("edit_note", "You have changed nothing", how)
    in_force = standing(audit.corrections)
    undoings = {entry.undoes: entry for entry in audit.corrections if entry.kind == "undo"}
    for entry in entries:
        with st.container(key=f"card_entry_{entry.number}", horizontal=True, wrap=False):
            markup.show(
                "decision.html",
                audit=audit,
                entry=entry,
                stands=entry in in_force,
                undoing=undoings.get(entry.number),
            )
            if entry in in_force and st.button("Undo", key=f"undo_{entry.number}", icon=":material/undo:"):
                saved(dossier, settle.undo(dossier.store, dossier.id, entry.number))


def _comment(dossier: Dossier, audit: Audit) -> None:
    markup.heading("A word to the student", "It appears in the verdict, and changes no score.", level=2)
    subjects = told_apart({_WHOLE_WORK: "The whole work"} | dossier.names)
    target = st.selectbox("About", list(subjects), format_func=subjects.__getitem__, filter_mode=None)
    result = dossier.result(target)
    comment_field(dossier, target, result.comment if result else audit.comment)
    show_refusal()
