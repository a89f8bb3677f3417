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
from streamlit.runtime.scriptrunner import RerunException

from courtroom.errors import CourtroomError
from courtroom.export import phrases
from courtroom.hearing import settle
from courtroom.justice.corrections import last_word
from courtroom.records.verdict import Correction, CriterionResult, Verdict
from courtroom.ui.hearing.parts.levels import level_buttons
from courtroom.ui.hearing.view import HearingView, awaits_review, load_view
from courtroom.ui.parts import markup
from courtroom.ui.serving import sign_in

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

    @property
    def is_by_hand(self) -> bool:
        """The court gave no score, so there is none to give a reason against."""
        return self.result.court_score is None


def settle_form(
    view: HearingView, criterion_id: str, place: str = "page", on_saved: Callable[[], object] = lambda: None
) -> None:
    """Set the score, accept it, or count the work as not handed in. `place` tells two forms on a page apart."""
    result = view.result(criterion_id)
    if result is None:
        return
    subject = f"{place}_{whose(view)}_{criterion_id}"
    form = _Form(view, result, place, on_saved, subject, st.session_state.get(f"saves_{subject}", 0))
    decision = _decision_in(view, criterion_id)
    if st.session_state.get(f"opened_{place}", [None])[0] != form.key:
        st.session_state[f"opened_{place}"] = (form.key, _number_of(decision))
    criterion = view.rubric.dimension(criterion_id)
    markup.show("settling.html", criterion=criterion, by_hand=form.is_by_hand, decision=decision, verdict=view.verdict)
    if form.is_by_hand or result.scale.is_own:
        chosen = result.number if form.is_by_hand else st.session_state.get(f"score_{form.key}", result.number)
        level_buttons(criterion, chosen, form.key, lambda number: _pick(form, number))
    with st.form(f"settle_{form.key}", border=False):
        _fields(form)
        with st.container(horizontal=True):
            has_fields = result.scale.is_own or not form.is_by_hand
            if has_fields:
                look: Literal["primary", "secondary"] = "secondary" if form.is_by_hand else "primary"
                st.form_submit_button("Set the score", type=look, on_click=_submit, args=(form, "set"))
            if label := _accept_label(result, place):
                st.form_submit_button(label, on_click=_submit, args=(form, "accept"))
            if result.final_score is None or not has_fields:
                worth = "Earns no points" if result.scale.is_own else "Counts as 1"
                st.form_submit_button("Not handed in", help=worth, on_click=_submit, args=(form, "not handed in"))
        show_refusal()


def name_field(view: HearingView, place: str) -> None:
    """Asked once, where nobody is signed in."""
    grader, key = view.store.grader, f"grader_{place}"

    def save() -> None:
        with refusals_kept():
            sign_in.require()
            grader.give_name(st.session_state[key])

    if not grader.name:
        st.text_input("Your name", key=key, placeholder="Asked once, and kept with your decisions", on_change=save)


def show_refusal() -> None:
    """Why the last entry was not saved, if it was not."""
    if refusal := st.session_state.pop(_REFUSAL, None):
        markup.note("bad", *refusal)


def saved(before: HearingView, verdict: Verdict) -> NoReturn:
    """Say what an entry did to the overall score, and draw the page again."""
    announce_saved(before, verdict)
    st.rerun()


def whose(view: HearingView) -> str:
    """What was typed about a student stays in its field when they are heard again."""
    return view.hearing.student_key or view.id


@contextmanager
def refusals_kept(*typed: str) -> Iterator[None]:
    """A refusal repeats what was typed, since its field may not be drawn again."""
    try:
        yield
    except CourtroomError as error:
        st.session_state[_REFUSAL] = (str(error), [f"You wrote: {text}" for text in typed if text.strip()])


def to_its_end(entry: Callable[[], None]) -> None:
    """Streamlit breaks a callback off when the browser sends more, as when one click leaves a field and presses a
    button. So `entry` is begun again, and must bear that. What the browser sent is answered afterwards."""
    try:
        entry()
    except RerunException:
        to_its_end(entry)
        raise


def counting(view: HearingView) -> str | None:
    """The hearing that now gives this student's grade in their class."""
    place = view.store.dockets.place_of(view.hearing)
    return place.counting if place else None


