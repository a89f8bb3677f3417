"""A new hearing of work that was heard before."""

import streamlit as st

from courtroom.detectives.facts import probes_for
from courtroom.errors import CourtroomError
from courtroom.hearing.conduct import open_hearing
from courtroom.intake.links import Link, parse_source
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts import markup
from courtroom.ui.parts.bench_picker import pick_bench
from courtroom.ui.parts.credentials import access_for, token_field
from courtroom.ui.parts.rubric_picker import pick_rubric
from courtroom.ui.parts.uploads import report_field
from courtroom.ui.parts.wording import moment
from courtroom.ui.shell import background, navigation
from courtroom.ui.shell.visit import Visit

_KEPT, _AFRESH = "As it was heard", "Read it afresh"
_SHORTEST_HASH = 4


@st.dialog("Hear it again", width="medium")
def hear_again_dialog(visit: Visit, view: HearingView) -> None:
    with markup.explained():
        _form(visit, view)


def _form(visit: Visit, view: HearingView) -> None:
    hearings, asked = visit.store.hearings, view.hearing.request
    st.caption("This keeps the present hearing. Your decisions carry over to the same work under the same rubric.")
    if view.hearing.student_key:
        how = "To change that, use the class's Roster tab, or regrade it on the Rubric page."
        markup.note("warn", how, title="The class and its exports keep the verdict that they have.")
    captions = ["The kept copy, which needs no network", "With any new commits, or another report"]
    # An uploaded zip is not kept once it is read, so there is nothing to read afresh.
    afresh = not asked.archive and st.radio("The work", [_KEPT, _AFRESH], captions=captions, horizontal=True) == _AFRESH
    with st.container():
        changes = _what_to_read(view) if afresh else {}
        token = token_field("again_token") if afresh else ""
    rubric_side, bench_side = st.columns(2)
    with rubric_side:
        rubric = pick_rubric(f"again_{view.id}", view.rubric)
    bench = pick_bench(f"again_{view.id}", bench_side, view.hearing.bench)
    if not st.button("Start the hearing", type="primary", icon=":material/gavel:"):
        return
    if rubric is None:
        raise CourtroomError("Choose a rubric first.")
    if afresh:
        request = hearings.request(view.id).model_copy(update=changes)
        hearing_id = open_hearing(visit.store, request, rubric, bench.choose(), view.hearing.student_key)
    else:
        probes_for(rubric)
        hearing_id = hearings.reopen(view.id, rubric, bench.choose())
    access = access_for(asked.repo, token, visit.access) if token else visit.access
    background.start_hearing(visit.store, hearing_id, access)
    navigation.follow(hearing_id)


def _what_to_read(view: HearingView) -> dict[str, object]:
    """The changes to the request. Whatever would keep new commits out is dropped, or shown to be changed."""
    asked = view.hearing.request
    changes: dict[str, object] = {}
    if heard := view.filing.commit:
        ref = st.text_input(
            "Commit, branch or tag",
            "" if _names_commit(asked.commit or "", heard) else asked.commit or "",
            placeholder=f"The newest. It was heard at {heard[:7]}",
        )
        source = parse_source(asked.repo)
        link_is_pinned = isinstance(source, Link) and any(_names_commit(part, heard) for part in source.tail[:1])
        changes["commit"] = ref.strip() or ("HEAD" if link_is_pinned else None)
        if asked.deadline and not st.checkbox(f"Leave out commits made after {moment(asked.deadline)}", value=True):
            changes["deadline"] = None
    if report := report_field("only to use another one"):
        changes["report"] = report
    return changes


def _names_commit(ref: str, commit: str) -> bool:
    """Whether `ref` is that commit's hash, as opposed to a branch that has since moved on."""
    return len(ref) >= _SHORTEST_HASH and commit.startswith(ref.lower())
