"""The list of criteria, and the form of the one that is open."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from courtroom.authoring.editing import add_criterion, give_scale, move_criterion, worth_of
from courtroom.export.phrases import number
from courtroom.records.rubric import Fault
from courtroom.records.rubric.format import LARGEST_NUMBER
from courtroom.store.rubrics import Document
from courtroom.text import listed, shorten
from courtroom.ui.parts import markup
from courtroom.ui.parts.more import more_fields
from courtroom.ui.rubric import checks, levels, statutes
from courtroom.ui.rubric.parts import Part
from courtroom.ui.rubric.words import TARGETS

_LEVEL_HINTS = {5: "All that was asked", 4: "", 3: "Works, with a clear gap", 2: "", 1: "Missing"}


def show(whole: Part, faults: Sequence[Fault]) -> None:
    ids = [criterion["id"] for criterion in whole.data["dimensions"]]
    opened = next((one for one in (st.session_state.get(whole.key("open")), *ids) if one in ids), None)
    if opened:
        st.session_state.setdefault(whole.key("open"), opened)  # So that it stays open when it is no longer the first.
    listing, form = st.columns([1, 3], gap="medium")
    with listing:
        _list(whole, opened, {fault.criterion for fault in faults})
    with form:
        if opened is None:
            markup.empty_state("rule", "No criteria yet", "Add one on the left for each thing that you grade.")
        else:
            _form(whole, whole.child("dimensions", opened), [fault for fault in faults if fault.criterion == opened])


def _list(whole: Part, opened: str | None, unfinished: set[str]) -> None:
    criteria = whole.data["dimensions"]
    st.text_input("Rubric's name", live=True, **whole.child("rubric_metadata").bind("rubric_name"))
    markup.pressed_in(
        "rubric/templates/criteria.html",
        whole.key("criteria"),
        lambda criterion_id: st.session_state.update({whole.key("open"): criterion_id}),
        labels={criterion["id"]: _label(criterion) for criterion in criteria},
        opened=opened,
        unfinished=unfinished,
    )
    with st.form(whole.key("new_criterion"), clear_on_submit=True, border=False):
        st.text_input("New criterion", key=whole.key("new_name"), placeholder="Such as Tests")
        st.form_submit_button("Add the criterion", icon=":material/add:", width="stretch", on_click=_add, args=(whole,))
    worths = [worth for worth in map(worth_of, criteria) if worth is not None]
    if criteria and len(worths) == len(criteria):
        bonus = sum(worth for worth, one in zip(worths, criteria, strict=True) if one.get("bonus"))
        more = f", and {number(bonus)} more as a bonus" * bool(bonus)
        st.caption(f"{number(sum(worths) - bonus)} points in all{more}.")
    elif worths:
        without = [_label(one) for one, worth in zip(criteria, map(worth_of, criteria), strict=True) if worth is None]
        why = "Until then, the grade is a score from 1 to 5, in which criteria count by weight and not by points."
        markup.note("warn", why, title=f"Give points to {listed(without)}.")
    with st.expander("Security cap"):
        cap = "half" if any(criterion.get("scale") for criterion in criteria) else 3
        st.checkbox(
            f"A shell command built from input caps the whole score at {cap}",
            help="Otherwise it caps only the criterion that checks for it.",
            **whole.bind("security_cap", "overall", "overall".__eq__, lambda on: "overall" if on else "criterion"),
        )


def _label(criterion: Document) -> str:
    worth = worth_of(criterion)
    return shorten(criterion.get("name") or "Unnamed", 60) + ("" if worth is None else f" · {number(worth)}")


def _add(whole: Part) -> None:
    name = st.session_state[whole.key("new_name")].strip() or "New criterion"

    def add(document: Document, _: Document) -> None:
        others = list(document["dimensions"])
        criterion = add_criterion(document, name)
        if others and all(other.get("scale") for other in others):
            give_scale(criterion)  # One criterion with no points would turn the course's grade into a score out of 5.
        st.session_state[whole.key("open")] = criterion["id"]

    whole.change(add)


def _form(whole: Part, criterion: Part, faults: Sequence[Fault]) -> None:
    has_scale = bool(criterion.data.get("scale"))
    with st.container(key="card_live_criterion"):
        _particulars(criterion, faults)
        if not has_scale and (fold := more_fields("What each score means", criterion.key("levels"))):
            for score, hint in _LEVEL_HINTS.items():
                fold.text_input(
                    f"Score {score}", placeholder=hint, live=True, **criterion.child("levels").bind(str(score))
                )
        if fold := more_fields("Guidance for a model's judges", criterion.key("guidance")):
            with fold:
                _guidance(criterion)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.toggle("I score this one myself", **criterion.bind("manual", False))
            st.checkbox("Bonus", help="It adds to what is earned, up to full marks.", **criterion.bind("bonus", False))
            st.space("stretch")
            _arrange(whole, criterion)
    with st.container():  # Always there, so that what follows keeps its place and its state.
        if has_scale:
            levels.show(criterion)
        else:
            st.button(
                "Give it levels of your own",
                icon=":material/stairs:",
                help="Such as 0, 1 and 3 points, in place of a score from 1 to 5.",
                on_click=criterion.change,
                args=(lambda _, part: give_scale(part),),
            )
    checks.show(criterion, faults)
    statutes.show(criterion, faults)


def _particulars(criterion: Part, faults: Sequence[Fault]) -> None:
    name, target, points, weight = st.columns([4, 3, 2, 2])
    name.text_input("Criterion", live=True, **criterion.bind("name", None, shown=lambda text: text or ""))
    target.selectbox("It is about", filter_mode=None, **criterion.bind("target_artifact", None, labels=TARGETS))
    with points:
        _points(criterion)
    weight.number_input(
        "Weight",
        0.0,
        float(LARGEST_NUMBER),
        step=0.5,
        format="%g",
        help="Its say in the overall score. It multiplies the points.",
        **criterion.bind("weight", 1, float),
    )
    with st.container():
        checks.show_faults(fault for fault in faults if not fault.part)


def _points(criterion: Part) -> None:
    """A scale says what it is worth, so beside one the field is only there to be mended."""
    has_scale = bool(criterion.data.get("scale"))
    if has_scale and "points" not in criterion.data:
        return
    st.number_input(
        "Points",
        0.0,
        float(LARGEST_NUMBER),
        value=None,
        step=1.0,
        format="%g",
        placeholder="None",
        help="Leave it empty: the highest level says."
        if has_scale
        else "A score of 1 earns none of them, a 3 half and a 5 all.",
        **criterion.bind("points", None, lambda value: value and float(value), lambda value: value or None),
    )


def _guidance(criterion: Part) -> None:
    for field, label in (
        ("forensic_instruction", "What to look at"),
        ("success_pattern", "What success looks like"),
        ("failure_pattern", "What failure looks like"),
    ):
        st.text_area(label, height="content", **criterion.bind(field))
    on_repository = criterion.data["target_artifact"] == "github_repo"
    st.checkbox("The Tech Lead counts double", **criterion.bind("technical", on_repository))


def _arrange(whole: Part, criterion: Part) -> None:
    criteria = whole.data["dimensions"]
    for label, icon, by, last in (("Up", "arrow_upward", -1, criteria[0]), ("Down", "arrow_downward", 1, criteria[-1])):
        st.button(
            label,
            key=f"repeatable_{label}",
            icon=f":material/{icon}:",
            type="tertiary",
            disabled=criterion.data is last,
            on_click=criterion.change,
            args=(partial(move_criterion, by=by),),
        )
    st.button("Remove the criterion", icon=":material/delete:", type="tertiary", on_click=criterion.remove)
