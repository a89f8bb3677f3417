"""Near-duplicate submissions, with their matching code side by side."""

from dataclasses import dataclass, field
from textwrap import dedent

import streamlit as st

from courtroom.docket.similarity import FLAGGED_FROM, Pair, Similarity, Stretch, compare_class, matching_code
from courtroom.export.class_record import ClassRecord
from courtroom.store.dockets import Entry, Student
from courtroom.text import counted
from courtroom.ui.parts import markup
from courtroom.ui.parts.excerpts import SourceLine, code_lines
from courtroom.ui.shell.visit import Visit

_PAIRS_LISTED = 200
_STRETCHES_SHOWN = 8
_LINES_SHOWN = 500
_CAUTION = "This is a reason to look, not proof of copying, and it changes no score."


@dataclass(frozen=True)
class _Comparison:
    """Kept until a student's work changes."""

    work: list[tuple[str, Entry, str | None]]
    similarity: Similarity
    drawn: dict[int, str] = field(default_factory=dict)  # The HTML of each pair that was opened, by its place.


def show(visit: Visit, record: ClassRecord) -> None:
    comparison = _compare(visit, record)
    similarity = comparison.similarity
    st.caption(
        f"Pairs in which {FLAGGED_FROM:.0%} or more of the smaller submission's own code is also in the other. "
        "Names, comments and layout are ignored, and so are the starter's code and what much of the class shares."
    )
    _say_what_was_left_out(record, similarity)
    if not similarity.pairs:
        compared = len(record.students) - len(similarity.not_compared)
        if compared < 2:
            markup.empty_state(
                "search_off", "Nothing could be compared", "It takes two submissions with code of their own."
            )
        else:
            markup.empty_state(
                "search",
                "No pair comes up to that share",
                f"{compared} of {len(record.students)} submissions were compared.",
            )
        return
    pairs = similarity.pairs[:_PAIRS_LISTED]
    labels = [
        f"{number}. {record.labels[pair.first.id]} and {record.labels[pair.second.id]} · {pair.share:.0%} alike"
        for number, pair in enumerate(pairs, 1)
    ]
    title = f"{counted(len(similarity.pairs), 'pair')}, the most alike first"
    place = st.selectbox(title, range(len(pairs)), format_func=labels.__getitem__)
    same_link = pairs[place].first.entry.repo == pairs[place].second.entry.repo
    markup.note("info", _CAUTION + " The roster gives both the same link." * same_link)
    if place not in comparison.drawn:
        comparison.drawn[place] = _side_by_side(record, pairs[place], similarity)
    st.html(comparison.drawn[place])


def _say_what_was_left_out(record: ClassRecord, similarity: Similarity) -> None:
    by_reason: dict[str, list[Student]] = {}
    for student, reason in similarity.not_compared:
        by_reason.setdefault(f"Not compared ({reason})", []).append(student)
    if similarity.mostly_common:
        by_reason["Compared in part (most of the code is shared by much of the class)"] = similarity.mostly_common
    if by_reason:
        lines = [f"{reason}: {_named(record, students)}." for reason, students in by_reason.items()]
        markup.note("warn", "", lines, title="Some work was set aside.")


def _named(record: ClassRecord, students: list[Student]) -> str:
    if len(students) == len(record.students):
        return "everyone"
    return ", ".join(record.labels[student.id] for student in students)


def _compare(visit: Visit, record: ClassRecord) -> _Comparison:
    """What was read before an interruption is in the store."""
    work = [
        (student.id, student.entry, student.hearing.id if student.hearing and student.hearing.filing else None)
        for student in record.students
    ]
    kept: _Comparison | None = st.session_state.get("similarity")
    with markup.progress_bar("Reading the code, once") as advance:
        if kept is None or kept.work != work:
            kept = _Comparison(work, compare_class(visit.store, record.docket.id, advance))
            st.session_state["similarity"] = kept
    return kept


def _side_by_side(record: ClassRecord, pair: Pair, similarity: Similarity) -> str:
    stretches = matching_code(record.store, pair, similarity.ignored)
    return markup.rendered(
        "docket/templates/pair.html",
        names=record.labels,
        students=(pair.first, pair.second),
        matches=[[(side, _lines(side)) for side in both] for both in stretches[:_STRETCHES_SHOWN]],
        more=len(stretches[_STRETCHES_SHOWN:]),
    )


def _lines(stretch: Stretch) -> tuple[SourceLine, ...]:
    text = dedent("\n".join(stretch.text.split("\n")[:_LINES_SHOWN]))
    return code_lines(text, stretch.path, stretch.first_line)
