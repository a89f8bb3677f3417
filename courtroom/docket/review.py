"""The review queue: one criterion across all students."""

from collections.abc import Sequence

from courtroom.docket.statistics import mark_of
from courtroom.export.class_record import needs_review
from courtroom.store.dockets import Seat
from courtroom.store.records import Mark


def review_queue(seats: Sequence[Seat], criterion_id: str, blind: bool = False) -> list[tuple[Seat, Mark]]:
    """The flagged and the unscored, then those not yet looked at, then the settled.

    `blind` leaves out the roster's order, which would give the names away.
    """
    marked = [(seat, mark) for seat in seats if (mark := mark_of(seat, criterion_id))]
    return sorted(marked, key=lambda one: (not needs_review(one[1]), one[1].reviewed, one[0].id if blind else ""))


def aliases(seats: Sequence[Seat]) -> dict[str, str]:
    """A label for each seat that says nothing of the student, since seats' ids are random."""
    return {seat_id: f"Student {number}" for number, seat_id in enumerate(sorted(seat.id for seat in seats), 1)}
