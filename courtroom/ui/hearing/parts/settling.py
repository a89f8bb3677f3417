"""The instructor's word on one criterion.

Entries are saved in callbacks. A callback is given the verdict that was on the screen, and runs even if the page
then draws something else, so an entry is neither lost nor applied to what was not seen. It runs before
its page has asked who is signed in, so it must ask that itself.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, NoReturn

import streamlit as st

from courtroom.errors import CourtroomError
from courtroom.export.phrases import overall_phrase
from courtroom.hearing import settle
from courtroom.records.verdict import CriterionResult, Verdict
from courtroom.ui.hearing.view import HearingView, awaits_review, load_view
from courtroom.ui.parts import markup
from courtroom.ui.serving import sign_in

_SCORES = (1, 2, 3, 4, 5)
_REFUSAL = "refused_entry"
_Action = Literal["set", "accept", "not handed in"]


@dataclass(frozen=True)
class _Form:
    """A form as it was drawn."""

    view: HearingView
    result: CriterionResult
    place: str
    on_saved: Callable[[], object]
    subject: str
    saves: int

    @property
    def key(self) -> str:
        """A new key empties the form once its entry is saved."""
        return f"{self.subject}_{self.saves}"


def settle_form(
    view: HearingView, criterion_id: str, place: str = "page", on_saved: Callable[[], object] = lambda: None
) -> None:
    """Set the score, accept it, or count the work as not handed in. `place` tells two forms on a page apart."""
    result = view.result(criterion_id)
    if result is None:
        return
    subject = f"{place}_{_whose(view)}_{criterion_id}"
    form = _Form(view, result, place, on_saved, subject, st.session_state.get(f"saves_{subject}", 0))
    unscored = result.final_score is None
    with st.form(f"settle_{form.key}", border=False):
        st.segmented_control("Your score", _SCORES, default=result.final_score, required=True, key=f"score_{form.key}")
        st.text_input(
            "Reason (optional)" if unscored else "Reason",
            placeholder="Kept with the change, and shown in the verdict",
            key=f"reason_{form.key}",
        )
        with st.container(horizontal=True):
            st.form_submit_button("Set the score", type="primary", on_click=_submit, args=(form, "set"))
            if label := _accept_label(result, place):
                st.form_submit_button(label, on_click=_submit, args=(form, "accept"))
            if unscored:
                st.form_submit_button(
                    "Not handed in", help="Counts as 1", on_click=_submit, args=(form, "not handed in")
                )
        show_refusal()


def comment_field(view: HearingView, criterion_id: str, comment: str, place: str = "page") -> None:
    """It is saved as soon as it is left, so that no way of moving on can lose it."""
    key = f"comment_{_whose(view)}_{criterion_id}"
    if st.session_state.get(key, "").strip() != comment:
        st.session_state[key] = comment
    st.text_area(
        "Comment",
        key=key,
        placeholder="For the student to read",
        height="content",
        on_change=_save_comment,
        args=(view, criterion_id, key, place),
    )
    st.button("Save the comment")  # Pressing it leaves the field.


def show_refusal() -> None:
    """Why the last entry was not saved, if it was not."""
    if refusal := st.session_state.pop(_REFUSAL, None):
        markup.note("bad", *refusal)


def saved(before: HearingView, verdict: Verdict) -> NoReturn:
    """Say what an entry did to the overall score, and draw the page again."""
    _announce(before, verdict)
    st.rerun()


def _whose(view: HearingView) -> str:
    """What was typed about a student stays in its field when they are heard again."""
    return view.hearing.student_key or view.id


def _accept_label(result: CriterionResult, place: str) -> str:
    """Empty if there is nothing to accept."""
    if result.final_score is None:
        return ""
    if place == "queue":
        return "" if result.reviewed else f"Accept {result.final_score}, and next"
    return f"Keep {result.final_score}" if awaits_review(result) else ""


@contextmanager
def _refusals_kept(*typed: str) -> Iterator[None]:
    """A refusal repeats what was typed, since its field may not be drawn again."""
    try:
        yield
    except CourtroomError as error:
        st.session_state[_REFUSAL] = (str(error), [f"You wrote: {text}" for text in typed if text.strip()])


def _save_comment(view: HearingView, criterion_id: str, key: str, place: str) -> None:
    text = st.session_state[key]
    with _refusals_kept(text):
        sign_in.require()
        # Unlike a score, a word to a student holds whichever hearing gives their grade by now.
        hearing_id = (place == "queue" and _counting(view)) or view.id
        _announce(view, settle.comment(view.store, hearing_id, text, criterion_id))


def _counting(view: HearingView) -> str | None:
    """The hearing that now gives this student's grade in their class."""
    place = view.store.dockets.place_of(view.hearing)
    return place.counting if place else None


def _submit(form: _Form, action: _Action) -> None:
    if st.session_state.get(f"saves_{form.subject}", 0) != form.saves:
        return  # A second press on a form that is already saved.
    score, reason = st.session_state[f"score_{form.key}"], st.session_state[f"reason_{form.key}"]
    with _refusals_kept(reason):
        sign_in.require()
        with form.view.store.database.transaction():
            if change := _change_since(form):
                entry = f"Your score of {score}" if action == "set" and score else "Your decision"
                raise CourtroomError(f"{entry} was not saved: {change} after this page was drawn. Look at it again.")
            verdict = _decide(form, action, score, reason)
        st.session_state[f"saves_{form.subject}"] = form.saves + 1
        _announce(form.view, verdict)
        form.on_saved()


def _change_since(form: _Form) -> str:
    """Empty if what the form showed still stands."""
    store, shown = form.view.store, form.result
    if form.place == "queue" and _counting(form.view) != form.view.id:
        return "the student's hearing was replaced"
    now = load_view(store, form.view.id).result(shown.criterion_id)
    if now is None or (now.final_score, now.basis) != (shown.final_score, shown.basis):
        return "this criterion's result changed"
    return ""


def _decide(form: _Form, action: _Action, score: int | None, reason: str) -> Verdict:
    store, hearing_id, result = form.view.store, form.view.id, form.result
    if action == "not handed in":
        return settle.count_as_not_handed_in(store, hearing_id, result.criterion_id)
    if action == "accept":
        if score != result.final_score:
            raise CourtroomError(f"You chose {score}. Press Set the score, or choose {result.final_score} again.")
        return settle.accept(store, hearing_id, result.criterion_id)
    if score is None:
        raise CourtroomError("Choose a score first.")
    if result.final_score is None:
        reason = reason.strip() or "Scored by the instructor."
    return settle.override_score(store, hearing_id, result.criterion_id, score, reason)


def _announce(before: HearingView, verdict: Verdict) -> None:
    was = before.verdict.overall_score if before.verdict else None
    if verdict.overall_score is None:
        markup.announce(f"Saved. {overall_phrase(verdict)}.")
    else:
        verb = "stays" if verdict.overall_score == was else "is now"
        markup.announce(f"Saved. The overall score {verb} {overall_phrase(verdict)}.")
