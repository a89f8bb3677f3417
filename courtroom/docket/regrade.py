"""Giving a class another rubric or bench. It happens for everyone, or for nobody."""

from courtroom.detectives.facts import probes_for
from courtroom.hearing.conduct import reopen
from courtroom.hearing.settle import catch_up
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import BenchChoice
from courtroom.store import Store
from courtroom.store.classes import BeforeRegrade


def regrade(
    store: Store, docket_id: str, rubric: Rubric, bench: BenchChoice | None = None, *, is_an_edit: bool = False
) -> None:
    """Give each student a new hearing of the same hand-in, which waits for `run_docket`.

    Decisions carry over to an edit of the class's rubric: one with its identity, or one that the instructor says is.
    The earlier verdicts stay among the past hearings.
    """
    probes_for(rubric)
    dockets = store.dockets
    with store.database.transaction():
        dockets.require_idle(docket_id)
        terms = dockets.get(docket_id).terms
        before = dockets.before_regrade(docket_id)
        before = before or BeforeRegrade(terms=terms, rubric=dockets.rubric(docket_id), hearings={})
        bench = bench or terms.bench
        dockets.amend(docket_id, terms.model_copy(update={"bench": bench}), rubric)
        replaced = {}
        for student in dockets.rows(docket_id):
            for hearing in student.hearings:
                hearing_id = reopen(store, hearing.id, rubric, bench, is_an_edit=is_an_edit)
                dockets.replace_hearing(hearing.id, hearing_id)
                replaced[hearing_id] = before.hearings.get(hearing.id, hearing.id)
        has_verdicts = any(store.parts.digest(earlier, "audit") for earlier in replaced.values())
        dockets.save_before_regrade(
            docket_id, before.model_copy(update={"hearings": replaced}) if has_verdicts else None
        )


def take_back_regrade(store: Store, docket_id: str) -> bool:
    """Give the class its earlier rubric, bench and verdicts again. False if no regrade is under way."""
    dockets = store.dockets
    with store.database.transaction():
        before = dockets.before_regrade(docket_id)
        if before is None:
            return False
        terms = dockets.get(docket_id).terms
        restored = {"bench": before.terms.bench, "origin": before.terms.origin}
        dockets.amend(docket_id, terms.model_copy(update=restored), before.rubric)
        for student in dockets.rows(docket_id):
            for hearing in student.hearings:
                if earlier := store.hearings.find(before.hearings.get(hearing.id, "")):
                    hearing_id = earlier.id
                    store.hearings.rename(hearing_id, student.name)
                    catch_up(store, hearing_id)
                else:  # The student has a new hand-in since.
                    hearing_id = store.hearings.reopen(hearing.id, before.rubric, before.terms.bench)
                dockets.replace_hearing(hearing.id, hearing_id)
        dockets.save_before_regrade(docket_id, None)
    return True
