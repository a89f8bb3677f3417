"""Deadlines on the page: the class's, its late policy, and one student's own."""

from datetime import datetime, time
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import streamlit as st

from courtroom.docket.deadline import as_meant
from courtroom.docket.personal import extend, set_late_policy
from courtroom.errors import CourtroomError
from courtroom.export.class_record import ClassRecord, with_commits_left_out
from courtroom.store.classes import LatePolicy
from courtroom.ui.docket import running
from courtroom.ui.parts import markup
from courtroom.ui.shell.visit import Visit


def own_zone() -> ZoneInfo:
    """The browser's."""
    return ZoneInfo(st.context.timezone if st.context.timezone and st.context.timezone in _zones() else "UTC")


def deadline_fields(label: str, key: str) -> datetime | None:
    zones = _zones()
    day_side, time_side, zone_side = st.columns(3)
    day = day_side.date_input(label, None, format="YYYY-MM-DD", key=f"{key}_day")
    hour = time_side.time_input("Time", time(23, 59), step=60, key=f"{key}_time")
    zone = zone_side.selectbox("Time zone", zones, zones.index(own_zone().key), key=f"{key}_zone")
    return as_meant(datetime.combine(day, hour, ZoneInfo(zone))) if day else None


def late_policy_fields(key: str, now: LatePolicy | None = None) -> LatePolicy | None:
    days_side, cost_side, _ = st.columns(3)
    days = days_side.number_input(
        "Days that late work is taken",
        0,
        365,
        now.days if now else 0,
        key=f"{key}_days",
        help="Both the work at the deadline and the newest late work are graded. The better, after its cost, counts.",
    )
    percent = cost_side.number_input(
        "Cost of each day begun, in % of full marks",
        0.0,
        100.0,
        float(now.percent) if now else 10.0,
        5.0,
        "%g",
        key=f"{key}_percent",
    )
    return LatePolicy(percent=percent, days=days) if days else None


def show(visit: Visit, record: ClassRecord) -> None:
    """Only for a class in which somebody has a deadline."""
    if not (record.docket.terms.deadline or any(student.own_deadline for student in record.students)):
        return
    if later := with_commits_left_out(record):
        names = "; ".join(student.title for student in later)
        markup.note("info", names, title="Commits after the deadline were left out for:")
    fold = st.expander("Extensions and late work", key=f"deadlines_{record.docket.id}", on_change="rerun")
    if fold.open:
        with fold, markup.explained():
            _extension(visit, record)
            _policy(visit, record)


def _extension(visit: Visit, record: ClassRecord) -> None:
    key = f"extension_{record.docket.id}"
    with st.form(key, border=False):
        labels = record.labels
        chosen = st.selectbox("Student", list(labels), None, labels.__getitem__, help="A member's is the whole team's.")
        deadline = deadline_fields("Their own deadline", key)
        with st.container(horizontal=True):
            giving = st.form_submit_button("Give the extension", type="primary")
            taking = st.form_submit_button("Take theirs back")
    if not (giving or taking):
        return
    if chosen is None or (giving and deadline is None):
        raise CourtroomError("Choose a student and a day first." if giving else "Choose a student first.")
    enrolment = extend(visit.store, record.docket.id, chosen, deadline if giving else None)
    running.after_change(visit, record.docket.id, f"The deadline of {labels[chosen]} is set.", enrolment)


def _policy(visit: Visit, record: ClassRecord) -> None:
    now = record.docket.terms.late
    key = f"late_{record.docket.id}_{now}"  # The fields follow a change that was made elsewhere.
    with st.form(key, border=False):
        policy = late_policy_fields(key, now)
        if st.form_submit_button("Set the late policy"):
            enrolment = set_late_policy(visit.store, record.docket.id, policy)
            running.after_change(visit, record.docket.id, "The late policy is set.", enrolment)


@cache
def _zones() -> list[str]:
    """Listing them opens every zone's file."""
    return sorted(available_timezones() | {"UTC"})
