"""A model drafts checks for a published rubric, and the instructor approves them."""

from dataclasses import dataclass, field
from secrets import token_hex
from threading import Event

import streamlit as st

from courtroom.authoring.drafting import Draft, draft_rubric
from courtroom.authoring.editing import goals_in
from courtroom.errors import CourtroomError
from courtroom.export.phrases import usage_phrase
from courtroom.records.rubric import document_of
from courtroom.records.verdict import BenchChoice
from courtroom.store.rubrics import Document
from courtroom.ui.parts import markup
from courtroom.ui.parts.bench_picker import pick_bench
from courtroom.ui.shell import background

_PASTED = "Drafted rubric.md"


@dataclass
class _Job:
    name: str = field(default_factory=lambda: f"draft_{token_hex(6)}")
    step: str = "The model is starting."
    draft: Draft | None = None


def show() -> Document | None:
    """The rubric, once it is approved."""
    uploading, pasting = st.columns(2)
    upload = uploading.file_uploader("The rubric as you published it, or its JSON", max_upload_size=5)
    text = pasting.text_area(
        "Or its text",
        key="assignment_text",
        height=120,
        placeholder="Paste the rubric, or the whole assignment.",
        disabled=upload is not None,
        persist_state="session",
    )
    bench = pick_bench("rubric", beside=st.container(width=360))
    job: _Job | None = st.session_state.get("rubric_draft")
    busy = job is not None and background.is_running(job.name)
    st.caption("Only the rubric is sent. With its checks, the rule bench can grade a class with no model.")
    if st.button("Draft the checks", icon=":material/edit_note:", disabled=busy or bench.kind == "rules"):
        if upload is None and not text.strip():
            raise CourtroomError("Upload the rubric, or paste its text.")
        name, data = (upload.name, upload.getvalue()) if upload else (_PASTED, text.encode())
        st.session_state["rubric_draft"] = _start(bench.choose(), name, data)
        st.rerun()
    if job is None:
        if bench.kind == "rules":
            markup.note("info", "Drafting needs a model. Choose one as the bench.")
        return None
    if busy:
        st.fragment(_progress, run_every=background.POLL_SECONDS)(job)
        return None
    if failure := background.failure(job.name):
        markup.note("bad", failure)
    return _approve(job.draft) if job.draft else None


def _start(choice: BenchChoice, name: str, data: bytes) -> _Job:
    job = _Job()

    def tell(step: str) -> None:
        job.step = step

    def work(stop: Event) -> None:
        job.draft = draft_rubric(choice, name, data, stop, tell)

    background.start(job.name, work)
    return job


def _progress(job: _Job) -> None:
    if not background.is_running(job.name):
        st.rerun()
    markup.note("info", job.step)
    st.button("Stop", on_click=background.stop, args=(job.name,))


def _approve(draft: Draft) -> Document | None:
    document = document_of(draft.rubric)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        markup.heading("The model's draft", "It may be wrong. Next, you can try each check and change it.", 2)
        if st.button("Approve and edit", type="primary"):
            return document
    markup.note("info", draft.summary, draft.notes)
    markup.show("rubric/templates/overview.html", criteria=document["dimensions"], goals=goals_in(document))
    if spent := usage_phrase(draft.usage):
        st.caption(f"Model use: {spent}")
    return None
