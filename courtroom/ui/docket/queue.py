"""Reviewing one criterion across all students."""

from collections.abc import Callable, Sequence

import streamlit as st

from courtroom.docket.alike import Decisions
from courtroom.docket.review import Queue, aliases, review_queue
from courtroom.docket.statistics import grade_of
from courtroom.export import phrases
from courtroom.export.class_record import ClassRecord, needs_review
from courtroom.records.rubric import Dimension
from courtroom.store.classes import Student
from courtroom.store.summaries import CriterionGrade
from courtroom.ui.docket.alike import show_evenness, show_offer
from courtroom.ui.docket.hidden_names import hide_names_switch, name_hider, without_names
from courtroom.ui.docket.split import pick_share
from courtroom.ui.hearing.parts.grounds import show_grounds
from courtroom.ui.hearing.parts.opinions import opinion_columns
from courtroom.ui.hearing.parts.review import decision_fields
from courtroom.ui.hearing.parts.settling import show_refusal
from courtroom.ui.hearing.view import HearingView, load_view
from courtroom.ui.parts import markup
from courtroom.ui.shell import navigation
from courtroom.ui.shell.visit import Visit


def show(visit: Visit, record: ClassRecord) -> None:
    criterion_side, student_side, options_side = st.columns([7, 6, 5], vertical_alignment="bottom")
    with options_side, st.container(horizontal=True, vertical_alignment="center", wrap=False):
        blind = hide_names_switch()
        share, student_by_student = pick_share(record.docket.id)
    students, criteria = share.students(record.hand_ins), share.criteria(record.rubric.dimensions)
    if not criteria:
        markup.note("info", "Nothing falls to your part: there are more graders than criteria.")
        return
    left = _left_to_review(students, criteria)
    with criterion_side:
        criterion_id = _pick_criterion(record, left)
    queue = review_queue(students, criterion_id, blind)
    if not queue:
        show_refusal()
        markup.note("info", "No verdict falls to your part yet.")
        return
    names = aliases(record.hand_ins) if blind else record.titles
    key = _queue_key(record, criterion_id)
    with student_side:
        student = _pick_student(queue, names, key)

    def view_of(one: Student) -> HearingView:
        assert one.hearing
        view = load_view(visit.store, one.hearing.id)
        return without_names(view, *(member.entry for member in record.teammates(one))) if blind else view

    def move_on() -> None:
        st.session_state.pop(key, None)
        if student_by_student:
            _turn_to_next_criterion(record, student, [one for one, _ in queue], list(left), criterion_id)

    decisions = Decisions(record, criterion_id)
    with st.container():  # Always there, so that what follows keeps its place when an offer comes or goes.
        show_offer(decisions, names, view_of, on_settled=lambda: st.session_state.pop(key, None))
    _show_header(record, names[student.id], student, queue, left, criterion_id, blind)
    hide = name_hider(record, student) if blind else str
    _case(view_of(student), criterion_id, hide, move_on)
    show_evenness(decisions, names)


def _show_header(
    record: ClassRecord, name: str, student: Student, queue: Queue, left: dict[str, int], criterion_id: str, blind: bool
) -> None:
    assert student.hearing
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        markup.show(
            "docket/templates/queue.html",
            name=name,
            here=left[criterion_id],
            in_all=sum(map(needs_review, record.grades)),
            unseen=sum(not grade.reviewed for _, grade in queue),
        )
        if not blind:
            navigation.page_link("Evidence", "Correct a fact", hearing=student.hearing.id, criterion=criterion_id)
            navigation.page_link("Verdict", hearing=student.hearing.id)
        if not left[criterion_id] and any(left.values()):
            following = {"criterion": max(left, key=left.__getitem__)}
            st.button("Next criterion", icon=":material/flag:", on_click=st.query_params.update, args=(following,))
        st.button(
            "Skip",
            "repeatable_skip",
            icon=":material/skip_next:",
            on_click=_skip,
            args=(queue, student, _queue_key(record, criterion_id)),
            disabled=len(queue) < 2,
        )


def _queue_key(record: ClassRecord, criterion_id: str) -> str:
    return f"queue_{record.docket.id}_{criterion_id}"


def _turn_to_next_criterion(
    record: ClassRecord, student: Student, queue: list[Student], criteria: list[str], settled: str
) -> None:
    """The first that waits, of this student and then of those who follow."""
    at = queue.index(student)
    for one in (*queue[at:], *queue[:at]):
        for criterion_id in criteria:
            grade = grade_of(one, criterion_id)
            if grade and needs_review(grade) and (one, criterion_id) != (student, settled):
                st.query_params["criterion"] = criterion_id
                st.session_state[_queue_key(record, criterion_id)] = one.id
                return


def _left_to_review(students: Sequence[Student], criteria: Sequence[Dimension]) -> dict[str, int]:
    left = {criterion.id: 0 for criterion in criteria}
    for student in students:
        for grade in student.scorecard.grades if student.scorecard else ():
            if grade.criterion_id in left:
                left[grade.criterion_id] += needs_review(grade)
    return left


def _pick_criterion(record: ClassRecord, left: dict[str, int]) -> str:
    """At first, the one with most to review. Only the instructor changes it, and the address keeps it on a reload."""
    key = f"queue_{record.docket.id}"
    wanted = (st.query_params.get("criterion"), st.session_state.get(key), max(left, key=left.__getitem__))
    chosen = next(one for one in wanted if one in left)
    labels = {
        one.id: f"{number}. {one.name}" + f" · {left[one.id]} to review" * bool(left[one.id])
        for number, one in enumerate(record.rubric.dimensions, 1)
        if one.id in left
    }
    chosen = st.session_state[key] = _select("Criterion", labels, chosen, f"{key}_box")
    if st.query_params.get("criterion") != chosen:
        st.query_params["criterion"] = chosen
    return chosen


def _pick_student(queue: Queue, names: dict[str, str], key: str) -> Student:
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


def _skip(queue: Queue, student: Student, key: str) -> None:
    st.session_state.setdefault(f"{key}_skipped", set()).add(student.id)
    following, _ = queue[([one.id for one, _ in queue].index(student.id) + 1) % len(queue)]
    st.session_state[key] = following.id


def _standing(grade: CriterionGrade) -> str:
    if grade.number is None:
        return "unscored"
    return phrases.number(grade.number) + (" · to review" if needs_review(grade) else " · reviewed" * grade.reviewed)


def _case(view: HearingView, criterion_id: str, hide: Callable[[str], str], move_on: Callable[[], object]) -> None:
    criterion, result = view.rubric.dimension(criterion_id), view.result(criterion_id)
    assert result
    evidence_side, form_side = st.columns([3, 2])
    with form_side:  # First, since a diagram takes a moment to draw.
        with st.container(key="card_queue_form"):
            decision_fields(view, result, "queue", (lambda: None) if result.reviewed else move_on)
        if result.court_score:
            with st.container(key="card_queue_steps"):
                markup.show("reasoning.html", criterion=criterion, result=result)
    with evidence_side:
        markup.show("criterion_header.html", criterion=criterion, result=result, with_flags=True)
        show_grounds(view, criterion_id, "queue", hide)
    if result.raw_scores:
        opinion_columns(view, criterion_id, "queue")
