"""What a score is settled on: the evidence, with the thing to look at first, and the submission's files."""

from collections.abc import Callable, Sequence

import streamlit as st

from courtroom.records.exhibit import Figure, Timeline
from courtroom.ui.hearing.parts.exhibits import show_exhibits
from courtroom.ui.hearing.parts.facts import Fact, facts_of, worst_first
from courtroom.ui.hearing.parts.files import Browser
from courtroom.ui.hearing.parts.report_pages import show_figure
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts import markup

_EVIDENCE, _FILES = "Evidence", "Files"


def show_grounds(view: HearingView, criterion_id: str, place: str, hide: Callable[[str], str] = str) -> None:
    """The files are loaded only when they are asked for."""
    key = f"grounds_{place}_{view.id}_{criterion_id}"
    browser = Browser(view, criterion_id, key, hide)
    evidence_tab, files_tab = st.tabs([_EVIDENCE, _FILES], key=key, on_change="rerun")
    if files_tab.open:
        with files_tab:
            browser.show()
        return
    facts = most_telling_first(view, criterion_id)

    def open_file(pressed: str) -> None:
        browser.open_at(facts[int(pressed)].place)
        st.session_state[key] = _FILES

    with evidence_tab:
        result = view.result(criterion_id)
        look_at = result.look_at if result else ()
        has_picture = _show_picture(view, facts, look_at)
        markup.pressed_in("grounds.html", f"{key}_facts", open_file, facts=facts, look_at=look_at, folded=has_picture)


def most_telling_first(view: HearingView, criterion_id: str) -> list[Fact]:
    """A security finding, what the doubt comes from, and then the worst. None where there is no report to find in."""
    if view.rubric.dimension(criterion_id).needs_report and view.filing.report_problem:
        return []
    result = view.result(criterion_id)
    doubted = {key: rank for rank, key in enumerate(result.look_at if result else ())}

    def rank(fact: Fact) -> tuple[bool, int]:
        is_alarm = fact.evidence.evidence_class == "SAFE_TOOLING" and fact.evidence.found
        return not is_alarm, doubted.get(fact.evidence.evidence_id, len(doubted))

    return sorted(worst_first(facts_of(view, criterion_id)), key=rank)


def _show_picture(view: HearingView, facts: Sequence[Fact], look_at: Sequence[str]) -> bool:
    """Where the first thing to look at is a diagram or a history, no list of facts shows it as well."""
    if not facts:
        return False
    first = facts[0].evidence
    figure = next((item.exhibit for item in view.evidence if isinstance(item.exhibit, Figure)), None)
    if figure and first.evidence_class == "DIAGRAM":
        with st.container(key="card_diagram"):
            markup.heading("The student's diagram", f"From page {figure.page} of the report.", level=2)
            show_figure(view, figure)
        return True
    if first.evidence_class == "HISTORY" and first.evidence_id in look_at:
        show_exhibits(view, [fact.evidence for fact in facts if isinstance(fact.evidence.exhibit, Timeline)])
    return False
