"""Near-duplicate submissions, with their matching code side by side."""

from dataclasses import dataclass, field
from textwrap import dedent

import streamlit as st

from courtroom.docket.similarity import FLAGGED_FROM, Pair, Similarity, Stretch, compare_class, matching_code
from courtroom.export.class_record import ClassRecord
from courtroom.store.dockets import Entry
from courtroom.text import counted
from courtroom.ui import markup
from courtroom.ui.excerpts import Line, code_lines
from courtroom.ui.visit import Visit

_PAIRS_LISTED = 200
_STRETCHES_SHOWN = 8
_LINES_SHOWN = 80
_CAUTION = "This is a reason to look, not proof of copying, and it changes no score."


@dataclass(frozen=True)
class _Comparison:
    """Kept until a student's work changes."""

    work: list[tuple[Entry, str]]
    similarity: Similarity
    drawn: dict[int, str] = field(default_factory=dict)  # The HTML of each pair that was opened, by its place.


def show(visit: Visit, record: ClassRecord) -> None:
    comparison = _compare(visit, record)
    similarity = comparison.similarity
    st.caption(
        f"Pairs in which {FLAGGED_FROM:.0%} or more of the smaller submission's own code is also in the other. "
        "Names, comments and layout are ignored, and so are the starter's code and what much of the class shares."
    )
    if not similarity.pairs:
        markup.empty_state("verified", "No two submissions are alike", "No pair comes up to that share.")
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


def _compare(visit: Visit, record: ClassRecord) -> _Comparison:
    """What was read before an interruption is in the store."""
    work = [(seat.entry, seat.hearing.id) for seat in record.seats if seat.hearing and seat.hearing.filing]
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
        seats=(pair.first, pair.second),
        matches=[[(side, _lines(side)) for side in both] for both in stretches[:_STRETCHES_SHOWN]],
        more=len(stretches[_STRETCHES_SHOWN:]),
    )


def _lines(stretch: Stretch) -> tuple[Line, ...]:
    text = dedent("\n".join(stretch.text.split("\n")[:_LINES_SHOWN]))
    return code_lines(text, stretch.path, stretch.first_line)
