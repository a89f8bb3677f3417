"""Whose scores a rubric would move, and then the regrade."""

from dataclasses import dataclass
from functools import lru_cache
from threading import Event

import streamlit as st

from courtroom.authoring.preview import Move, preview
from courtroom.authoring.stored_work import was_graded_by
from courtroom.docket.regrade import regrade
from courtroom.hearing.conduct import hear, reopen
from courtroom.records.rubric import Rubric
from courtroom.store import Store
from courtroom.store.summaries import Hearing
from courtroom.text import counted, told_apart
from courtroom.ui.docket import running
from courtroom.ui.parts import markup
from courtroom.ui.parts.wording import hearing_name
from courtroom.ui.rubric.scope import pick_verdicts
from courtroom.ui.shell import background, navigation
from courtroom.ui.shell.visit import Visit


@dataclass(frozen=True)
class _Regrade:
    rubric: Rubric
    job: str
    successors: dict[str, str]  # Each new hearing, by the one that it follows.


def show(visit: Visit, rubric_id: str, rubric: Rubric) -> None:
    store = visit.store
    docket_id, hearings = pick_verdicts(store, rubric, f"regrade_scope_{rubric_id}")
    key = f"regrade_{rubric_id}_{docket_id}"
    last: _Regrade | None = st.session_state.get(key)
    if last and background.is_running(last.job):
        st.fragment(_progress, run_every=background.POLL_SECONDS)(store, last)
        return
    if last and last.rubric == rubric:
        if docket_id is None or store.dockets.rubric(docket_id) == rubric:
            _outcome(store, last, docket_id)
            return
        if failure := background.failure(last.job):
            markup.note("bad", failure, title="Nobody was regraded.")
    outdated = [hearing for hearing in hearings if store.hearings.rubric(hearing.id) != rubric]
    if docket_id is None and len(outdated) > 1:
        outdated = _without_unwanted(outdated, key)
    if not hearings:
        advice = "Grade some work with it first. When you then change it, this tab shows whose scores would move."
        markup.empty_state("compare_arrows", "Nothing to compare yet", advice)
    elif not outdated:
        markup.empty_state("check_circle", "Up to date", "These verdicts were all given with the rubric as it stands.")
    else:
        is_an_edit = _is_an_edit(outdated[0], rubric, key)
        if is_an_edit is not None and _offer(store, outdated, rubric, docket_id, is_an_edit):
            st.session_state[key] = _apply(visit, outdated, rubric, docket_id, key, is_an_edit)
            st.rerun()


def _is_an_edit(graded: Hearing, rubric: Rubric, key: str) -> bool | None:
    """None until the instructor has said, since only they can tell an edited copy from another assignment's rubric."""
    if was_graded_by(graded, rubric):
        return True
    markup.note("warn", f"This work was graded with another rubric, {graded.rubric_name}.")
    answers = {True: "It is an edit of that one: keep my decisions", False: "It is another: leave my decisions out"}
    key = f"{key}_{graded.rubric_id}_is_an_edit"
    return st.radio("What is this rubric?", list(answers), None, answers.__getitem__, key=key)


def _without_unwanted(hearings: list[Hearing], key: str) -> list[Hearing]:
    """At least one hearing stays."""
    names = told_apart({one.id: hearing_name(one) for one in hearings})
    left_out = st.multiselect(
        "Leave out",
        list(names),
        format_func=names.__getitem__,
        key=f"{key}_left_out",
        max_selections=len(names) - 1,
        placeholder="Nobody",
        width=360,
    )
    return [one for one in hearings if one.id not in left_out]


