"""Work that was heard before, on which a rubric can be tested with no network."""

from functools import lru_cache

from courtroom.analysis.casefile import Casefile
from courtroom.errors import CourtroomError
from courtroom.records.rubric import Rubric
from courtroom.store import Store
from courtroom.store.rubrics import Rubrics
from courtroom.store.summaries import Hearing

MOST_HEARINGS = 200
_CASEFILES_KEPT = 24  # Each holds a submission and its program model, so that the next check tried is instant.


def decided_hearings(store: Store, docket_id: str | None = None) -> list[Hearing]:
    """Those of a class, or else the newest of each student's work under each rubric."""
    if docket_id:
        return [
            student.hearing
            for student in store.dockets.hand_ins(docket_id)
            if student.hearing and student.hearing.scorecard
        ]
    return list(map(store.hearings.get, Rubrics(store.database).latest_verdicts(MOST_HEARINGS)))


def was_graded_by(hearing: Hearing, rubric: Rubric) -> bool:
    """By this rubric, or by an earlier state of it."""
    return hearing.rubric_id == rubric.identity


@lru_cache(maxsize=_CASEFILES_KEPT)
def casefile_of(store: Store, hearing_id: str) -> Casefile:
    submission = store.hearings.submission(hearing_id)
    if submission is None:
        raise CourtroomError(f"Hearing {hearing_id} has no stored submission. It may have been deleted.")
    return Casefile(submission)
