"""Words for the student: a criterion's comment, those pinned to lines, and those that were used before."""

from collections.abc import Callable

import streamlit as st

from courtroom.export.escape import inline
from courtroom.hearing import settle
from courtroom.hearing.comments import added_to, merged, used_before
from courtroom.justice import standing
from courtroom.justice.corrections import pins_on
from courtroom.text import shorten
from courtroom.ui.hearing.parts.settling import announce_saved, counting, refusals_kept, to_its_end, whose
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts import markup
from courtroom.ui.serving import sign_in

_OFFERED = 8
_MET = "comments_met"


def comment_field(view: HearingView, criterion_id: str, comment: str, place: str = "page") -> None:
    """It is saved as soon as it is left, so that no way of moving on can lose it."""
    key = f"comment_{place}_{whose(view)}_{criterion_id}"
    if st.session_state.get(key, "").strip() != comment:
        st.session_state[key] = comment

    def reuse(text: str) -> None:
        _save(view, criterion_id, place, comment, added_to(st.session_state.get(key, comment), text))

    st.text_area(
        "Comment",
        key=key,
        placeholder="For the student to read",
        height="content",
        on_change=lambda: to_its_end(lambda: _save(view, criterion_id, place, comment, st.session_state[key])),
    )
    if meeting := st.session_state.get(_MET):
        markup.note("warn", meeting)
    # Pressing it leaves the field.
    st.button(
        "Understood" if meeting else "Save the comment", on_click=st.session_state.pop, args=(meeting and _MET, 0)
    )
    offer_used_comments(view, criterion_id, key, reuse, but=comment)


def offer_used_comments(
    view: HearingView, criterion_id: str, key: str, on_pick: Callable[[str], None], but: str = ""
) -> None:
    used = [text for text in used_before(view.store, view.hearing.rubric_id, criterion_id) if text not in but]
    if used:
        with st.container(key=f"used_{key}", gap=None):
            st.caption("Used before")
            for text in used[:_OFFERED]:
                label = inline(shorten(text, 200))
                st.button(
                    label,
                    f"{key}_{text}",
                    icon=":material/add:",
                    type="tertiary",
                    on_click=on_pick,
                    args=(text,),
                    wrap=True,
                )


def pinned_comments(view: HearingView, criterion_id: str, place: str) -> None:
    def remove(pressed: str) -> None:
        with refusals_kept():
            sign_in.require()
            announce_saved(view, settle.undo(view.store, view.id, int(pressed.removeprefix("remove:"))))

    if pins := pins_on(view.verdict.corrections, criterion_id) if view.verdict else []:
        markup.pressed_in("pins.html", f"pins_{place}_{view.id}", remove, pins=pins)


def _save(view: HearingView, criterion_id: str, place: str, shown: str, typed: str) -> None:
    store = view.store
    with refusals_kept(typed):
        sign_in.require()
        with store.database.transaction():
            # Unlike a score, a word to a student holds whichever hearing gives their grade by now.
            hearing_id = (place == "queue" and counting(view)) or view.id
            entries = standing(store.corrections.of(hearing_id))
            last = next((one for one in entries if (one.kind, one.target) == ("comment", criterion_id)), None)
            text = merged(shown, typed, last.reason if last else shown)
            announce_saved(view, settle.comment(store, hearing_id, text, criterion_id))
        if last and text != typed.strip():
            st.session_state[_MET] = (
                f"{last.by or 'Someone'} changed the comment on {view.filing.student or 'this work'} while you wrote. "
                f"Both are kept, and it now reads: {text}"
            )