def _fields(form: _Form) -> None:
    result, key = form.result, f"score_{form.key}"
    if result.scale.is_own:
        # It has no bounds, since a browser would quietly send its last value in place of one beyond them.
        st.session_state.setdefault(key, result.number)
        label = f"Or any points, from 0 to {phrases.number(result.level_points[-1])}"
        st.number_input(label, value=None, step=1.0, format="%g", key=key)
    elif not form.is_by_hand:
        st.segmented_control("Your score", result.scale.numbers, default=result.final_score, required=True, key=key)
    if not form.is_by_hand:
        st.text_input("Reason", placeholder="Kept with the change, and shown in the verdict", key=f"reason_{form.key}")


def _accept_label(result: CriterionResult, place: str) -> str:
    """Empty if there is nothing to accept."""
    if result.number is None:
        return ""
    if place == "queue":
        return "" if result.reviewed else f"Accept {phrases.number(result.number)}, and next"
    return f"Keep {phrases.number(result.number)}" if awaits_review(result) else ""


def _pick(form: _Form, number: float) -> None:
    if form.is_by_hand:
        _submit(form, "set", number)
    else:
        st.session_state[f"score_{form.key}"] = number


def _submit(form: _Form, action: _Action, picked: float | None = None) -> None:
    verdict: Verdict | None = None

    def save_and_move_on() -> None:
        nonlocal verdict
        verdict = verdict or _save(form, action, picked)
        if verdict:
            st.session_state[f"saves_{form.subject}"] = form.saves + 1
            announce_saved(form.view, verdict)
            form.on_saved()

    to_its_end(save_and_move_on)


def _save(form: _Form, action: _Action, picked: float | None) -> Verdict | None:
    if st.session_state.get(f"saves_{form.subject}", 0) != form.saves:
        return None  # A second press on a form that is already saved.
    score = st.session_state.get(f"score_{form.key}", form.result.number) if picked is None else picked
    reason = st.session_state.get(f"reason_{form.key}", "")
    with refusals_kept(reason):
        sign_in.require()
        with form.view.store.database.transaction():
            if change := _change_since(form):
                st.session_state.pop(f"opened_{form.place}", None)
                entry = f"score of {phrases.number(score)}" if action == "set" and score is not None else "decision"
                raise CourtroomError(f"Your {entry} was not saved: {change} while you looked. Look at it again.")
            return _decide(form, action, score, reason)
    return None


def _change_since(form: _Form) -> str:
    """Empty if what the form showed still stands."""
    store, shown = form.view.store, form.result
    if form.place == "queue" and counting(form.view) != form.view.id:
        return "the student's hearing was replaced"
    view = load_view(store, form.view.id)
    now, decision = view.result(shown.criterion_id), _decision_in(view, shown.criterion_id)
    # Any click draws the page again, so a colleague's decision may have come up unnoticed just before this press.
    key, at_first = st.session_state.get(f"opened_{form.place}", (None, None))
    if key == form.key and decision and decision.number != at_first and decision.by not in ("", store.grader.name):
        return f"{decision.by} settled this"
    is_the_same = now and (now.number, now.basis) == (shown.number, shown.basis)
    if not is_the_same or _number_of(decision) != _number_of(_decision_in(form.view, shown.criterion_id)):
        return "this criterion's result changed"
    return ""


def _decision_in(view: HearingView, criterion_id: str) -> Correction | None:
    return last_word(view.verdict.corrections, criterion_id) if view.verdict else None


def _number_of(decision: Correction | None) -> int | None:
    return decision.number if decision else None


def _decide(form: _Form, action: _Action, score: float | None, reason: str) -> Verdict:
    store, hearing_id, result = form.view.store, form.view.id, form.result
    if action == "not handed in":
        return settle.count_as_not_handed_in(store, hearing_id, result.criterion_id)
    if score is None:
        raise CourtroomError("Choose a score first.")
    if action == "accept":
        if score != result.number:
            raise CourtroomError(f"You chose {score:g}. Press Set the score, or choose {result.number:g} again.")
        return settle.accept(store, hearing_id, result.criterion_id)
    reason = "Scored by the instructor." if form.is_by_hand else reason
    return settle.override_score(store, hearing_id, result.criterion_id, score, reason)


def announce_saved(before: HearingView, verdict: Verdict) -> None:
    if verdict.overall_score is None:
        markup.announce(f"Saved. {phrases.overall_phrase(verdict)}.")
    else:
        stays = before.verdict and phrases.overall_phrase(before.verdict) == phrases.overall_phrase(verdict)
        markup.announce(f"Saved. The overall score {'stays' if stays else 'is now'} {phrases.overall_phrase(verdict)}.")
