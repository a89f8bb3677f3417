"""Giving a class another rubric or bench."""

from courtroom.detectives.catalog import probes_for
from courtroom.record import BenchChoice
from courtroom.rubric import Rubric
from courtroom.store import Store


def regrade(store: Store, docket_id: str, rubric: Rubric, bench: BenchChoice | None = None) -> None:
    """Give each student a new hearing of the same work, which waits for `run_docket`.

    Corrections carry over, and the earlier verdicts stay among the past hearings.
    """
    probes_for(rubric)
    with store.database.transaction():
        store.dockets.require_idle(docket_id)
        terms = store.dockets.get(docket_id).terms
        bench = bench or terms.bench
        store.dockets.amend(docket_id, terms.model_copy(update={"bench": bench}), rubric)
        for seat in store.dockets.seats(docket_id, former_too=True):
            if seat.hearing:
                store.dockets.save_seat(docket_id, seat, store.hearings.reopen(seat.hearing.id, rubric, bench))