def _offer(store: Store, hearings: list[Hearing], rubric: Rubric, docket_id: str | None, is_an_edit: bool) -> bool:
    written = rubric.model_dump_json()
    with markup.progress_bar("Working out the new scores") as advance:
        rows = []
        for done, hearing in enumerate(hearings):
            advance(done / len(hearings))
            verdict = store.parts.digest(hearing.id, "audit")
            rows.append((hearing, _preview(store, hearing.id, verdict, written, is_an_edit)))
    moving = sum(move.moves for _, move in rows)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        title = f"{moving or 'None'} of {counted(len(rows), 'score')} would move"
        kept = "Your decisions and the earlier verdicts are" if is_an_edit else "The earlier verdicts are"
        markup.heading(title, f"Nothing changes until you regrade. {kept} kept.", 2)
        label = "Regrade the class" if docket_id else f"Regrade {counted(len(rows), 'hearing')}"
        pressed = st.button(label, type="primary", icon=":material/gavel:")
    if any(move.before.points_possible != move.after.points_possible for _, move in rows):
        markup.note("info", "The points possible change, so everyone's points do, even where the score stays.")
    if unasked := sum(len(move.unasked) for _, move in rows):
        hearing_again = counted(unasked, "criterion", "criteria")
        markup.note("info", f"The model must hear {hearing_again} anew, so those scores are not known in advance.")
    _table(rows)
    return pressed


@lru_cache(maxsize=1024)
def _preview(store: Store, hearing_id: str, verdict_digest: str | None, rubric: str, is_an_edit: bool) -> Move:
    return preview(store, hearing_id, Rubric.model_validate_json(rubric), is_an_edit=is_an_edit)


def _table(rows: list[tuple[Hearing, Move]]) -> None:
    ordered = sorted(rows, key=lambda row: (not row[1].moves, -abs(row[1].change or 0)))
    markup.show("rubric/templates/moves.html", rows=ordered)


def _apply(
    visit: Visit, hearings: list[Hearing], rubric: Rubric, docket_id: str | None, key: str, is_an_edit: bool
) -> _Regrade:
    store = visit.store
    if docket_id:
        regrade(store, docket_id, rubric, is_an_edit=is_an_edit)
        current = {student.id: student.hearing.id for student in store.dockets.students(docket_id) if student.hearing}
        running.start(visit, docket_id)
        return _Regrade(
            rubric, docket_id, {one.id: current[one.student_key] for one in hearings if one.student_key in current}
        )
    successors = {one.id: reopen(store, one.id, rubric, one.bench, is_an_edit=is_an_edit) for one in hearings}

    def work(stop: Event) -> None:
        for hearing_id in successors.values():
            hear(store, hearing_id, visit.access, stop)

    background.start(key, work)
    return _Regrade(rubric, key, successors)


def _finished(store: Store, last: _Regrade) -> dict[str, Hearing]:
    hearings = {earlier: store.hearings.find(later) for earlier, later in last.successors.items()}
    return {earlier: hearing for earlier, hearing in hearings.items() if hearing and hearing.scorecard}


def _progress(store: Store, last: _Regrade) -> None:
    if not background.is_running(last.job):
        st.rerun()
    with markup.explained():
        done, total = len(_finished(store, last)), len(last.successors)
        st.progress(done / total, f"Regrading: {done} of {total}. You can leave this page.")


def _outcome(store: Store, last: _Regrade, docket_id: str | None) -> None:
    rows = []
    for earlier, hearing in _finished(store, last).items():
        before, after = store.hearings.verdict(earlier), store.hearings.verdict(hearing.id)
        if before and after:
            rows.append((hearing, Move(before, after)))
    title = f"Regraded {len(rows)} of {len(last.successors)}"
    markup.heading(title, "Each name opens the new verdict. The earlier ones are under Past hearings.", level=2)
    if len(rows) < len(last.successors):
        advice = f"Resume the rest from {'the Docket' if docket_id else 'Past hearings'}."
        markup.note("warn", f"{background.failure(last.job)} {advice}", title="The regrade did not finish.")
    _table(rows)
    if docket_id:
        navigation.page_link("Docket", "Open the class", docket=docket_id)
