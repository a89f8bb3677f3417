"""What another rubric would do to a verdict. Nothing is saved, and no model is asked."""

from dataclasses import dataclass
from datetime import UTC, datetime

from courtroom.authoring.stored_work import casefile_of
from courtroom.bench.choice import open_bench
from courtroom.detectives.facts import probes_for
from courtroom.detectives.investigation import evidence_of
from courtroom.detectives.passages import passages_for
from courtroom.errors import CourtroomError
from courtroom.hearing.run import HearingRun, judicial_tasks
from courtroom.justice import corrected, deliberate
from courtroom.records.points import overall_change
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import CriterionResult, Evidence, Verdict
from courtroom.store import Store


@dataclass(frozen=True)
class Shift:
    name: str
    before: CriterionResult | None
    after: CriterionResult | None
    note: str = ""  # "new", "removed", or "to be asked" where only the model can say.


@dataclass(frozen=True)
class Move:
    """One student's verdict, before and after."""

    before: Verdict
    after: Verdict
    unasked: frozenset[str] = frozenset()  # Criteria that the model has not yet heard in their new form.

    @property
    def shifts(self) -> list[Shift]:
        was = {result.criterion_id: result for result in self.before.criteria}
        shifts = []
        for result in self.after.criteria:
            earlier = was.pop(result.criterion_id, None)
            if result.criterion_id in self.unasked and not result.overridden:
                shifts.append(Shift(result.name, earlier, None, "to be asked"))
            elif earlier is None or earlier.number != result.number:
                shifts.append(Shift(result.name, earlier, result, "" if earlier else "new"))
        return shifts + [Shift(result.name, result, None, "removed") for result in was.values()]

    @property
    def change(self) -> float | None:
        """Of the grade."""
        return overall_change(self.before, self.after)

    @property
    def _same_points(self) -> bool:
        return self.before.points_possible == self.after.points_possible

    @property
    def moves(self) -> bool:
        before, after = (
            (verdict.overall_score, verdict.overall_range, self._same_points and verdict.points_earned)
            for verdict in (self.before, self.after)
        )
        return before != after or bool(self.shifts)


def preview(store: Store, hearing_id: str, rubric: Rubric, *, is_an_edit: bool = False) -> Move:
    """With the very decisions that `conduct.reopen` would give the new hearing."""
    before = store.hearings.verdict(hearing_id)
    if before is None:
        raise CourtroomError(f"Hearing {hearing_id} has no verdict to compare with.")
    evidence, unanswered = _evidence(store, hearing_id, rubric)
    hearing_run = HearingRun(store, hearing_id, rubric, open_bench(before.bench))
    votes, unasked = [], set()
    corrections = store.corrections.under(hearing_id, rubric.identity, own_too=is_an_edit)
    for task in judicial_tasks(rubric, before.submission, corrected(evidence, corrections)):
        awaits_answer = before.bench.kind != "rules" and not unanswered.isdisjoint(task.criterion.fact_ids)
        if vote := None if awaits_answer else hearing_run.vote_without_model(task):
            votes.append(vote)
        else:
            unasked.add(task.criterion.id)
    after = deliberate(
        filing=store.hearings.get(hearing_id).filing or before.submission,
        bench=before.bench,
        rubric=rubric,
        evidence=evidence,
        votes=[vote for vote in votes if vote.criterion_id not in unasked],
        corrections=corrections,
        rendered_at=datetime.now(UTC),
    )
    return Move(before, after, frozenset(unasked))


def _evidence(store: Store, hearing_id: str, rubric: Rubric) -> tuple[list[Evidence], set[str]]:
    """Only facts that are new or defined anew are looked for. With it, the questions among those."""
    findings = store.hearings.findings(hearing_id)
    kept = {item.evidence_id: item for item in findings.evidence} if findings else {}
    earlier, now = store.hearings.rubric(hearing_id), _definitions(rubric)
    before = _definitions(earlier)
    evidence, unanswered = [], set()
    for probe in probes_for(rubric):
        if probe.id in kept and before.get(probe.id) == now.get(probe.id):
            evidence.append(kept[probe.id].model_copy(update={"goal": probe.goal}))
        else:
            evidence.append(evidence_of(casefile_of(store, hearing_id), probe))
            unanswered |= {probe.id} if "question" in now.get(probe.id, ()) else set()
    for criterion in rubric.dimensions:
        if not criterion.checks:
            evidence += passages_for(casefile_of(store, hearing_id), criterion, rubric)
    return evidence, unanswered


def _definitions(rubric: Rubric) -> dict[str, tuple[object, ...]]:
    """A check also depends on what its criterion is about, and a question on its wording."""
    return {
        check.id: (*check.definition, criterion.target_artifact, check.goal if check.probe == "question" else "")
        for criterion in rubric.dimensions
        for check in criterion.checks
        if check.probe
    }
