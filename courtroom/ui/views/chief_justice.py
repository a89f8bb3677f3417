"""The verdict's first tab: the ruling, what waits for the instructor, and the decision factors."""

import streamlit as st

from courtroom.hearing.settle import count_as_not_handed_in
from courtroom.justice.wording import counted
from courtroom.record import Audit, CriterionResult
from courtroom.ui import markup, navigation
from courtroom.ui.dossier import Dossier, awaits_review
from courtroom.ui.review import review_dialog
from courtroom.ui.settling import saved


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
    markup.show("ruling.html", audit=audit)


def _unscored(dossier: Dossier, unscored: list[CriterionResult]) -> None:
    if not unscored:
        return
    with st.container(key="card_unscored"):
        title = f"{counted(len(unscored), 'criterion waits', 'criteria wait')} for you"
        markup.heading(title, "The court gives no score that it cannot support. Settle these to get a total.", level=2)
        for result in unscored:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                markup.show("unscored.html", result=result)
                if st.button("Score it", key=f"score_{result.criterion_id}"):
                    review_dialog(dossier, result.criterion_id)
        on_report = [one for one in unscored if dossier.rubric.dimension(one.criterion_id).needs_report]
        label = "Count the report as not handed in"
        if on_report and dossier.filing.report_problem and st.button(label, help="Each of its criteria scores 1"):
            audits = [count_as_not_handed_in(dossier.store, dossier.id, one.criterion_id) for one in on_report]
            saved(dossier, audits[-1])
