"""Students by criteria, as a heatmap that opens a hearing on a click."""

from collections.abc import Callable
from itertools import dropwhile
from math import ceil
from textwrap import wrap
from typing import Any

import streamlit as st

from courtroom.docket.statistics import grade_of
from courtroom.export.class_record import ClassRecord, needs_review
from courtroom.export.names import folded
from courtroom.export.phrases import card_number, number
from courtroom.export.standing import standing_phrase
from courtroom.justice.totals import is_in_points
from courtroom.records.arithmetic import HIGHEST
from courtroom.records.rubric import Dimension
from courtroom.records.scale import in_points
from courtroom.store.classes import Student
from courtroom.text import shorten
from courtroom.ui.parts import markup
from courtroom.ui.parts.colours import SCORE_COLOURS, VARIANCE_COLOURS, shade
from courtroom.ui.parts.heatmap import Column, Grid, GridCell, heatmap
from courtroom.ui.shell import navigation
from courtroom.ui.shell.visit import Visit

PER_PAGE = 30
_HOVER_CHARACTERS = 60
_TITLE_CHARACTERS = 88  # Across the chart, in a window 1280 pixels wide.
_ORDERS: dict[str, Callable[[Student], Any]] = {
    "In the roster's order": lambda student: student.position,
    "By name": lambda student: folded(student.name),
    "Lowest score first": lambda student: _standing(student),
    "Highest score first": lambda student: -_standing(student),
    "Most to review first": lambda student: (
        -sum(map(needs_review, student.scorecard.grades)) if student.scorecard else 0
    ),
}
_NO_VERDICT = {"waiting": "waiting", "running": "grading", "failed": "failed", "done": "–"}


def show(visit: Visit, record: ClassRecord) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        figure = st.segmented_control(
            "Show", ("Scores", "Variance", "Doubt"), default="Scores", required=True, label_visibility="collapsed"
        )
        words = st.text_input(
            "Find a student",
            placeholder="Find a student",
            icon=":material/search:",
            label_visibility="collapsed",
            live=True,
        )
        order = st.selectbox("Order", list(_ORDERS), label_visibility="collapsed", filter_mode=None, width=220)
    students = sorted((student for student in record.students if _is_found(student, words)), key=_ORDERS[order])
    if not students:
        markup.empty_state("search_off", "No student matches", "Try fewer letters.")
        return
    card, pages = st.container(key="card_heatmap"), ceil(len(students) / PER_PAGE)
    page = st.pagination(pages) if pages > 1 else 1
    with card:
        _heatmap(record, students[(page - 1) * PER_PAGE : page * PER_PAGE], figure)


def _heatmap(record: ClassRecord, students: list[Student], figure: str) -> None:
    criteria = record.rubric.dimensions
    titles = _short_titles(criteria)
    markup.show("docket/templates/key.html", criteria=criteria, numbered=not titles, figure=figure)
    grid = Grid(
        tuple(
            map(
                Column,
                [
                    *(titles or map(str, range(1, len(criteria) + 1))),
                    "Points" if is_in_points(record.rubric) else "Overall",
                ],
            )
        ),
        tuple(record.labels[student.id] for student in students),
        tuple(
            (*(_cell(student, criterion, figure) for criterion in criteria), _total(student)) for student in students
        ),
        divider_before=len(criteria),
    )
    clicked = heatmap(grid, f"class_heatmap_{record.docket.id}", "Each student's result on each criterion")
    if clicked and clicked[0] < len(students) and (hearing := students[clicked[0]].hearing):
        if not hearing.scorecard:
            navigation.go_to("Live hearing", hearing=hearing.id)
        if clicked[1] == len(criteria):
            navigation.go_to("Verdict", hearing=hearing.id)
        navigation.go_to("Judges", hearing=hearing.id, criterion=criteria[clicked[1]].id)


def _short_titles(criteria: tuple[Dimension, ...]) -> list[str]:
    """The first words of each name that fit above its column. Empty if they do not tell them apart."""
    room = _TITLE_CHARACTERS // (len(criteria) + 1)
    titles = []
    for criterion in criteria:
        words = dropwhile(lambda word: len(word) > room, criterion.name.split())
        title = next(iter(wrap(" ".join(words), room, break_long_words=False)), "")
        titles.append(shorten(title[0].upper() + title[1:] if len(title) > 2 else criterion.name, room))
    return titles if room > 5 and len(set(titles)) == len(titles) else []


def _cell(student: Student, criterion: Dimension, figure: str) -> GridCell:
    grade, about = grade_of(student, criterion.id), (student.name, criterion.name)
    if grade is None:
        return GridCell(hover=(student.name, "No verdict"))
    if figure == "Doubt":
        return GridCell.of_doubt(grade.doubt, *about)
    if figure == "Variance":
        if grade.gap is None:
            return GridCell("–", hover=(*about, "Too few opinions to compare"))
        apart = f"The judges are {in_points(grade.gap)} apart"
        return GridCell(number(grade.gap), VARIANCE_COLOURS[shade(grade.variance)], (*about, apart))
    if grade.number is None:
        return GridCell("–", hover=(*about, "Unscored"))
    sign, state = (" ⚑", ", to review") if needs_review(grade) else (" ✓", ", reviewed") if grade.reviewed else ("", "")
    given, most = number(grade.number), in_points(criterion.own_scale.points[-1]) if criterion.scale else HIGHEST
    doubt = () if grade.doubt is None else (f"Doubt {grade.doubt:.0%}",)
    hover = (*about, f"{given} of {most}{state}", *doubt)
    return GridCell(f"{given}{sign}", SCORE_COLOURS[shade(grade.final_score)], hover)


def _total(student: Student) -> GridCell:
    if given := card_number(student.scorecard):
        standing = standing_phrase(student)
        hover = (student.name, *wrap(standing, _HOVER_CHARACTERS), "Open the verdict")
        return GridCell(given + " *" * bool(standing), SCORE_COLOURS[shade(_overall(student))], hover)
    return GridCell(
        _NO_VERDICT[student.state], hover=(student.name, "Incomplete" if student.scorecard else student.cause)
    )


def _overall(student: Student) -> float | None:
    return student.scorecard.overall_score if student.scorecard else None


def _standing(student: Student) -> float:
    """Those with no grade come below a grade of 0."""
    grade = student.scorecard.number if student.scorecard else None
    return -1 if grade is None else grade


def _is_found(student: Student, words: str) -> bool:
    wanted, entry = folded(words), student.entry
    text = " ".join(folded(f"{entry.student} {entry.id} {entry.email}")) if wanted else ""
    return all(word in text for word in wanted)
