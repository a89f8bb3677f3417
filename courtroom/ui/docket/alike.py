"""In Review: one decision for all who have the same evidence, and how even the class's scores are."""

from collections.abc import Callable, Mapping

import streamlit as st

from courtroom.docket.alike import Decisions, Precedent
from courtroom.docket.review import changes_among
from courtroom.export import phrases
from courtroom.export.escape import inline
from courtroom.records.verdict import Correction
from courtroom.store.classes import Student
from courtroom.text import counted, listed
from courtroom.ui.hearing.parts.grounds import most_telling_first
from courtroom.ui.hearing.parts.settling import refusals_kept
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts import markup
from courtroom.ui.serving import sign_in

_OPEN_AT_ONCE = 8  # Each student's evidence is loaded, so a larger group waits to be asked for.
_NAMED = 12
_ViewOf = Callable[[Student], HearingView]
_DECLINED = "declined_precedents"


def show_offer(
    decisions: Decisions, names: Mapping[str, str], view_of: _ViewOf, on_settled: Callable[[], object]
) -> None:
    grader = decisions.record.store.grader.name
    repeats, precedent = decisions.latest_repeats(grader), decisions.latest_precedent(grader)
    if repeats:
        _show_undo(decisions, repeats, names)
    if precedent and precedent.decision.number not in st.session_state.get(_DECLINED, ()):
        with st.container(key="card_alike"):
            _show_precedent(decisions, precedent, names, view_of, on_settled)


def show_evenness(decisions: Decisions, names: Mapping[str, str]) -> None:
    groups = []
    for group in decisions.uneven_groups():
        by_score: dict[float, list[str]] = {}
        for student, grade in group:
            by_score.setdefault(grade.number or 0, []).append(names[student.id])
        groups.append({score: listed(sorted(who)) for score, who in sorted(by_score.items())})
    flagged, unflagged = (changes_among(decisions.record.grades, flag) for flag in (True, False))
    if groups or flagged.reviewed or unflagged.reviewed:
        markup.show("docket/templates/evenness.html", groups=groups, flagged=flagged, unflagged=unflagged)


def _show_precedent(
    decisions: Decisions,
    precedent: Precedent,
    names: Mapping[str, str],
    view_of: _ViewOf,
    on_settled: Callable[[], object],
) -> None:
    key, alike = f"alike_{precedent.decision.number}", sorted(precedent.alike, key=lambda student: names[student.id])
    score = phrases.number(decisions.grades[precedent.student.id].number or 0)

    def decline() -> None:
        st.session_state.setdefault(_DECLINED, set()).add(precedent.decision.number)

    def repeat() -> None:
        chosen = {student.id for student in alike} - set(st.session_state[f"{key}_but"])
        with refusals_kept():
            sign_in.require()
            settled = decisions.repeat(precedent, chosen, st.session_state[f"{key}_reason"])
            passed_over = [names[one] for one in sorted(chosen - {student.id for student in settled})]
            changed = f" Left alone, since they changed meanwhile: {listed(passed_over, _NAMED)}." * bool(passed_over)
            markup.announce(f"Saved for {counted(len(settled), 'student')}.{changed}")
            decline()
            on_settled()

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        others = counted(len(alike), "other has", "others have")
        title = f"You gave {score} to {names[precedent.student.id]}. {others} the same evidence"
        markup.heading(title, listed((names[student.id] for student in alike), _NAMED), level=2)
        is_open = len(alike) <= _OPEN_AT_ONCE or st.toggle("Show them", key=f"{key}_open")
        st.button("No, one by one", f"{key}_no", on_click=decline)
    if not is_open:
        return
    rows = [
        (names[one.id], decisions.grades[one.id].number, most_telling_first(view_of(one), decisions.criterion_id))
        for one in alike
    ]
    markup.show("docket/templates/alike.html", rows=rows)
    with st.form(key, border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.multiselect("Leave out", [one.id for one in alike], format_func=names.__getitem__, key=f"{key}_but")
        # It may name the first student, and each of these may read it.
        st.text_input("Why, for each of them", "The same evidence as in a case that I reviewed.", key=f"{key}_reason")
        st.form_submit_button(f"Give them {score} too", type="primary", on_click=repeat)


def _show_undo(decisions: Decisions, repeats: list[tuple[Student, Correction]], names: Mapping[str, str]) -> None:
    def undo() -> None:
        with refusals_kept():
            sign_in.require()
            markup.announce(f"Undone for {counted(decisions.undo(repeats), 'student')}.", "undo")

    score = phrases.number(decisions.grades[repeats[0][0].id].number or 0)
    who = listed(sorted(names[student.id] for student, _ in repeats), _NAMED)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(inline(f"You gave {score} to {who}, as a group."), width="stretch")
        st.button("Undo for the group", f"undo_like_{repeats[0][1].like}", icon=":material/undo:", on_click=undo)
