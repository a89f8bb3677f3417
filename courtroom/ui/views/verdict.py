"""The verdict, in tabs, the Chief Justice's first."""

import re
from collections.abc import Callable
from functools import lru_cache

import streamlit as st

from courtroom.export.markdown import verdict_markdown
from courtroom.record import Audit, Remedy
from courtroom.ui import markup, navigation
from courtroom.ui.dossier import Dossier
from courtroom.ui.hear_again import hear_again_dialog
from courtroom.ui.hearing_header import dossier_in_view, hearing_header, hearing_notices
from courtroom.ui.offers import show_offer
from courtroom.ui.review import review_dialog
from courtroom.ui.views import chief_justice, decisions
from courtroom.ui.visit import Visit
from courtroom.ui.wording import hearing_name


def show(visit: Visit) -> None:
    dossier = dossier_in_view(visit)
    audit = dossier.audit
    with st.container(horizontal=True, vertical_alignment="center"):
        hearing_header(dossier, "Verdict")
        if audit:
            if st.button(
                "Hear again", icon=":material/replay:", help="With new commits, another bench or another rubric"
            ):
                hear_again_dialog(visit, dossier)
            _markdown_button(dossier, audit, "Download")
    hearing_notices(visit, dossier, shows_votes=False)
    if audit is None:
        markup.empty_state("gavel", "There is no verdict yet", "The Chief Justice rules once every judge has spoken.")
        return
    show_offer(dossier, audit)
    label, tab = navigation.open_tab(list(TABS), "verdict_tab")
    with tab:
        TABS[label](dossier, audit)


def _scores(dossier: Dossier, audit: Audit) -> None:
    if criterion_id := markup.pressed_in("score_steps.html", "score_steps", results=audit.criteria):
        review_dialog(dossier, criterion_id)


def _remediation(dossier: Dossier, audit: Audit) -> None:
    by_path: dict[str, list[Remedy]] = {}
    for remedy in audit.remediation:
        by_path.setdefault(remedy.path, []).append(remedy)
    if by_path:
        markup.show("remediation.html", by_path=by_path, names=dossier.names, filing=audit.submission)
    else:
        markup.empty_state("task_alt", "Nothing to mend", "The court has no repair to ask for.")


def _record(dossier: Dossier, audit: Audit) -> None:
    markup.show("record.html", audit=audit, hearing=dossier.hearing, rubric=dossier.rubric)


def _export(dossier: Dossier, audit: Audit) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        _markdown_button(dossier, audit, "Download the Markdown")
        st.download_button(
            "Download the JSON",
            lambda: _as_it_stands(dossier, audit).model_dump_json(indent=2),
            f"{_file_name(dossier)}.json",
            "application/json",
            icon=":material/data_object:",
            on_click="ignore",
        )
        st.caption("The Markdown, previewed below, is for the student. The JSON is for other programs.")
    with st.container(key="card_preview"):
        st.markdown(_preview(dossier))


def _as_it_stands(dossier: Dossier, shown: Audit) -> Audit:
    """Since this page was drawn, another tab may have changed a score."""
    return dossier.store.hearings.audit(dossier.id) or shown


def _markdown_button(dossier: Dossier, audit: Audit, label: str) -> None:
    st.download_button(
        label,
        lambda: verdict_markdown(_as_it_stands(dossier, audit)),
        f"{_file_name(dossier)}.md",
        "text/markdown",
        type="primary",
        icon=":material/download:",
        on_click="ignore",
    )


def _file_name(dossier: Dossier) -> str:
    return "-".join(["verdict", *re.findall(r"\w+", hearing_name(dossier.hearing))])[:80]


@lru_cache(maxsize=8)
def _preview(dossier: Dossier) -> str:
    return verdict_markdown(dossier.audit) if dossier.audit else ""


TABS: dict[str, Callable[[Dossier, Audit], None]] = {
    "Chief Justice": chief_justice.show,
    "Scores": _scores,
    "Remediation": _remediation,
    "Your decisions": decisions.show,
    "Record": _record,
    "Export": _export,
}
