"""Groups of near-duplicate submissions, with the matching code of any two side by side."""

from dataclasses import dataclass, field
from textwrap import dedent

import streamlit as st

from courtroom.docket.matching import Stretch, matching_code
from courtroom.docket.similarity import FLAGGED_FROM, Group, Pair, Similarity, compare_class
from courtroom.export.class_record import ClassRecord
from courtroom.text import counted, shorten
from courtroom.ui.docket import earlier
from courtroom.ui.parts import markup
from courtroom.ui.parts.excerpts import SourceLine, code_lines
from courtroom.ui.shell.visit import Visit

_PAIRS_LISTED = 200
_STRETCHES_SHOWN = 8
_LINES_SHOWN = 500
_LONGEST_TITLE = 48
_CAUTION = "This is a reason to look, not proof of copying, and it changes no score."


@dataclass(frozen=True)
class _Comparison:
    """Kept until anyone's work changes."""

    inputs: object
    similarity: Similarity
    drawn: dict[Pair, str] = field(default_factory=dict)  # The HTML of each pair that was opened.


def show(visit: Visit, record: ClassRecord) -> None:
    st.caption(
        f"Two are alike if {FLAGGED_FROM:.0%} or more of the smaller submission's own code is also in the other. "
        "Names, comments and layout are ignored, and so are the starter's code and what much of the class shares."
    )
    earlier.show(visit, record)
    comparison = _compare(visit, record)
    similarity = comparison.similarity
    if similarity.left_out:
        markup.note("warn", "", similarity.left_out, title="Some work was set aside.")
    if not similarity.pairs:
        _say_none_was_found(similarity)
        return
    pair = _choose_pair(similarity.groups)
    first, second = pair.first.filing, pair.second.filing
    same_link = bool(first and second and first.repo == second.repo)
    markup.note("info", _CAUTION + " Both were handed in at the same link." * same_link)
    if pair not in comparison.drawn:
        comparison.drawn[pair] = _side_by_side(pair, similarity)
    st.html(comparison.drawn[pair])


def _say_none_was_found(similarity: Similarity) -> None:
    if similarity.could_compare:
        compared = f"{similarity.compared} of {similarity.submissions} submissions were compared."
        markup.empty_state("search", "No pair comes up to that share", compared)
    else:
        markup.empty_state(
            "search_off", "Nothing could be compared", "It takes two submissions with code of their own."
        )


def _choose_pair(groups: list[Group]) -> Pair:
    labels = [f"{number}. {_summary(group)}" for number, group in enumerate(groups, 1)]
    title = f"{counted(len(groups), 'group')}, the most alike first"
    group = groups[labels.index(st.selectbox(title, labels))]
    if len(group.pairs) == 1:
        return group.pairs[0]
    markup.note("info", "; ".join(work.title for work in group.works), title="Each is like at least one of the others:")
    labels = [f"{number}. {_both(pair)}" for number, pair in enumerate(group.pairs[:_PAIRS_LISTED], 1)]
    return group.pairs[labels.index(st.selectbox(f"{counted(len(group.pairs), 'pair')} in this group", labels))]


def _summary(group: Group) -> str:
    if len(group.pairs) == 1:
        return _both(group.pairs[0])
    first = shorten(group.works[0].title, _LONGEST_TITLE)
    return f"{first} and {counted(len(group.works) - 1, 'other')} · up to {group.pairs[0].share:.0%} alike"


def _both(pair: Pair) -> str:
    first, second = (shorten(work.title, _LONGEST_TITLE) for work in (pair.first, pair.second))
    return f"{first} and {second} · {pair.share:.0%} alike"


def _compare(visit: Visit, record: ClassRecord) -> _Comparison:
    """What was read before an interruption is in the store."""
    work = [(one.title, one.hearing and one.hearing.filing and one.hearing.id) for one in record.hand_ins]
    classes = [docket.id for docket in visit.store.dockets.all()]
    inputs = (record.docket.id, work, visit.store.parts.digest(record.docket.id, "earlier"), classes)
    kept: _Comparison | None = st.session_state.get("similarity")
    with markup.progress_bar("Reading the code, once") as advance:
        if kept is None or kept.inputs != inputs:
            kept = _Comparison(inputs, compare_class(record, advance, visit.access))
            st.session_state["similarity"] = kept
    return kept


def _side_by_side(pair: Pair, similarity: Similarity) -> str:
    stretches = matching_code(pair, similarity.ignored)
    return markup.rendered(
        "docket/templates/pair.html",
        works=(pair.first, pair.second),
        matches=[[(side, _lines(side)) for side in both] for both in stretches[:_STRETCHES_SHOWN]],
        more=len(stretches[_STRETCHES_SHOWN:]),
    )


def _lines(stretch: Stretch) -> tuple[SourceLine, ...]:
    text = dedent("\n".join(stretch.text.split("\n")[:_LINES_SHOWN]))
    return code_lines(text, stretch.path, stretch.first_line)
