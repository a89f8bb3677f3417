"""Reviewing one criterion across all students."""

import streamlit as st

from courtroom.docket.review import aliases, review_queue
from courtroom.docket.statistics import mark_of
from courtroom.export.class_record import ClassRecord, needs_review
from courtroom.store.dockets import Seat
from courtroom.store.records import Mark
from courtroom.ui import markup, navigation
from courtroom.ui.docket.hidden_names import hide_names_switch, without_names
from courtroom.ui.dossier import Dossier, load_dossier
from courtroom.ui.facts import facts_of, worst_first
from courtroom.ui.opinions import opinion_columns
from courtroom.ui.settling import settle_form
from courtroom.ui.visit import Visit


def show(visit: Visit, record: ClassRecord) -> None:
    criterion_side, student_side, names_side = st.columns([5, 4, 2], vertical_alignment="bottom")
    with names_side:
        blind = hide_names_switch()
    with criterion_side:
        criterion_id = _pick_criterion(record)
    queue = review_queue(record.seats, criterion_id, blind)
    if not queue:
        return
    names = aliases(record.seats) if blind else record.labels
    key = f"queue_{record.docket.id}_{criterion_id}"
    with student_side:
        seat = _pick_student(queue, names, key)
    assert seat.hearing
    dossier = load_dossier(visit.store, seat.hearing.id)
    if blind:
        dossier = without_names(dossier, seat.entry)

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        markup.show(
            "docket/templates/queue.html",
            name=names[seat.id],
            here=sum(needs_review(mark) for _, mark in queue),
            in_all=sum(map(needs_review, record.marks)),
            unseen=sum(not mark.reviewed for _, mark in queue),
        )
        if not blind:
            navigation.page_link("Evidence", "Correct a fact", hearing=dossier.id, criterion=criterion_id)
            navigation.page_link("Verdict", hearing=dossier.id)
        st.button(
            "Skip",
            "repeatable_skip",
            icon=":material/skip_next:",
            on_click=_skip,
            args=(queue, seat, key),
            disabled=len(queue) < 2,
        )
    _case(dossier, criterion_id)


def _pick_criterion(record: ClassRecord) -> str:
    """At first, the one with most to review. A criterion gives way to the next when its last flag is settled."""
    criteria = {criterion.id: criterion.name for criterion in record.rubric.dimensions}
    left = {one: sum(needs_review(mark) for seat in record.seats if (mark := mark_of(seat, one))) for one in criteria}
    key = f"queue_{record.docket.id}"
    chosen, had = st.session_state.get(key, (None, 0))
    if chosen not in criteria or (had and not left[chosen] and any(left.values())):
        chosen = max(criteria, key=left.__getitem__)
    labels = {
        one: f"{number}. {name}" + f" · {left[one]} to review" * bool(left[one])
        for number, (one, name) in enumerate(criteria.items(), 1)
    }
    chosen = _select("Criterion", labels, chosen, f"{key}_box")
    st.session_state[key] = (chosen, left[chosen])
    return chosen


def _pick_student(queue: list[tuple[Seat, Mark]], names: dict[str, str], key: str) -> Seat:
    """The student in view stays until settled or skipped, and then gives way to the first who waits."""
    by_id = {seat.id: (seat, mark) for seat, mark in queue}
    chosen, was_reviewed = st.session_state.get(key, (None, False))
    if chosen not in by_id or (by_id[chosen][1].reviewed and not was_reviewed):
        skipped = st.session_state.get(f"{key}_skipped", set())
        waiting = (seat.id for seat, mark in queue if not mark.reviewed and seat.id not in skipped)
        chosen = next(waiting, queue[0][0].id)
    labels = {seat.id: f"{names[seat.id]} · {_standing(mark)}" for seat, mark in queue}
    chosen = _select("Student", labels, chosen, f"{key}_box")
    st.session_state[key] = (chosen, by_id[chosen][1].reviewed)
    return by_id[chosen][0]


def _select(label: str, labels: dict[str, str], chosen: str, key: str) -> str:
    """A list that follows `chosen`, unless the instructor has just picked from it."""
    st.session_state[key] = st.session_state.pop(f"{key}_picked", chosen)
    return st.selectbox(
        label,
        list(labels),
        format_func=labels.__getitem__,
        key=key,
        on_change=lambda: st.session_state.update({f"{key}_picked": st.session_state[key]}),
    )


def _skip(queue: list[tuple[Seat, Mark]], seat: Seat, key: str) -> None:
    st.session_state.setdefault(f"{key}_skipped", set()).add(seat.id)
    following, mark = queue[([one.id for one, _ in queue].index(seat.id) + 1) % len(queue)]
    st.session_state[key] = (following.id, mark.reviewed)


def _standing(mark: Mark) -> str:
    if mark.final_score is None:
        return "unscored"
    return f"{mark.final_score}" + (" · to review" if needs_review(mark) else " · reviewed" * mark.reviewed)


def _case(dossier: Dossier, criterion_id: str) -> None:
    criterion, result = dossier.rubric.dimension(criterion_id), dossier.result(criterion_id)
    assert result
    evidence_side, form_side = st.columns([3, 2])
    with evidence_side:
        markup.show("criterion_header.html", criterion=criterion, result=result, with_flags=True)
        facts = worst_first(facts_of(dossier, criterion_id))
        if facts and not (criterion.needs_report and dossier.filing.report_problem):
            markup.show("docket/templates/evidence.html", facts=facts)
    with form_side:
        with st.container(key="card_queue_form"):
            markup.heading("Settle it", level=2)
            settle_form(dossier, criterion_id, "queue")
        if result.trace:
            with st.container(key="card_queue_steps"):
                markup.show("reasoning.html", criterion=criterion, result=result)
    if result.raw_scores:
        opinion_columns(dossier, criterion_id, "queue")
