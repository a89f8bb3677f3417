"""A class's grades as CSV: a row for every student, and an empty cell for whatever is unscored."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from courtroom.export.class_record import ClassRecord, needs_review
from courtroom.export.phrases import number
from courtroom.record import BenchChoice
from courtroom.rubric import Rubric
from courtroom.store.dockets import Seat
from courtroom.text import counted

_FORMULA_START = re.compile(r'(^|;)(?=[ "]*[=+\-@])')  # Some spreadsheets also cut a line at semicolons.


def grades_csv(record: ClassRecord) -> str:
    ids = [criterion.id for criterion in record.rubric.dimensions]
    bench = _bench(record.docket.terms.bench)
    after = ["status", "id", "email", "link", "verdict_file", "to_review"]
    rows: list[Sequence[object]] = [_titles(["student", "overall_score"], ids, after)]
    for stem, seat in zip(record.stems, record.seats, strict=True):
        card, entry = seat.scorecard, seat.entry
        scores = {mark.criterion_id: mark.final_score for mark in card.marks} if card else {}
        status = status_phrase(seat, record.rubric) + f" ({bench})" * bool(card)
        whose = [entry.id, entry.email, entry.repo, card and f"{stem}.md"]
        rows.append(
            [entry.student, card and card.overall_score, *map(scores.get, ids), status, *whose, _flags(record, seat)]
        )
    return _as_csv(rows)


def points_csv(record: ClassRecord) -> str:
    """What each student earned, in the rubric's points and as a percentage."""
    with_points = [criterion.id for criterion in record.rubric.dimensions if criterion.points]
    totals = ["points_earned", "points_possible"] * (len(with_points) == len(record.rubric.dimensions))
    rows: list[Sequence[object]] = [
        _titles(["student", "id", "email", "percent", *totals], with_points, ["status", "bench"])
    ]
    for seat in record.seats:
        audit = record.store.hearings.audit(seat.hearing.id) if seat.hearing and with_points else None
        points = {result.criterion_id: result.points_earned for result in audit.criteria} if audit else {}
        share = seat.scorecard.share_earned if seat.scorecard else None
        figures = [None if share is None else share * 100, *(getattr(audit, total, None) for total in totals)]
        figures += map(points.get, with_points)
        shown = [None if figure is None else number(figure) for figure in figures]
        person = (seat.entry.student, seat.entry.id, seat.entry.email)
        rows.append([*person, *shown, status_phrase(seat, record.rubric), _bench(record.docket.terms.bench)])
    return _as_csv(rows)


def roster_csv(record: ClassRecord) -> str:
    """To edit, and give again."""
    titles = ["student", "id", "email", "repo", "commit", "report"]
    return _as_csv([titles, *([getattr(seat.entry, title) for title in titles] for seat in record.seats)])


def status_phrase(seat: Seat, rubric: Rubric) -> str:
    """It starts with `complete`, `incomplete`, `failed` or `waiting`."""
    if seat.scorecard is None:
        return f"failed: {seat.cause}" if seat.state == "failed" else "waiting: not graded yet"
    marks = seat.scorecard.marks
    if unscored := {mark.criterion_id for mark in marks if mark.final_score is None}:
        lacks_report = any(one.needs_report and one.id in unscored for one in rubric.dimensions)
        cause = (lacks_report and seat.cause) or "Give your own score under Docket, Review."
        return f"incomplete: {len(unscored)} of {counted(len(marks), 'criterion', 'criteria')} unscored. {cause}"
    flagged = sum(map(needs_review, marks))
    return ("complete" + f", {flagged} to review" * bool(flagged)) + f". {seat.problem}" * bool(seat.problem)


def _flags(record: ClassRecord, seat: Seat) -> str:
    """Each reason for a flag that is still open, once, after the criteria that it flags."""
    if not (
        seat.hearing and seat.scorecard and any(mark.flagged and not mark.reviewed for mark in seat.scorecard.marks)
    ):
        return ""
    audit = record.store.hearings.audit(seat.hearing.id)
    criteria: dict[str, list[str]] = {}
    for result in audit.criteria if audit else ():
        for reason in () if result.reviewed else result.review_reasons:
            criteria.setdefault(reason, []).append(result.criterion_id)
    return " | ".join(f"{', '.join(ids)}: {reason}" for reason, ids in criteria.items())


def _titles(before: list[str], criteria: list[str], after: list[str]) -> list[str]:
    """A criterion whose id is `status` must not pass for that column."""
    return [*before, *(f"{one} (criterion)" if one in before + after else one for one in criteria), *after]


def _bench(bench: BenchChoice) -> str:
    return "rule bench" if bench.kind == "rules" else f"{bench.model} on {bench.kind}"


def _as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue()


def _inert(text: str) -> str:
    """An apostrophe makes a spreadsheet show what it would otherwise compute."""
    return _FORMULA_START.sub(r"\1'", " ".join(text.split()))
