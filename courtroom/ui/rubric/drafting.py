"""A model drafts criteria and checks from the assignment's text, and the instructor approves each."""

from dataclasses import dataclass, field
from secrets import token_hex
from threading import Event

import streamlit as st

from courtroom.authoring.drafting import draft_criteria
from courtroom.authoring.editing import blank, goals_in
from courtroom.bench.choice import open_bench
from courtroom.errors import CourtroomError
from courtroom.export.escape import inline
from courtroom.records.verdict import BenchChoice
from courtroom.store.rubrics import Document
from courtroom.text import counted
from courtroom.ui.parts import markup
from courtroom.ui.parts.bench_picker import pick_bench
from courtroom.ui.shell import background


@dataclass(frozen=True)
class _Draft:
    job: str = field(default_factory=lambda: f"draft_{token_hex(6)}")
    criteria: list[Document] = field(default_factory=list)  # It grows as the model answers.


def show() -> Document | None:
    """The rubric, once it is approved."""
    prose = st.text_area(
        "The assignment's text",
        key="assignment_text",
        height=180,
        placeholder="Paste the part that says what students hand in, and how it is graded.",
        persist_state="session",
    )
    bench = pick_bench("rubric", beside=st.container(width=360))
    draft: _Draft | None = st.session_state.get("rubric_draft")
    busy = draft is not None and background.is_running(draft.job)
    if st.button("Draft the criteria", icon=":material/edit_note:", disabled=busy or bench.kind == "rules"):
        st.session_state["rubric_draft"] = _start(bench.choose(), prose)
        st.rerun()
    if draft is None:
        if bench.kind == "rules":
            markup.note("info", "Drafting needs a model. Choose one as the bench.")
        return None
    if busy:
        st.fragment(_progress, run_every=background.POLL_SECONDS)(draft)
        return None
    if failure := background.failure(draft.job):
        markup.note("bad", failure)
    return _approve(draft) if draft.criteria else None


def _start(choice: BenchChoice, prose: str) -> _Draft:
    draft = _Draft()

    def work(stop: Event) -> None:
        ask = open_bench(choice, stop).ask
        assert ask
        for criterion in draft_criteria(ask, prose):
            draft.criteria.append(criterion)  # One by one, for the page to count.

    background.start(draft.job, work)
    return draft


def _progress(draft: _Draft) -> None:
    if not background.is_running(draft.job):
        st.rerun()
    markup.note("info", f"The model is drafting: {counted(len(draft.criteria), 'criterion', 'criteria')} so far.")
    st.button("Stop", on_click=background.stop, args=(draft.job,))


def _approve(draft: _Draft) -> Document | None:
    markup.heading("The model's draft", "It may be wrong. Untick what you do not want, and try each check next.", 2)
    document, goals = blank("Drafted rubric"), goals_in({"dimensions": draft.criteria})
    for criterion in draft.criteria:
        key = f"{draft.job}_{criterion['id']}"
        with st.container(key=f"card_{key}", gap="xsmall"):
            worth = f" · {counted(criterion['points'], 'point')}" if "points" in criterion else ""
            wanted = st.checkbox(f"**{inline(criterion['name'])}**{worth}", True, key=key, persist_state="session")
            levels, checks = st.columns(2)
            with levels:
                markup.show("rubric/templates/levels.html", criterion=criterion)
            kept = [
                check
                for check in criterion.get("checks", ())
                if checks.checkbox(
                    inline(goals[check["id"]]),
                    True,
                    key=f"{key}/{check['id']}",
                    disabled=not wanted,
                    persist_state="session",
                )
            ]
        if wanted:
            document["dimensions"].append(criterion | {"checks": kept})
    if not st.button("Approve and edit", type="primary"):
        return None
    if not document["dimensions"]:
        raise CourtroomError("Tick at least one criterion.")
    return document
