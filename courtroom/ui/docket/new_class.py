"""From a roster to a class under way."""

from dataclasses import replace
from datetime import datetime
from threading import Event

import streamlit as st

from courtroom.catalogue import DEFAULT, shipped_rubric
from courtroom.docket.cost import expected_phrase, expected_usage
from courtroom.docket.enrolment import Intake, enrol
from courtroom.docket.sample import sample_intake
from courtroom.errors import CourtroomError
from courtroom.intake.checkout import check_source
from courtroom.intake.links import locate
from courtroom.records.request import Login
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import BenchChoice
from courtroom.store.classes import LatePolicy, Terms
from courtroom.ui.docket import canvas_roster, running
from courtroom.ui.docket.deadlines import deadline_fields, late_policy_fields
from courtroom.ui.docket.roster_form import roster_form
from courtroom.ui.parts import markup
from courtroom.ui.parts.bench_picker import pick_bench
from courtroom.ui.parts.credentials import host_and_token_fields
from courtroom.ui.parts.more import more_fields
from courtroom.ui.parts.rubric_picker import pick_rubric
from courtroom.ui.shell import navigation
from courtroom.ui.shell.visit import Visit


def show(visit: Visit) -> None:
    with st.container(key="card_roster"):
        handed = roster_form(visit, "new_class")
    with st.container(key="card_terms"), markup.explained():
        name_side, rubric_side, bench_side = st.columns(3)
        with rubric_side:
            rubric = pick_rubric("new_class")
        suggested = (handed[1] if handed else "") or "My class"
        if rubric and any(docket.terms.name == suggested for docket in visit.store.dockets.all()):
            suggested += f", {rubric.name}"  # One roster serves every assignment of a course.
        name = name_side.text_input("The class's name", key="new_class_name", placeholder=suggested)
        bench = pick_bench("new_class", beside=bench_side)
        deadline, late, starter, token = _particulars()
        with st.container():
            if handed and rubric and bench.kind != "rules":
                hand_ins = {entry.team or number for number, entry in enumerate(handed[0].entries) if entry.repo}
                cost = expected_phrase(expected_usage(rubric, bench.likely_context, len(hand_ins)))
                more = " The vision model is also asked about each report's diagrams." * bool(bench.vision_model)
                markup.note("info", f"This takes {cost}.{more}")
        with st.container(horizontal=True):
            grading = st.button("Grade the class", type="primary", icon=":material/gavel:")
            trying = (
                not handed and DEFAULT.sample_class and st.button("Try a sample class", icon=":material/play_arrow:")
            )
        if trying:
            canvas_roster.forget("new_class")
            _begin(
                visit, Terms(name="Sample class", bench=BenchChoice(kind="rules")), shipped_rubric(), sample_intake()
            )
        if not grading:
            return
        if handed is None or rubric is None:
            raise CourtroomError("Choose a rubric first." if handed else "Give a roster, or paste the links, first.")
        stored_starter, logins = locate(starter) if starter else (None, ())
        terms = Terms(
            name=name.strip() or suggested, bench=bench.choose(), deadline=deadline, late=late, starter=stored_starter
        )
        if starter:  # A class's terms cannot be changed here, so a slip must show now.
            check_source(terms.starter or "", replace(visit.access, logins=logins + token), Event())
        _begin(visit, terms, rubric, handed[0], logins + token)


def _begin(visit: Visit, terms: Terms, rubric: Rubric, intake: Intake, logins: tuple[Login, ...] = ()) -> None:
    with st.spinner("Filing the roster..."), visit.store.database.transaction():
        docket_id = visit.store.dockets.open(terms, rubric)
        enrolment = enrol(visit.store, docket_id, intake)
        canvas_roster.link_class(visit, "new_class", docket_id)
    running.remember_logins(docket_id, enrolment.logins, logins)
    running.start(visit, docket_id)
    navigation.go_to("Docket", docket=docket_id)


def _particulars() -> tuple[datetime | None, LatePolicy | None, str, tuple[Login, ...]]:
    """The deadline, the late policy, the starter's link and a token."""
    if not (fold := more_fields("More: a deadline, a starter repository, private repositories", "new_class")):
        return None, None, "", ()
    with fold:
        deadline = deadline_fields("Deadline", "new_class_deadline")
        st.caption("The last commit dated before the deadline is graded. Commit dates can be backdated.")
        late = late_policy_fields("new_class_late") if deadline else None
        starter = st.text_input(
            "Starter repository",
            placeholder="A link",
            help="Its unchanged files earn nothing, and its code is not counted as similarity.",
        )
        return deadline, late, starter.strip(), host_and_token_fields("new_class")
