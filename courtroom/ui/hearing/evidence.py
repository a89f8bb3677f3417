"""What the detectives found, by criterion or by detective."""

from functools import lru_cache

import streamlit as st

from courtroom.records.verdict import Detective
from courtroom.ui.hearing.parts.criterion_picker import pick_criterion
from courtroom.ui.hearing.parts.evidence_cards import evidence_cards
from courtroom.ui.hearing.parts.exhibits import show_exhibits
from courtroom.ui.hearing.parts.facts import Fact, all_facts, facts_of, worst_first
from courtroom.ui.hearing.parts.hearing_header import open_hearing_page
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts import markup
from courtroom.ui.parts.wording import DETECTIVE_NAMES
from courtroom.ui.shell import navigation
from courtroom.ui.shell.visit import Visit


def show(visit: Visit) -> None:
    view = open_hearing_page(visit, "Evidence", shows_votes=False)
    if not view.evidence and not view.verdict:
        markup.empty_state("search", "No evidence yet", "It appears here as soon as the detectives are done.")
        return
    label, tab = navigation.open_tab(["By criterion", "By detective"], "evidence_tab")
    with tab:
        if label == "By criterion":
            _criterion(view, pick_criterion(view))
        else:
            _detectives(view)


def _criterion(view: HearingView, criterion_id: str) -> None:
    facts = worst_first(facts_of(view, criterion_id))
    criterion, result = view.rubric.dimension(criterion_id), view.result(criterion_id)
    markup.show("criterion_header.html", criterion=criterion, result=result, with_flags=False)
    if not facts:
        markup.empty_state("search_off", "No evidence", "This criterion has no checks, and no passage bears on it.")
        return
    markup.show("tally.html", facts=facts)
    show_exhibits(view, [fact.evidence for fact in facts])
    evidence_cards(view, facts)


def _detectives(view: HearingView) -> None:
    detectives = [one for one in DETECTIVE_NAMES if any(item.detective == one for item in view.evidence)]
    chosen = st.pills(
        "Detective",
        detectives,
        default=next(iter(detectives), None),
        format_func=DETECTIVE_NAMES.__getitem__,
        required=True,
        label_visibility="collapsed",
    )
    st.html(_findings_of(view, chosen))


@lru_cache(maxsize=8)
def _findings_of(view: HearingView, detective: Detective | None) -> str:
    """Under the first criterion that each fact bears on."""
    headings = {
        item.evidence_id: criterion.name
        for criterion in reversed(view.rubric.dimensions)
        for item in criterion.evidence_among(view.evidence)
    }
    groups: dict[str, list[Fact]] = {}
    for fact in all_facts(view):
        if fact.evidence.detective == detective:
            groups.setdefault(headings.get(fact.evidence.evidence_id, "Integrity"), []).append(fact)
    return markup.rendered("detective.html", groups=groups, unfolded=False)
