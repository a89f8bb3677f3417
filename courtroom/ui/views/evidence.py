"""What the detectives found, by criterion or by detective."""

from functools import lru_cache

import streamlit as st

from courtroom.record import Detective
from courtroom.ui import markup, navigation
from courtroom.ui.criterion_picker import pick_criterion
from courtroom.ui.dossier import Dossier
from courtroom.ui.evidence_cards import evidence_cards
from courtroom.ui.exhibits import show_exhibits
from courtroom.ui.facts import Fact, all_facts, facts_of, worst_first
from courtroom.ui.hearing_header import open_hearing_page
from courtroom.ui.visit import Visit
from courtroom.ui.wording import DETECTIVE_NAMES


def show(visit: Visit) -> None:
    dossier = open_hearing_page(visit, "Evidence", shows_votes=False)
    if not dossier.evidence and not dossier.audit:
        markup.empty_state("search", "No evidence yet", "It appears here as soon as the detectives are done.")
        return
    label, tab = navigation.open_tab(["By criterion", "By detective"], "evidence_tab")
    with tab:
        if label == "By criterion":
            _criterion(dossier, pick_criterion(dossier))
        else:
            _detectives(dossier)


def _criterion(dossier: Dossier, criterion_id: str) -> None:
    facts = worst_first(facts_of(dossier, criterion_id))
    criterion, result = dossier.rubric.dimension(criterion_id), dossier.result(criterion_id)
    markup.show("criterion_header.html", criterion=criterion, result=result, with_flags=False)
    if not facts:
        markup.empty_state("search_off", "No evidence", "This criterion has no checks, and no passage bears on it.")
        return
    markup.show("tally.html", facts=facts)
    show_exhibits(dossier, [fact.evidence for fact in facts])
    evidence_cards(dossier, facts)


def _detectives(dossier: Dossier) -> None:
    detectives = [one for one in DETECTIVE_NAMES if any(item.detective == one for item in dossier.evidence)]
    chosen = st.pills(
        "Detective",
        detectives,
        default=next(iter(detectives), None),
        format_func=DETECTIVE_NAMES.__getitem__,
        required=True,
        label_visibility="collapsed",
    )
    st.html(_findings_of(dossier, chosen))


@lru_cache(maxsize=8)
def _findings_of(dossier: Dossier, detective: Detective | None) -> str:
    """Under the first criterion that each fact bears on."""
    headings = {
        item.evidence_id: criterion.name
        for criterion in reversed(dossier.rubric.dimensions)
        for item in criterion.evidence_among(dossier.evidence)
    }
    groups: dict[str, list[Fact]] = {}
    for fact in all_facts(dossier):
        if fact.evidence.detective == detective:
            groups.setdefault(headings.get(fact.evidence.evidence_id, "Integrity"), []).append(fact)
    return markup.rendered("detective.html", groups=groups, unfolded=False)
