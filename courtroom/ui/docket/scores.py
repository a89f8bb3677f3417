"""Students by criteria, as a heatmap that opens a hearing on a click."""

from collections.abc import Callable
from itertools import dropwhile
from math import ceil
from textwrap import wrap
from typing import Any

import streamlit as st

from courtroom.docket.statistics import mark_of
from courtroom.export.class_record import ClassRecord, needs_review
from courtroom.export.names import folded
from courtroom.rubric import Dimension
from courtroom.store.dockets import Seat
from courtroom.text import shorten
from courtroom.ui import markup, navigation
from courtroom.ui.colours import SCORE_COLOURS, VARIANCE_COLOURS
from courtroom.ui.heatmap import Cell, Column, Grid, heatmap
from courtroom.ui.visit import Visit

PER_PAGE = 30
_TITLE_CHARACTERS = 88  # Across the chart, in a window 1280 pixels wide.
_ORDERS: dict[str, Callable[[Seat], Any]] = {
    "In the roster's order": lambda seat: seat.position,
    "By name": lambda seat: folded(seat.entry.student),
    "Lowest score first": lambda seat: _overall(seat) or 0,
    "Highest score first": lambda seat: -(_overall(seat) or 0),
    "Most to review first": lambda seat: -sum(map(needs_review, seat.scorecard.marks)) if seat.scorecard else 0,
}
_NO_VERDICT = {"waiting": "waiting", "running": "grading", "failed": "failed", "done": "–"}


def show(visit: Visit, record: ClassRecord) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        figure = st.segmented_control(
            "Show", ("Scores", "Variance"), default="Scores", required=True, label_visibility="collapsed"
        )
        words = st.text_input(
            "Find a student",
            placeholder="Find a student",
            icon=":material/search:",
            label_visibility="collapsed",
            live=True,
        )
        order = st.selectbox("Order", list(_ORDERS), label_visibility="collapsed", filter_mode=None, width=220)
    seats = sorted((seat for seat in record.seats if _is_found(seat, words)), key=_ORDERS[order])
    if not seats:
        markup.empty_state("search_off", "No student matches", "Try fewer letters.")
        return
    card, pages = st.container(key="card_heatmap"), ceil(len(seats) / PER_PAGE)
    page = st.pagination(pages) if pages > 1 else 1
    with card:
        _heatmap(record, seats[(page - 1) * PER_PAGE : page * PER_PAGE], figure == "Variance")


def _heatmap(record: ClassRecord, seats: list[Seat], variance: bool) -> None:
    criteria = record.rubric.dimensions
    titles = _short_titles(criteria)
    markup.show("docket/templates/key.html", criteria=criteria, numbered=not titles, variance=variance)
    grid = Grid(
        tuple(map(Column, [*(titles or map(str, range(1, len(criteria) + 1))), "Overall"])),
        tuple(record.labels[seat.id] for seat in seats),
        tuple((*(_cell(seat, criterion, variance) for criterion in criteria), _total(seat)) for seat in seats),
        divider_before=len(criteria),
    )
    clicked = heatmap(grid, f"class_heatmap_{record.docket.id}", "Each student's result on each criterion")
    if clicked and clicked[0] < len(seats) and (hearing := seats[clicked[0]].hearing):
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


def _cell(seat: Seat, criterion: Dimension, variance: bool) -> Cell:
    mark, about = mark_of(seat, criterion.id), (seat.entry.student, criterion.name)
    if mark is None:
        return Cell(hover=(seat.entry.student, "No verdict"))
    if variance and mark.variance is None:
        return Cell("–", hover=(*about, "Too few opinions to compare"))
    if variance and mark.variance is not None:
        return Cell(
            str(mark.variance), VARIANCE_COLOURS[mark.variance], (*about, f"The judges are {mark.variance} apart")
        )
    if mark.final_score is None:
        return Cell("–", hover=(*about, "Unscored"))
    sign, state = (" ⚑", ", to review") if needs_review(mark) else (" ✓", ", reviewed") if mark.reviewed else ("", "")
    return Cell(
        f"{mark.final_score}{sign}", SCORE_COLOURS[mark.final_score], (*about, f"{mark.final_score} of 5{state}")
    )


def _total(seat: Seat) -> Cell:
    if overall := _overall(seat):
        return Cell(f"{overall:.1f}", SCORE_COLOURS[int(overall + 0.5)], (seat.entry.student, "Open the verdict"))
    return Cell(_NO_VERDICT[seat.state], hover=(seat.entry.student, "Incomplete" if seat.scorecard else seat.cause))


def _overall(seat: Seat) -> float | None:
    return seat.scorecard.overall_score if seat.scorecard else None


def _is_found(seat: Seat, words: str) -> bool:
    wanted, entry = folded(words), seat.entry
    text = " ".join(folded(f"{entry.student} {entry.id} {entry.email}")) if wanted else ""
    return all(word in text for word in wanted)
