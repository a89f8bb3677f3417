"""What stands between a verdict and one student's grade: a team, late days, an adjustment."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from courtroom.records.arithmetic import exact, shown
from courtroom.store.classes import Student
from courtroom.text import counted

Cell = Callable[[Student], str | Decimal | None]
# Each column is there only for a class that has some use for it. Shares are in percent of full marks.
_COLUMNS: dict[str, tuple[Callable[[Student], object], Cell]] = {
    "team": (lambda one: one.team_key, lambda one: one.title if one.team_key else ""),
    "days_late": (lambda one: one.late, lambda one: Decimal(one.days_late) if one.scorecard else None),
    "late_cost": (lambda one: one.late, lambda one: _in_percent(one.late_cost) if one.scorecard else None),
    "adjustment": (lambda one: one.adjusted_by, lambda one: _in_percent(one.adjusted_by)),
}


def standing_columns(students: Sequence[Student]) -> dict[str, Cell]:
    return {title: cell for title, (is_used, cell) in _COLUMNS.items() if any(map(is_used, students))}


def final_percent(student: Student) -> Decimal | None:
    return None if student.share is None else _in_percent(student.share)


def final_points(student: Student, possible: float | None) -> float | None:
    return None if student.share is None or possible is None else float(student.share * exact(possible))


def standing_phrase(student: Student) -> str:
    """For the student to read too, so it has no reason for an adjustment. Empty if the verdict is the grade."""
    parts = []
    if student.days_late:
        cost = shown(student.late_cost * 100)
        parts.append(f"The work came {counted(student.days_late, 'day')} late, which costs {cost}% of full marks.")
    if student.adjusted_by:
        act = "adds" if student.adjusted_by > 0 else "takes off"
        parts.append(f"For this member, the instructor {act} {shown(abs(student.adjusted_by) * 100)}% of full marks.")
    if parts and student.scorecard and student.share is not None:
        possible = student.scorecard.points_in_all
        points = f", or {shown(student.share * exact(possible))} of {shown(exact(possible))} points" if possible else ""
        parts.append(f"The grade is then {final_percent(student)}%{points}.")
    return " ".join(parts)


def _in_percent(share: Decimal) -> Decimal:
    """A number and not text, so that a minus sign is not taken for a formula."""
    return Decimal(shown(share * 100))
