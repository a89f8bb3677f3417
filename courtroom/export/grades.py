"""A class's grades as CSV: a row for every student, and an empty cell for whatever is unscored."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from courtroom.export.class_record import ClassRecord, needs_review
from courtroom.export.phrases import number
from courtroom.record import BenchChoice
from courtroom.store.dockets import Seat

_FORMULA_START = re.compile(r"(^|[;\t])(?=\s*[=+\-@])")  # Some spreadsheets also cut a line at semicolons.


def grades_csv(record: ClassRecord) -> str:
    ids = [criterion.id for criterion in record.rubric.dimensions]
    bench = _bench(record.docket.terms.bench)
    rows: list[Sequence[object]] = [["student", "overall_score", *ids, "status"]]
    for seat in record.seats:
        card = seat.scorecard
        scores = {mark.criterion_id: mark.final_score for mark in card.marks} if card else {}
        status = f"{status_phrase(seat)} ({bench})" if card else status_phrase(seat)
        rows.append([seat.entry.student, card and card.overall_score, *map(scores.get, ids), status])
    return _as_csv(rows)


def points_csv(record: ClassRecord) -> str:
    """What each student earned, in the rubric's points and as a percentage."""
    counted = [criterion.id for criterion in record.rubric.dimensions if criterion.points]
    totals = ["points_earned", "points_possible"] * (len(counted) == len(record.rubric.dimensions))
    rows: list[Sequence[object]] = [["student", "id", "email", "percent", *totals, *counted, "status", "bench"]]
    for seat in record.seats:
        audit = record.store.hearings.audit(seat.hearing.id) if seat.hearing and counted else None
        points = {result.criterion_id: result.points_earned for result in audit.criteria} if audit else {}
        share = seat.scorecard.share_earned if seat.scorecard else None
        figures = [None if share is None else share * 100, *(getattr(audit, total, None) for total in totals)]
        figures += map(points.get, counted)
        shown = [None if figure is None else number(figure) for figure in figures]
        person = (seat.entry.student, seat.entry.id, seat.entry.email)
        rows.append([*person, *shown, status_phrase(seat), _bench(record.docket.terms.bench)])
    return _as_csv(rows)


def roster_csv(record: ClassRecord) -> str:
    """To edit, and give again."""
    titles = ["student", "id", "email", "repo", "commit", "report"]
    return _as_csv([titles, *([getattr(seat.entry, title) for title in titles] for seat in record.seats)])


def status_phrase(seat: Seat) -> str:
    """It starts with `complete`, `incomplete`, `failed` or `waiting`."""
    if seat.scorecard is None:
        return f"failed: {seat.cause}" if seat.state == "failed" else "waiting: not graded yet"
    marks = seat.scorecard.marks
    if unscored := sum(mark.final_score is None for mark in marks):
        return f"incomplete: {unscored} of {len(marks)} criteria unscored. {seat.cause}".strip()
    flagged = sum(map(needs_review, marks))
    return ("complete" + f", {flagged} to review" * bool(flagged)) + f". {seat.problem}" * bool(seat.problem)


def _bench(bench: BenchChoice) -> str:
    return "rule bench" if bench.kind == "rules" else f"{bench.model} on {bench.kind}"


def _as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue()


def _inert(text: str) -> str:
    """An apostrophe makes a spreadsheet show what it would otherwise compute."""
    return _FORMULA_START.sub(r"\1'", " ".join(text.split()))
