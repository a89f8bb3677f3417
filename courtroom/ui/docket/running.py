"""A class's run: starting it, following it, pausing it, and what failed."""

from collections import Counter
from dataclasses import replace
from threading import Event
from typing import NoReturn

import streamlit as st

from courtroom.docket.cost import Meter, expected_phrase, expected_usage, spent_phrase
from courtroom.docket.enrolment import Enrolment, Logins
from courtroom.docket.progress import heard_since, seconds_left, to_be_heard
from courtroom.docket.run import NewWork, RunOptions, run_docket
from courtroom.export.class_record import ClassRecord
from courtroom.records.request import Login
from courtroom.text import counted
from courtroom.ui.parts import markup
from courtroom.ui.parts.wording import duration
from courtroom.ui.shell import background
from courtroom.ui.shell.visit import Visit

_REDRAWS = 12  # How often in a run the scores are drawn anew.


def remember_logins(docket_id: str, by_student: Logins, for_all: tuple[Login, ...]) -> None:
    """For this browser tab only, so that resuming needs no token again."""
    given = {key: logins for key, logins in by_student.items() if logins}
    earlier_by_student, earlier = st.session_state.get(f"logins_{docket_id}", ({}, ()))
    st.session_state[f"logins_{docket_id}"] = (earlier_by_student | given, tuple(dict.fromkeys(for_all + earlier)))


def start(visit: Visit, docket_id: str, new_work: NewWork = "ignore") -> list[str]:
    """A list that gains the run's remarks."""
    by_student, for_all = st.session_state.get(f"logins_{docket_id}", ({}, ()))
    access = replace(visit.access, logins=for_all)
    remarks: list[str] = []

    def work(stop: Event) -> None:
        run_docket(visit.store, docket_id, access, stop, RunOptions(by_student, new_work, remark=remarks.append))

    background.start(docket_id, work)
    return remarks


def after_change(visit: Visit, docket_id: str, title: str, enrolment: Enrolment) -> NoReturn:
    """Grades what the change calls for, and leaves its remarks for the Roster tab."""
    remember_logins(docket_id, enrolment.logins, ())
    start(visit, docket_id)
    st.session_state[f"roster_{docket_id}_remarks"] = (title, enrolment.remarks)
    st.rerun()


def is_running(record: ClassRecord) -> bool:
    return record.docket.running or background.is_running(record.docket.id)


def show(visit: Visit, record: ClassRecord, running_here: bool) -> None:
    if running_here or record.docket.running:
        st.fragment(_progress, run_every=background.POLL_SECONDS)(visit, record.docket.id, _stride(record))
        return
    with st.container():
        if failure := background.failure(record.docket.id):
            markup.note("bad", failure, title="The run stopped.")
        _unfinished(visit, record)
        _provisional(visit, record)


def _progress(visit: Visit, docket_id: str, drawn_at: int) -> None:
    with markup.explained():
        running_here = background.is_running(docket_id)
        record = ClassRecord.load(visit.store, docket_id)
        docket, states = record.docket, Counter(student.state for student in record.students)
        watching = st.query_params.get("tab", "Scores") in ("Scores", "Statistics")
        if not (running_here or docket.running) or (watching and _stride(record) != drawn_at):
            st.rerun()
        left = states["waiting"] + states["running"]
        words = [
            f"{states['done']} of {len(record.students)} graded",
            *[f"{states['failed']} failed"] * bool(states["failed"]),
        ]
        since = docket.running_since
        heard = heard_since(record.students, since) if since else 0
        if docket.pausing:
            words.append("pausing")
        elif since and (seconds := seconds_left(since, heard, left)):
            words.append(f"about {duration(seconds)} left")
        elif not heard and not states["running"]:
            words.append("checking the links, and starting")
        meter = st.session_state.setdefault("class_meter", Meter())
        if docket.terms.bench.kind != "rules" and (spent := meter.read(visit.store, record.students)).calls:
            words.append(f"{spent_phrase(spent)} so far")
        with st.container(key="card_run", horizontal=True, vertical_alignment="center", wrap=False):
            st.progress(1 - left / max(len(record.students), 1), " · ".join(words))
            st.button(
                "Pause", icon=":material/pause:", on_click=_pause, args=(visit, docket_id), disabled=docket.pausing
            )


def _pause(visit: Visit, docket_id: str) -> None:
    visit.store.dockets.pause(docket_id)
    background.stop(docket_id)


def _stride(record: ClassRecord) -> int:
    """It changes with the first verdict, and then now and again."""
    done = sum(student.state == "done" for student in record.students)
    return -(-done * _REDRAWS // max(len(record.students), 1))


def _provisional(visit: Visit, record: ClassRecord) -> None:
    if early := visit.store.hand_ins.read_early(record.docket.id):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            title = f"The deadline has passed, and the work of {counted(len(early), 'student')} was read before it."
            markup.note("warn", "Those grades may lack what was pushed in time.", title=title)
            if st.button("Read it again", icon=":material/sync:", type="primary"):
                start(visit, record.docket.id)
                st.rerun()


def _unfinished(visit: Visit, record: ClassRecord) -> None:
    pending = to_be_heard(visit.store, record.hand_ins)
    waiting = [student for student in pending if student.state == "waiting"]
    failed = [student for student in record.students if student.state == "failed"]
    if not pending and not failed:
        return
    words = [
        f"Paused, with {counted(len(waiting), 'student')} still to grade." * bool(waiting),
        f"{counted(len(failed), 'student')} could not be graded." * bool(failed),
        "The model failed to give some opinions." * any(student.state == "done" for student in pending),
    ]
    if waiting and record.docket.terms.bench.kind != "rules":
        hearings = {student.hearing.id for student in waiting if student.hearing}
        usage = expected_usage(record.rubric, record.docket.terms.bench.context_tokens, len(hearings))
        words.append(f"That is up to {expected_phrase(usage)}.")
    with st.container(horizontal=True, wrap=False):
        markup.show("docket/templates/unfinished.html", words=" ".join(words), failed=failed)
        label, icon = ("Resume", "play_arrow") if waiting else ("Retry the failures", "refresh")
        if pending and st.button(label, icon=f":material/{icon}:", type="primary" if waiting else "secondary"):
            start(visit, record.docket.id)
            st.rerun()
