"""The verdict's first tab: the ruling, what waits for the instructor, and the decision factors."""

import streamlit as st

from courtroom.export.escape import inline
from courtroom.hearing.settle import count_as_not_handed_in
from courtroom.justice.wording import counted
from courtroom.record import Audit, CriterionResult
from courtroom.text import shorten
from courtroom.ui import markup, navigation
from courtroom.ui.dossier import Dossier, awaits_review
from courtroom.ui.review import review_dialog
from courtroom.ui.settling import saved

_LONGEST_TILE = 38


def show(dossier: Dossier, audit: Audit) -> None:
    markup.show("banner.html", audit=audit)
    with st.container():
        _unscored(dossier, [result for result in audit.criteria if result.final_score is None])
        if audit.flags:
            markup.note("warn", "They changed no score.", audit.flags, title="Matters of integrity.")
        if flagged := [result for result in audit.criteria if result.final_score and awaits_review(result)]:
            with st.container(horizontal=True, vertical_alignment="center"):
                title = f"{counted(len(flagged), 'criterion is', 'criteria are')} flagged for your review:"
                markup.note("warn", ", ".join(result.name for result in flagged), title=title)
                navigation.page_link("Disagreements", "See why", hearing=dossier.id)
    _tiles(dossier, audit)
    markup.show("ruling.html", audit=audit)


def _tiles(dossier: Dossier, audit: Audit) -> None:
    grid = st.grid(min_column_width=175, gap="xsmall")
    for position, result in enumerate(audit.criteria):
        label = f"**{result.final_score or '–'}** {inline(shorten(result.name, _LONGEST_TILE))}"
        if grid.button(label, key=f"tile_{result.final_score or 0}_{position}", width="stretch", wrap=True):
            review_dialog(dossier, result.criterion_id)


def _unscored(dossier: Dossier, unscored: list[CriterionResult]) -> None:
    if not unscored:
        return
    with st.container(key="card_unscored", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            title = f"{counted(len(unscored), 'criterion waits', 'criteria wait')} for you"
            markup.heading(title, "There is no overall score until each is settled.", level=2)
            _offer_report_as_missing(dossier, unscored)
        for result in unscored:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                markup.show("unscored.html", result=result)
                if st.button("Score it", key=f"score_{result.criterion_id}", size="small"):
                    review_dialog(dossier, result.criterion_id)


def _offer_report_as_missing(dossier: Dossier, unscored: list[CriterionResult]) -> None:
    on_report = [one.criterion_id for one in unscored if dossier.rubric.dimension(one.criterion_id).needs_report]
    if not on_report or not dossier.filing.report_problem:
        return
    if st.button("Count the report as not handed in", type="primary", help="Each of its criteria then scores 1"):
        audits = [count_as_not_handed_in(dossier.store, dossier.id, criterion_id) for criterion_id in on_report]
        saved(dossier, audits[-1])
