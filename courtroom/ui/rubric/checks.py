"""A criterion's checks, and the form of the one that is open."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import streamlit as st

from courtroom.analysis.languages.grammars import LANGUAGES
from courtroom.authoring.editing import (
    add_any_of,
    add_check,
    any_ofs_in,
    definitions_in,
    goals_in,
    is_flaw,
    remove_check,
)
from courtroom.detectives.facts import BUILT_IN
from courtroom.records.rubric import Fault
from courtroom.records.rubric.faults import check_part, unused_fields
from courtroom.records.rubric.format import LARGEST_NUMBER
from courtroom.store.rubrics import Document
from courtroom.ui.parts import markup
from courtroom.ui.rubric import trying
from courtroom.ui.rubric.parts import Labels, Part
from courtroom.ui.rubric.rows import Row, Rows
from courtroom.ui.rubric.words import FIELDS, KINDS, fact_labels

_EXPECTED = {True: "True", False: "False"}
_KIND_TITLES: dict[str, str] = {probe: kind.title for probe, kind in KINDS.items()}
_ANY_OF = {"any_of": "At least one of several checks is met"}


def show(criterion: Part, faults: Sequence[Fault]) -> None:
    checks, goals = {one["id"]: one for one in criterion.data.get("checks", ())}, goals_in(criterion.document)
    faults_of = {one: [fault for fault in faults if fault.part == check_part(one)] for one in checks}
    markup.heading("Checks", _lead(criterion.data), level=2)
    _rows(criterion).show(
        [Row(check_id, check, bool(faults_of[check_id])) for check_id, check in checks.items()],
        goals,
        form=lambda check_id: _form(criterion, criterion.child("checks", check_id), goals, faults_of[check_id]),
        remove=lambda check_id: criterion.change(lambda document, part: remove_check(document, part, check_id)),
    )
    with st.container(key="card_add_check"):
        _add(criterion, goals)


def _rows(criterion: Part) -> Rows:
    return Rows(criterion, "check")


def show_faults(faults: Iterable[Fault]) -> None:
    for fault in faults:
        markup.note("warn", fault.problem, title=f"{FIELDS.get(fault.field, fault.field.capitalize())}:")


def _lead(criterion: Document) -> str:
    if criterion.get("manual"):
        return "You give the score. Checks are shown to you as evidence."
    if criterion.get("checks") and criterion.get("scale"):
        return "A check counts once a level needs it. Open a level above to choose its checks."
    if criterion.get("checks"):
        return "The share that is met sets the score, to within one point."
    return "With none, a model judges the passages that bear on it. With no model, it waits for your score."


def _form(criterion: Part, check: Part, goals: dict[str, str], faults: Sequence[Fault]) -> None:
    check_id = check.data["id"]
    is_any_of = check_id in any_ofs_in(check.document) and "any_of" in check.data
    if check.data.get("probe"):
        _definition(check)
    elif is_any_of:
        _alternatives(criterion, check, goals)
    elif check_id in BUILT_IN:
        st.caption(" ".join((BUILT_IN[check_id].find.__doc__ or "").split()))
    expected, weight, required = st.columns([2, 2, 5])
    expected.selectbox(
        "Met when it is",
        filter_mode=None,
        help="Choose False for something that students must not do.",
        **check.bind("expect", True, labels=_EXPECTED),
    )
    weight.number_input(
        "Check's weight",
        0.0,
        float(LARGEST_NUMBER),
        step=0.5,
        format="%g",
        help="Among this criterion's checks. At 0 it is shown, and not counted.",
        **check.bind("weight", 1, float),
    )
    others = [fact for fact in (*goals, check.data.get("requires")) if fact not in (None, check_id)]
    required.selectbox(
        "Counts only if",
        index=None,
        placeholder="Always",
        help="So that an empty repository earns nothing for what it avoids.",
        **check.bind("requires", None, labels=fact_labels(others, goals)),
    )
    with st.container():
        if check.data.get("probe") and not check.data.get("value") and faults:
            markup.note("info", f"Fill in “{KINDS[check.data['probe']].field}” to finish this check.")
        elif is_any_of and not check.data["any_of"]:
            markup.note("info", "Choose at least one of the checks above to finish this one.")
        elif check.data.get("requires", check_id) not in {*goals, check_id}:
            markup.note("warn", "“Counts only if” names a check that was removed. Clear it, or choose another.")
        else:
            show_faults(faults)
    if is_any_of:
        return
    definition = check.data if check.data.get("probe") else definitions_in(check.document).get(check_id, check.data)
    trying.show(check, definition, criterion.data["target_artifact"])


def _alternatives(criterion: Part, check: Part, goals: dict[str, str]) -> None:
    ids = [one["id"] for one in criterion.data["checks"]]
    chosen = list(check.data["any_of"])
    labels = {one: goals.get(one, one) for one in (*ids[: ids.index(check.data["id"])], *chosen)}
    if len(set(labels.values())) < len(labels):
        labels = fact_labels(labels, goals)
    st.text_input("What it shows", live=True, **check.bind("goal"))
    st.multiselect(
        "Any one of these is enough",
        placeholder="Choose among the checks above",
        help="They then count only through this check.",
        **check.bind_with("any_of", chosen, lambda part, entered: part.update(any_of=entered), labels),
    )
    st.text_input("Advice to a student who misses it", live=True, **check.bind("remediation"))


def _definition(check: Part) -> None:
    probe = check.data["probe"]
    kind, unused = KINDS[probe], unused_fields(probe)
    goal_side, kind_side = st.columns(2)
    goal_side.text_input("What it shows", live=True, **check.bind("goal"))
    kind_side.selectbox("Kind", filter_mode=None, **check.bind_with("probe", probe, _change_kind, _KIND_TITLES))
    value_side, paths_side = st.columns(2)
    label = kind.field if probe == "question" else f"{kind.field} :gray[(one a line; any may match)]"
    value_side.text_area(label, placeholder=kind.example, height=100, **_bind_lines(check, "value"))
    if "paths" not in unused:
        paths_side.text_area(
            "Where to look :gray[(optional)]",
            placeholder="Everywhere, or for example:\nsrc/\n*.ipynb",
            height=100,
            help="To find imports and calls in tests, name the tests here, as with `tests/`.",
            **_bind_lines(check, "paths"),
        )
    st.caption(kind.advice)
    advice_side, count_side, language_side = st.columns([5, 2, 2])
    if "at_least" not in unused:
        count_side.number_input("At least", 1, LARGEST_NUMBER, **check.bind("at_least", 1))
    if probe == "pattern":
        languages = {one: one or "Any" for one in ("", *LANGUAGES, check.data.get("language", ""))}
        language_side.selectbox("Language", **check.bind("language", labels=languages))
    advice_side.text_input("Advice to a student who misses it", live=True, **check.bind("remediation"))


def _change_kind(check: Document, probe: str) -> None:
    check["probe"] = probe
    for field in unused_fields(probe):
        check.pop(field, None)


def _bind_lines(check: Part, field: str) -> dict[str, Any]:
    return check.bind(
        field,
        shown=lambda value: value if isinstance(value, str) else "\n".join(value),
        kept=lambda text: text.split("\n") if "\n" in text else text,
    )


def _add(criterion: Part, goals: dict[str, str]) -> None:
    used = {check["id"] for check in criterion.data.get("checks", ())}
    local = any_ofs_in(criterion.document)  # Each holds only in its own criterion.
    unused = fact_labels((fact for fact in goals if fact not in used and fact not in local), goals)
    ready, own = st.columns(2)
    ready.selectbox(
        "Add a ready-made check",
        placeholder="Search: tests, README, commits…",
        **_adding(criterion, "add_ready", unused, _add_ready),
    )
    own.selectbox(
        "Add a check of your own",
        placeholder="Choose its kind",
        **_adding(criterion, "add_own", _KIND_TITLES | _ANY_OF if used else _KIND_TITLES, _add_own),
    )


def _adding(
    criterion: Part, name: str, labels: Labels, add: Callable[[Document, Document, str], None]
) -> dict[str, Any]:
    """The arguments of a menu that adds the chosen check, opens it, and is empty again."""
    arguments = criterion.choice(name, labels)

    def add_chosen() -> None:
        chosen, st.session_state[arguments["key"]] = st.session_state[arguments["key"]], None

        def edit(document: Document, part: Document) -> None:
            add(document, part, chosen)
            _rows(criterion).open(part["checks"][-1]["id"])

        if chosen:
            criterion.change(edit)

    return arguments | {"index": None, "on_change": add_chosen}


def _add_ready(_: Document, criterion: Document, fact: str) -> None:
    criterion.setdefault("checks", []).append({"id": fact} | ({"expect": False} if is_flaw(fact) else {}))


def _add_own(document: Document, criterion: Document, probe: str) -> None:
    if probe in _ANY_OF:
        add_any_of(document, criterion)
    else:
        add_check(document, criterion, "", probe)
