"""The instructor's word on one criterion."""

from typing import NoReturn

import streamlit as st

from courtroom.errors import CourtroomError
from courtroom.export.phrases import overall_phrase
from courtroom.hearing import settle
from courtroom.record import Audit, CriterionResult
from courtroom.ui import markup
from courtroom.ui.dossier import Dossier, awaits_review

_SCORES = (1, 2, 3, 4, 5)


def settle_form(dossier: Dossier, criterion_id: str, place: str = "page") -> None:
    """Set the score, accept it, or count the work as not handed in. `place` tells two forms on a page apart."""
    result = dossier.result(criterion_id)
    if result is None:
        return
    unscored = result.final_score is None
    store, hearing_id = dossier.store, dossier.id
    # A new key empties the form once its entry is saved, and shows the score as it now stands.
    key = f"{place}_{hearing_id}_{criterion_id}_{result.final_score}_{result.overridden}"
    with st.form(f"settle_{key}", border=False), markup.explained():
        score = st.segmented_control(
            "Your score", _SCORES, default=result.final_score, required=True, key=f"score_{key}"
        )
        reason = st.text_input(
            "Reason (optional)" if unscored else "Reason",
            placeholder="Kept with the change, and shown in the verdict",
            key=f"reason_{key}",
        )
        with st.container(horizontal=True):
            overriding = st.form_submit_button("Set the score", type="primary")
            accepting = (label := _accept_label(result, place)) and st.form_submit_button(label)
            missing = unscored and st.form_submit_button("Not handed in", help="Counts as 1")
        comment = comment_field(result.comment) if place == "queue" else result.comment
        commenting = place == "queue" and st.form_submit_button("Save the comment")
        if accepting and score != result.final_score:
            raise CourtroomError(f"You chose {score}. Press Set the score, or choose {result.final_score} again.")
        if not (overriding or accepting or missing or commenting):
            return
        with store.database.transaction():
            audit = dossier.audit
            if comment.strip() != result.comment:  # Whichever button is pressed, since the next student may come up.
                audit = settle.comment(store, hearing_id, comment, criterion_id)
            if overriding:
                audit = _override(dossier, result, score, reason)
            elif accepting:
                audit = settle.accept(store, hearing_id, criterion_id)
            elif missing:
                audit = settle.count_as_not_handed_in(store, hearing_id, criterion_id)
        assert audit
        saved(dossier, audit)


def _accept_label(result: CriterionResult, place: str) -> str:
    """Empty if there is nothing to accept."""
    if result.final_score is None:
        return ""
    if place == "queue":
        return "" if result.reviewed else f"Accept {result.final_score}, and next"
    return f"Keep {result.final_score}" if awaits_review(result) else ""


def comment_field(comment: str) -> str:
    return st.text_area("Comment", comment, placeholder="For the student to read", height="content")


def saved(before: Dossier, audit: Audit) -> NoReturn:
    """Say what an entry did to the overall score, and draw the page again."""
    was = before.audit.overall_score if before.audit else None
    if audit.overall_score is None:
        markup.announce(f"Saved. {overall_phrase(audit)}.")
    else:
        verb = "stays" if audit.overall_score == was else "is now"
        markup.announce(f"Saved. The overall score {verb} {overall_phrase(audit)}.")
    st.rerun()


def _override(dossier: Dossier, result: CriterionResult, score: int | None, reason: str) -> Audit:
    if score is None:
        raise CourtroomError("Choose a score first.")
    if result.final_score is None:
        reason = reason.strip() or "Scored by the instructor."
    return settle.override_score(dossier.store, dossier.id, result.criterion_id, score, reason)
