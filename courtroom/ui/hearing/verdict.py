"""The verdict, in tabs, the Chief Justice's first."""

import re
from collections.abc import Callable
from functools import lru_cache

import streamlit as st

from courtroom.export.markdown import verdict_markdown
from courtroom.records.verdict import Remedy, Verdict
from courtroom.ui.hearing import chief_justice, decisions
from courtroom.ui.hearing.parts.abstentions import offer_to_ask_again
from courtroom.ui.hearing.parts.hear_again import hear_again_dialog
from courtroom.ui.hearing.parts.hearing_header import hearing_header, hearing_in_view, hearing_notices
from courtroom.ui.hearing.parts.offers import show_offer
from courtroom.ui.hearing.parts.review import review_dialog
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts import markup
from courtroom.ui.parts.wording import hearing_name
from courtroom.ui.shell import navigation
from courtroom.ui.shell.visit import Visit


def show(visit: Visit) -> None:
    view = hearing_in_view(visit)
    verdict = view.verdict
    with st.container(horizontal=True, vertical_alignment="center"):
        hearing_header(view, "Verdict")
        if verdict:
            if st.button(
                "Hear again", icon=":material/replay:", help="With new commits, another bench or another rubric"
            ):
                hear_again_dialog(visit, view)
            _markdown_button(view, verdict, "Download")
    hearing_notices(visit, view, shows_votes=False)
    if verdict is None:
        markup.empty_state("gavel", "There is no verdict yet", "The Chief Justice rules once every judge has spoken.")
        return
    with st.container():  # Always there, so that the tabs keep their place.
        offer_to_ask_again(visit, view)
    show_offer(view, verdict)
    label, tab = navigation.open_tab(list(TABS), "verdict_tab")
    with tab:
        TABS[label](view, verdict)


def _scores(view: HearingView, verdict: Verdict) -> None:
    if criterion_id := markup.pressed_in("score_steps.html", "score_steps", results=verdict.criteria):
        review_dialog(view, criterion_id)


def _remediation(view: HearingView, verdict: Verdict) -> None:
    by_path: dict[str, list[Remedy]] = {}
    for remedy in verdict.remediation:
        by_path.setdefault(remedy.path, []).append(remedy)
    if by_path:
        markup.show("remediation.html", by_path=by_path, names=view.names, verdict=verdict)
    else:
        markup.empty_state("checklist", "No repairs are listed", "The court has none to ask for.")


def _record(view: HearingView, verdict: Verdict) -> None:
    markup.show("record.html", verdict=verdict, hearing=view.hearing, rubric=view.rubric)


def _export(view: HearingView, verdict: Verdict) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        full = st.toggle("The full record", help="Every argument, excerpt and step, and the ruling's factors.")
        _markdown_button(view, verdict, "Download the Markdown", full)
        st.download_button(
            "Download the JSON",
            lambda: _as_it_stands(view, verdict).model_dump_json(indent=2),
            f"{_file_name(view)}.json",
            "application/json",
            icon=":material/data_object:",
            on_click="ignore",
        )
        st.caption("The Markdown, previewed below, is for the student. The JSON is for other programs.")
    with st.container(key="card_preview"):
        st.markdown(_preview(view, full))


def _as_it_stands(view: HearingView, shown: Verdict) -> Verdict:
    """Since this page was drawn, another tab may have changed a score."""
    return view.store.hearings.verdict(view.id) or shown


def _markdown_button(view: HearingView, verdict: Verdict, label: str, full: bool = False) -> None:
    st.download_button(
        label,
        lambda: verdict_markdown(_as_it_stands(view, verdict), full),
        f"{_file_name(view)}.md",
        "text/markdown",
        type="primary",
        icon=":material/download:",
        on_click="ignore",
    )


def _file_name(view: HearingView) -> str:
    return "-".join(["verdict", *re.findall(r"\w+", hearing_name(view.hearing))])[:80]


@lru_cache(maxsize=8)
def _preview(view: HearingView, full: bool) -> str:
    return verdict_markdown(view.verdict, full) if view.verdict else ""


TABS: dict[str, Callable[[HearingView, Verdict], None]] = {
    "Chief Justice": chief_justice.show,
    "Scores": _scores,
    "Remediation": _remediation,
    "Your decisions": decisions.show,
    "Record": _record,
    "Export": _export,
}
