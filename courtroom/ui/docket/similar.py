"""Near-duplicate submissions, with their matching code side by side."""

from textwrap import dedent

import streamlit as st

from courtroom.docket.similarity import FLAGGED_FROM, Pair, Similarity, Stretch, compare_class, matching_code
from courtroom.export.class_record import ClassRecord
from courtroom.text import counted
from courtroom.ui import markup
from courtroom.ui.excerpts import Line, code_lines
from courtroom.ui.visit import Visit

_PAIRS_LISTED = 200
_STRETCHES_SHOWN = 8
_LINES_SHOWN = 80
_CAUTION = "This is a reason to look, not proof of copying, and it changes no score."


def show(visit: Visit, record: ClassRecord) -> None:
    similarity = _similarity(visit, record)
    st.caption(
        f"Pairs in which {FLAGGED_FROM:.0%} or more of the smaller submission's own code is also in the other. "
        "Names, comments and layout are ignored, and so are the starter's code and what much of the class shares."
    )
    if not similarity.pairs:
        markup.empty_state("verified", "No two submissions are alike", "No pair comes up to that share.")
        return
    pairs = similarity.pairs[:_PAIRS_LISTED]
    labels = [
        f"{number}. {pair.first.entry.student} and {pair.second.entry.student} · {pair.share:.0%} alike"
        for number, pair in enumerate(pairs, 1)
    ]
    title = f"{counted(len(similarity.pairs), 'pair')}, the most alike first"
    _side_by_side(visit, pairs[st.selectbox(title, range(len(pairs)), format_func=labels.__getitem__)], similarity)


def _similarity(visit: Visit, record: ClassRecord) -> Similarity:
    """Kept until a student's work changes. What was read before an interruption is in the store."""
    state = [(seat.entry, seat.hearing.id) for seat in record.seats if seat.hearing and seat.hearing.filing]
    kept: tuple[object, Similarity] | None = st.session_state.get("similarity")
    if kept and kept[0] == state:
        return kept[1]
    bar = st.empty()
    similarity = compare_class(visit.store, record.docket.id, lambda done: bar.progress(done, "Reading the code, once"))
    bar.empty()
    st.session_state["similarity"] = (state, similarity)
    return similarity


def _side_by_side(visit: Visit, pair: Pair, similarity: Similarity) -> None:
    same_link = " The roster gives both the same link." * (pair.first.entry.repo == pair.second.entry.repo)
    markup.note("info", _CAUTION + same_link)
    stretches = matching_code(visit.store, pair, similarity.ignored)
    markup.show(
        "docket/templates/pair.html",
        seats=(pair.first, pair.second),
        matches=[[(side, _lines(side)) for side in both] for both in stretches[:_STRETCHES_SHOWN]],
        more=len(stretches[_STRETCHES_SHOWN:]),
    )


def _lines(stretch: Stretch) -> tuple[Line, ...]:
    text = dedent("\n".join(stretch.text.split("\n")[:_LINES_SHOWN]))
    return code_lines(text, stretch.path, stretch.first_line)
