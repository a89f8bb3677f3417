"""Trying the open check on stored submissions, as it is written."""

from functools import lru_cache

import streamlit as st

from courtroom.authoring.editing import examined, take_suggestion
from courtroom.authoring.stored_work import decided_hearings
from courtroom.authoring.trial import Trial, names_in_use, try_check, warning_about
from courtroom.bench.choice import open_bench
from courtroom.errors import CourtroomError
from courtroom.export.escape import inline
from courtroom.records.rubric import Check, Target
from courtroom.store import Store
from courtroom.store.rubrics import Document
from courtroom.store.summaries import Hearing
from courtroom.text import counted
from courtroom.ui.hearing.parts.facts import Bearing, Fact
from courtroom.ui.parts import markup
from courtroom.ui.parts.bench_picker import pick_bench
from courtroom.ui.rubric.parts import Part
from courtroom.ui.rubric.scope import pick_class

_AT_FIRST = 10  # Submissions. Reading one for the first time takes a moment.
_ASKED = 5
_DECIDING = ("id", "probe", "value", "at_least", "paths", "language")
_BEARINGS: dict[bool | None, Bearing] = {True: "met", False: "unmet", None: "open"}


def show(part: Part, definition: Document, target: Target) -> None:
    """`definition` is the check itself, or the one that defines its fact."""
    check = _alone(definition, target)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        docket_id = pick_class(part.store, "Try it on", "The latest submissions", "trial_scope")
        hearings = decided_hearings(part.store, docket_id)
        if definition.get("probe") not in (None, "question"):
            st.button("Try it", icon=":material/play_arrow:", key=part.key("try"))  # Pressing it commits the fields.
        everyone = len(hearings) > _AT_FIRST and st.toggle(f"On all {len(hearings)}", key=part.key("everyone"))
    if not hearings:
        markup.note("info", "Once you have graded a submission, with any rubric, you can try this check on it here.")
    elif check and check.probe == "question":
        with markup.explained():
            _ask(part, hearings[:_ASKED], check, target)
    elif check:
        hearings = hearings if everyone else hearings[:_AT_FIRST]
        with st.spinner("Reading the submissions"):
            trials = [_try_once(part.store, hearing.id, check, target) for hearing in hearings]
        with st.container():  # Always there, so that the trials keep their place.
            if not any(trial.count for trial in trials):
                _suggest(part, hearings, check.values)
        _show_trials(hearings, trials, part.data.get("expect", True))
    elif not definition.get("value"):
        _suggest(part, hearings, ())


def _suggest(part: Part, hearings: list[Hearing], values: tuple[str, ...]) -> None:
    """So that nobody has to know what a library calls things."""
    names = names_in_use(part.store, [one.id for one in hearings[:_AT_FIRST]], part.data.get("probe", ""), values)
    key = part.key("suggestion")

    def take() -> None:
        name, st.session_state[key] = st.session_state[key], None
        if name:
            part.change(lambda _, check: take_suggestion(check, name))

    if names:
        label = "Did you mean one of these, which the submissions use?" if values else "The submissions often use these"
        st.pills(label, names, format_func=inline, key=key, on_change=take, wrap=True)


def _alone(definition: Document, target: Target) -> Check | None:
    """Only what decides the finding, so that other edits cost no new search. None if that is not valid yet."""
    fields = (*_DECIDING, "goal") if definition.get("probe") == "question" else _DECIDING
    bare = {field: definition[field] for field in fields if field in definition}
    rubric, _ = examined(
        {"dimensions": [{"id": "trial", "name": "Trial", "target_artifact": target, "checks": [bare]}]}
    )
    return rubric.dimensions[0].checks[0] if rubric else None


@lru_cache(maxsize=2048)
def _try_once(store: Store, hearing_id: str, check: Check, target: Target) -> Trial:
    return try_check(store, hearing_id, check, target)


def _ask(part: Part, hearings: list[Hearing], check: Check, target: Target) -> None:
    bench = pick_bench("rubric")
    asked = (check, target, bench, [hearing.id for hearing in hearings])
    if st.button(f"Ask the model about {counted(len(hearings), 'submission')}", icon=":material/play_arrow:"):
        ask = open_bench(bench.choose()).ask
        if ask is None:
            raise CourtroomError("The rule bench has no model to ask. Choose another bench.")
        with st.spinner("Asking the model", show_time=True):
            trials = [try_check(part.store, hearing.id, check, target, ask) for hearing in hearings]
        st.session_state["answered_trial"] = (asked, trials)
    answered, trials = st.session_state.get("answered_trial", (None, []))
    if answered == asked:
        _show_trials(hearings, trials, part.data.get("expect", True))


def _show_trials(hearings: list[Hearing], trials: list[Trial], expected: bool) -> None:
    rows = []
    for hearing, trial in zip(hearings, trials, strict=True):
        assert hearing.filing
        item = trial.evidence
        bearing = _BEARINGS[None if item.found is None else item.found is expected]
        places = [
            item.model_copy(update={"location": one.location, "content": one.content, "first_line": one.first_line})
            for one in trial.matches
        ]
        facts = [Fact(one, hearing.filing, bearing) for one in places or [item]]
        rows.append(
            {"hearing": hearing, "fact": Fact(item, hearing.filing, bearing), "places": facts, "count": trial.count}
        )
    with st.container():
        if warning := warning_about(trials):
            markup.note("warn", warning)
    markup.show("rubric/templates/trial.html", rows=rows, matching=sum(one.evidence.found is True for one in trials))
