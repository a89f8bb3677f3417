"""Choosing who judges, with whether that bench can sit and where students' work would go."""

from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from courtroom.bench.choice import BENCH_NAMES, BenchStatus, bench_from_environment, bench_status, choose_bench
from courtroom.bench.status import likely_context
from courtroom.errors import CourtroomError
from courtroom.export.escape import inline
from courtroom.records.bench_kind import BenchKind
from courtroom.records.verdict import BenchChoice
from courtroom.ui.parts import markup

_STATUS_SECONDS = 5


@dataclass(frozen=True)
class PickedBench:
    kind: BenchKind
    model: str | None = None
    vision_model: str | None = None

    def choose(self) -> BenchChoice:
        """Call it when the hearing starts: only now is a remote provider contacted. Raises if it cannot sit."""
        return choose_bench(self.kind, self.model, self.vision_model)

    @property
    def likely_context(self) -> int | None:
        return _likely_context(self.kind, self.model)


def pick_bench(key: str, beside: DeltaGenerator | None = None, current: BenchChoice | None = None) -> PickedBench:
    """`current` is offered first. The list goes in `beside`, if given: a model's details need the full width."""
    # The details get a container even when there are none, so that what follows keeps its place and its state.
    corner, details = beside or st.container(), st.container()
    kinds = list(BENCH_NAMES)
    # The default is found once, so that the choice does not move under the instructor.
    if current is None and "default_bench" not in st.session_state:
        st.session_state["default_bench"] = _default_kind()
    kind = corner.selectbox(
        "Bench",
        kinds,
        kinds.index(current.kind if current else st.session_state["default_bench"]),
        BENCH_NAMES.__getitem__,
        key=f"{key}_bench",
        help="Who gives the three opinions: fixed rules, or a language model.",
        filter_mode=None,
        persist_state="session",
    )
    if kind == "rules":
        corner.caption(inline(_status(kind, None).detail))
        return PickedBench(kind)
    with details:
        picked = _pick_models(
            kind, f"{key}_{kind}", current if current and current.kind == kind else BenchChoice(kind=kind)
        )
        _show_status(_status(kind, picked.model), key)
    return picked


def _pick_models(kind: BenchKind, key: str, current: BenchChoice) -> PickedBench:
    status = _status(kind, None)
    offered = list(dict.fromkeys(filter(None, (current.model, status.model, *status.models, current.vision_model))))
    judging, looking = st.columns(2)
    model = judging.selectbox(
        "Model", offered, key=f"{key}_model", accept_new_options=True, placeholder="Its name", persist_state="session"
    )
    vision_model = looking.selectbox(
        "Vision model",
        offered,
        index=offered.index(current.vision_model) if current.vision_model else None,
        key=f"{key}_vision",
        accept_new_options=True,
        placeholder="None",
        help="Optional. It is also asked about the report's diagrams.",
        persist_state="session",
    )
    return PickedBench(kind, model, vision_model)


def _show_status(status: BenchStatus, key: str) -> None:
    if status.ready:
        markup.note("good", status.detail)
    else:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            markup.note("bad", f"{status.detail} {status.fix}".replace("with --model", "under Model"))
            st.button("Check again", key=f"{key}_check", icon=":material/refresh:", on_click=_status.clear)
    if status.leaves_machine:
        leaving = f"Excerpts of the code and the report will be sent to {status.sends_to}."
        markup.note("warn", leaving, title="Students' work will leave this machine.")


def _default_kind() -> BenchKind:
    try:
        return bench_from_environment() or choose_bench().kind
    except CourtroomError as error:
        markup.note("warn", str(error))
        return "rules"


@st.cache_resource(ttl=_STATUS_SECONDS, show_spinner=False)
def _status(kind: BenchKind, model: str | None) -> BenchStatus:
    return bench_status(kind, model)


@st.cache_resource(ttl=_STATUS_SECONDS, show_spinner=False)
def _likely_context(kind: BenchKind, model: str | None) -> int | None:
    return likely_context(kind, model)
