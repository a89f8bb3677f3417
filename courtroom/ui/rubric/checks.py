"""A criterion's checks, and the form of the one that is open."""

from collections.abc import Iterable, Sequence
from typing import Any

import streamlit as st

from courtroom.authoring.editing import add_check, definitions_in, goals_in, is_flaw, remove_check
from courtroom.detectives.catalog import BUILT_IN
from courtroom.detectives.checks.languages import LANGUAGES
from courtroom.rubric import Fault
from courtroom.rubric.faults import check_part, unused_fields
from courtroom.rubric.format import LARGEST_NUMBER
from courtroom.store.rubrics import Document
from courtroom.ui import markup
from courtroom.ui.rubric import trying
from courtroom.ui.rubric.parts import Part
from courtroom.ui.rubric.rows import Row, Rows
from courtroom.ui.rubric.words import FIELDS, KINDS, fact_label

_EXPECTED = {True: "True", False: "False"}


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
    if criterion.get("checks"):
        return "The share that is met sets the score, to within one point."
    return "With none, a model judges the passages that bear on it. With no model, it waits for your score."


def _form(criterion: Part, check: Part, goals: dict[str, str], faults: Sequence[Fault]) -> None:
    check_id = check.data["id"]
    if check.data.get("probe"):
        _definition(check)
    elif check_id in BUILT_IN:
        st.caption(" ".join((BUILT_IN[check_id].find.__doc__ or "").split()))
    expected, weight, required = st.columns([2, 2, 5])
    expected.selectbox(
        "Met when it is",
        list(_EXPECTED),
        format_func=_EXPECTED.__getitem__,
        filter_mode=None,
        help="Choose False for something that students must not do.",
        **check.bind("expect", True),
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
    required.selectbox(
        "Counts only if",
        [fact for fact in dict.fromkeys([*goals, check.data.get("requires")]) if fact not in (None, check_id)],
        index=None,
        format_func=lambda fact: fact_label(fact, goals),
        placeholder="Always",
        help="So that an empty repository earns nothing for what it avoids.",
        **check.bind("requires", None),
    )
    with st.container():
        if check.data.get("probe") and not check.data.get("value") and faults:
            markup.note("info", f"Fill in “{KINDS[check.data['probe']].field}” to finish this check.")
        elif check.data.get("requires", check_id) not in {*goals, check_id}:
            markup.note("warn", "“Counts only if” names a check that was removed. Clear it, or choose another.")
        else:
            show_faults(faults)
    definition = check.data if check.data.get("probe") else definitions_in(check.document).get(check_id, check.data)
    trying.show(check, definition, criterion.data["target_artifact"])


def _definition(check: Part) -> None:
    probe = check.data["probe"]
    kind, unused = KINDS[probe], unused_fields(probe)
    goal_side, kind_side = st.columns(2)
    goal_side.text_input("What it shows", live=True, **check.bind("goal"))
    kind_side.selectbox(
        "Kind", list(KINDS), format_func=_title, filter_mode=None, **check.bind_with("probe", probe, _change_kind)
    )
    value_side, paths_side = st.columns(2)
    label = kind.field if probe == "question" else f"{kind.field} :gray[(one a line; any may match)]"
    value_side.text_area(label, placeholder=kind.example, height=100, **_bind_lines(check, "value"))
    if "paths" not in unused:
        paths_side.text_area(
            "Where to look :gray[(optional)]",
            placeholder="Everywhere, or for example:\nsrc/\n*.ipynb",
            height=100,
            help="Python tests are searched only if you name them here, as with `tests/`.",
            **_bind_lines(check, "paths"),
        )
    st.caption(kind.advice)
    advice_side, count_side, language_side = st.columns([5, 2, 2])
    if "at_least" not in unused:
        count_side.number_input("At least", 1, LARGEST_NUMBER, **check.bind("at_least", 1))
    if probe == "pattern":
        languages = dict.fromkeys(["", *LANGUAGES, check.data.get("language", "")])
        language_side.selectbox("Language", languages, format_func=lambda one: one or "Any", **check.bind("language"))
    advice_side.text_input("Advice to a student who misses it", live=True, **check.bind("remediation"))


def _title(probe: Any) -> str:
    return KINDS[probe].title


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
    ready, own = st.columns(2)
    ready.selectbox(
        "Add a ready-made check",
        [fact for fact in goals if fact not in used],
        index=None,
        format_func=lambda fact: fact_label(fact, goals),
        placeholder="Search: tests, README, commits…",
        key=criterion.key("add_ready"),
        on_change=_add_chosen,
        args=(criterion, "add_ready"),
    )
    own.selectbox(
        "Add a check of your own",
        list(KINDS),
        index=None,
        format_func=_title,
        placeholder="Choose its kind",
        key=criterion.key("add_own"),
        on_change=_add_chosen,
        args=(criterion, "add_own"),
    )


def _add_chosen(criterion: Part, picker: str) -> None:
    chosen, st.session_state[criterion.key(picker)] = st.session_state[criterion.key(picker)], None

    def add(document: Document, part: Document) -> None:
        if picker == "add_own":
            add_check(document, part, "", chosen)
        else:
            part.setdefault("checks", []).append({"id": chosen} | ({"expect": False} if is_flaw(chosen) else {}))
        _rows(criterion).open(part["checks"][-1]["id"])

    if chosen:
        criterion.change(add)
