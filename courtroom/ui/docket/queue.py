"""Reviewing one criterion across all students."""

from collections.abc import Callable

import streamlit as st

from courtroom.docket.review import aliases, review_queue
from courtroom.docket.statistics import grade_of
from courtroom.export.class_record import ClassRecord, needs_review
from courtroom.store.dockets import Student
from courtroom.store.summaries import CriterionGrade
from courtroom.ui.docket.hidden_names import hide_names_switch, without_names
from courtroom.ui.hearing.parts.facts import facts_of, worst_first
from courtroom.ui.hearing.parts.opinions import opinion_columns
from courtroom.ui.hearing.parts.settling import comment_field, settle_form, show_refusal
from courtroom.ui.hearing.view import HearingView, load_view
from courtroom.ui.parts import markup
from courtroom.ui.shell import navigation
from courtroom.ui.shell.visit import Visit


def show(visit: Visit, record: ClassRecord) -> None:
    criterion_side, student_side, names_side = st.columns([5, 4, 2], vertical_alignment="bottom")
    with names_side:
        blind = hide_names_switch()
    left = _left_to_review(record)
    with criterion_side:
        criterion_id = _pick_criterion(record, left)
    queue = review_queue(record.hand_ins, criterion_id, blind)
    if not queue:
        show_refusal()
        return
    names = aliases(record.hand_ins) if blind else record.titles
    key = f"queue_{record.docket.id}_{criterion_id}"
    with student_side:
        student = _pick_student(queue, names, key)
    assert student.hearing
    view = load_view(visit.store, student.hearing.id)
    if blind:
        view = without_names(view, *(member.entry for member in record.teammates(student)))

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        markup.show(
            "docket/templates/queue.html",
            name=names[student.id],
            here=sum(needs_review(grade) for _, grade in queue),
            in_all=sum(map(needs_review, record.grades)),
            unseen=sum(not grade.reviewed for _, grade in queue),
        )
        if not blind:
            navigation.page_link("Evidence", "Correct a fact", hearing=view.id, criterion=criterion_id)
            navigation.page_link("Verdict", hearing=view.id)
        if not left[criterion_id] and any(left.values()):
            following = {"criterion": max(left, key=left.__getitem__)}
            st.button("Next criterion", icon=":material/flag:", on_click=st.query_params.update, args=(following,))
        st.button(
            "Skip",
            "repeatable_skip",
            icon=":material/skip_next:",
            on_click=_skip,
            args=(queue, student, key),
            disabled=len(queue) < 2,
        )
    _case(view, criterion_id, move_on=lambda: st.session_state.pop(key, None))


def _left_to_review(record: ClassRecord) -> dict[str, int]:
    left = {}
    for criterion in record.rubric.dimensions:
        grades = (grade_of(student, criterion.id) for student in record.hand_ins)
        left[criterion.id] = sum(needs_review(grade) for grade in grades if grade)
    return left


def _pick_criterion(record: ClassRecord, left: dict[str, int]) -> str:
    """At first, the one with most to review. Only the instructor changes it, and the address keeps it on a reload."""
    key = f"queue_{record.docket.id}"
    wanted = (st.query_params.get("criterion"), st.session_state.get(key), max(left, key=left.__getitem__))
    chosen = next(one for one in wanted if one in left)
    labels = {
        one.id: f"{number}. {one.name}" + f" · {left[one.id]} to review" * bool(left[one.id])
        for number, one in enumerate(record.rubric.dimensions, 1)
    }
    chosen = st.session_state[key] = _select("Criterion", labels, chosen, f"{key}_box")
    if st.query_params.get("criterion") != chosen:
        st.query_params["criterion"] = chosen
    return chosen


def _pick_student(queue: list[tuple[Student, CriterionGrade]], names: dict[str, str], key: str) -> Student:
    """The student in view stays until settled or skipped here, and then gives way to the first who waits."""
    students = {student.id: student for student, _ in queue}
    chosen = st.session_state.get(key)
    if chosen not in students:
        skipped = st.session_state.get(f"{key}_skipped", set())
        waiting = (student.id for student, grade in queue if not grade.reviewed and student.id not in skipped)
        chosen = next(waiting, queue[0][0].id)
    labels = {student.id: f"{names[student.id]} · {_standing(grade)}" for student, grade in queue}
    chosen = st.session_state[key] = _select("Student", labels, chosen, f"{key}_box")
    return students[chosen]


def _select(label: str, labels: dict[str, str], chosen: str, key: str) -> str:
    """A list that follows `chosen`, unless the instructor has just picked from it.

    Each choice has a list of its own. A browser may still send the last one's value, which must not count as a pick.
    """
    picked = st.session_state.pop(f"{key}_picked", None)
    chosen = picked if picked in labels else chosen
    box = f"{key}_{chosen}"
    st.session_state[box] = chosen
    st.selectbox(
        label,
        list(labels),
        format_func=labels.__getitem__,
        key=box,
        on_change=lambda: st.session_state.update({f"{key}_picked": st.session_state[box]}),
    )
    return chosen


def _skip(queue: list[tuple[Student, CriterionGrade]], student: Student, key: str) -> None:
    st.session_state.setdefault(f"{key}_skipped", set()).add(student.id)
    following, _ = queue[([one.id for one, _ in queue].index(student.id) + 1) % len(queue)]
    st.session_state[key] = following.id


def _standing(grade: CriterionGrade) -> str:
    if grade.final_score is None:
        return "unscored"
    return f"{grade.final_score}" + (" · to review" if needs_review(grade) else " · reviewed" * grade.reviewed)


def _case(view: HearingView, criterion_id: str, move_on: Callable[[], object]) -> None:
    criterion, result = view.rubric.dimension(criterion_id), view.result(criterion_id)
    assert result
    evidence_side, form_side = st.columns([3, 2])
    with evidence_side:
        markup.show("criterion_header.html", criterion=criterion, result=result, with_flags=True)
        facts = worst_first(facts_of(view, criterion_id))
        if facts and not (criterion.needs_report and view.filing.report_problem):
            markup.show("docket/templates/evidence.html", facts=facts)
    with form_side:
        with st.container(key="card_queue_form"):
            markup.heading("Settle it", level=2)
            settle_form(view, criterion_id, "queue", (lambda: None) if result.reviewed else move_on)
            comment_field(view, criterion_id, result.comment, "queue")
        if result.trace:
            with st.container(key="card_queue_steps"):
                markup.show("reasoning.html", criterion=criterion, result=result)
    if result.raw_scores:
        opinion_columns(view, criterion_id, "queue")
