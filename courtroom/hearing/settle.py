"""The instructor's corrections. Each is saved, and the verdict follows at once, without asking any model."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Literal

from courtroom.bench.choice import open_bench
from courtroom.bench.protocol import JudicialTask
from courtroom.errors import BenchUnavailable, CourtroomError
from courtroom.hearing.run import HearingRun, rule_on
from courtroom.justice import fact_basis
from courtroom.justice.corrections import fingerprint
from courtroom.records.scale import in_points
from courtroom.records.verdict import Correction, CriterionResult, Verdict
from courtroom.store import Store
from courtroom.store.classes import Student


def override_score(store: Store, hearing_id: str, criterion_id: str, number: float, reason: str) -> Verdict:
    """`number` is as the instructor knows it: any points on a course's own scale, and otherwise a score."""
    scale = _result(store, hearing_id, criterion_id).scale
    if not scale.is_own:
        if number not in scale.numbers:
            raise CourtroomError(f"A score is a whole number from 1 to 5, not {number}.")
        return _settle_criterion(store, hearing_id, "score", criterion_id, required_reason(reason), score=int(number))
    most = scale.points[-1]
    if not 0 <= number <= most:
        raise CourtroomError(f"This criterion is worth from 0 to {in_points(most)}, not {number:g}.")
    given = {"score": scale.score_for(number), "points": number, "out_of": most}
    return _settle_criterion(store, hearing_id, "score", criterion_id, required_reason(reason), **given)


def count_as_not_handed_in(store: Store, hearing_id: str, criterion_id: str) -> Verdict:
    return _settle_criterion(store, hearing_id, "not_handed_in", criterion_id, "Not handed in.", score=1)


def accept(store: Store, hearing_id: str, criterion_id: str) -> Verdict:
    """Mark a criterion as reviewed, as it now stands."""
    return _settle_criterion(store, hearing_id, "accept", criterion_id, "")


def correct_fact(store: Store, hearing_id: str, evidence_id: str, found: bool, reason: str) -> Verdict:
    findings = store.hearings.findings(hearing_id)
    fact = next((item for item in findings.evidence if item.evidence_id == evidence_id), None) if findings else None
    if fact is None:
        raise CourtroomError(f"This hearing has no fact '{evidence_id}'.")
    entry = Correction(
        kind="fact", target=evidence_id, found=found, reason=required_reason(reason), basis=fact_basis(fact), at=_now()
    )
    return _enter(store, hearing_id, entry)


def comment(store: Store, hearing_id: str, text: str, criterion_id: str = "") -> Verdict:
    """A word to the student, on one criterion or on the whole work. An empty one clears it."""
    return _enter(store, hearing_id, Correction(kind="comment", target=criterion_id, reason=text.strip(), at=_now()))


def pin(store: Store, hearing_id: str, criterion_id: str, location: str, quotation: str, text: str) -> Verdict:
    """A word to the student about one line, which is quoted as it is now."""
    entry = Correction(
        kind="pin", target=criterion_id, location=location, quotation=quotation, reason=text.strip(), at=_now()
    )
    return _enter(store, hearing_id, entry)


def repeat(store: Store, hearing_id: str, decision: Correction) -> Verdict:
    """Give this student the score that `decision` gave another under the same rubric."""
    basis = _result(store, hearing_id, decision.target).basis
    return _enter(
        store, hearing_id, decision.model_copy(update={"basis": basis, "like": decision.number, "at": _now()})
    )


def undo(store: Store, hearing_id: str, number: int) -> Verdict:
    entry = next((x for x in store.corrections.of(hearing_id) if x.number == number and x.kind != "undo"), None)
    if entry is None:
        raise CourtroomError(f"This hearing has no correction {number}.")
    return _enter(store, hearing_id, Correction(kind="undo", target=entry.target, undoes=number, at=_now()))


def catch_up(store: Store, hearing_id: str) -> None:
    """For an earlier hearing that gives a student's grade once more: it takes in what was decided meanwhile."""
    with store.database.transaction():
        had = store.corrections.of(hearing_id)
        store.corrections.inherit(hearing_id)
        if store.hearings.get(hearing_id).scorecard and store.corrections.of(hearing_id) != had:
            rule_from_findings(store, hearing_id)


def rule_from_findings(store: Store, hearing_id: str) -> None:
    """The votes and the verdict, from what the hearing has already found. No model is asked."""
    _refresh_votes(store, hearing_id)
    _rule_again(store, hearing_id)


def share_between_versions(store: Store, student: Student) -> None:
    """Under a late policy, either version may come to give the grade.

    A comment goes to both. Where the instructor overruled the court on the work that was in time, that stands for the
    late work too, flagged. What the court left unscored is scored for each version.
    """
    if not (student.on_time and student.late):
        return
    for source, target in ((student.on_time, student.late), (student.late, student.on_time)):
        entries = store.corrections.of(source.id)
        verdict = store.hearings.verdict(source.id) if entries and source is student.on_time else None
        overruled = {one.criterion_id for one in verdict.criteria if one.court_score} if verdict else set()
        had = {entry.number for entry in store.corrections.of(target.id)}
        shared = set(had)
        for entry in entries:
            overrules = verdict and (entry.kind == "fact" or (entry.kind == "score" and entry.target in overruled))
            if entry.kind in ("comment", "pin") or overrules or entry.undoes in shared:
                shared.add(entry.number)
        store.corrections.link(target.id, shared - had)
        if shared != had and store.hearings.get(target.id).scorecard:
            rule_from_findings(store, target.id)


def criteria_to_hear_again(store: Store, hearing_id: str) -> list[str]:
    """Those whose opinions a model gave before a fact was corrected. `conduct.hear` asks about only these."""
    try:
        hearing_run, tasks = _reconvene(store, hearing_id)
    except BenchUnavailable:
        return []
    heard = store.votes.fingerprints(hearing_id)
    stale = (
        t.criterion.id for t in tasks if heard.get((t.criterion.id, t.persona)) != hearing_run.bench.fingerprint(t)
    )
    return list(dict.fromkeys(stale))


def _settle_criterion(
    store: Store,
    hearing_id: str,
    kind: Literal["score", "not_handed_in", "accept"],
    criterion_id: str,
    reason: str,
    **given: float,
) -> Verdict:
    basis = _result(store, hearing_id, criterion_id).basis
    wording = fingerprint(store.hearings.rubric(hearing_id).dimension(criterion_id).wording)
    entry = Correction(kind=kind, target=criterion_id, reason=reason, basis=basis, wording=wording, at=_now())
    entry = entry.model_copy(update=given)
    return _enter(store, hearing_id, entry)


def _result(store: Store, hearing_id: str, criterion_id: str) -> CriterionResult:
    for result in verdict_of(store, hearing_id).criteria:
        if result.criterion_id == criterion_id:
            return result
    raise CourtroomError(f"This hearing has no criterion '{criterion_id}'.")


def _enter(store: Store, hearing_id: str, correction: Correction) -> Verdict:
    with store.database.transaction():
        verdict_of(store, hearing_id)
        hearing = store.hearings.get(hearing_id)
        place = store.dockets.place_of(hearing)
        if place and place.counting != hearing_id:
            raise CourtroomError(
                f"Nothing was saved: this hearing no longer gives the student's grade in {place.docket.terms.name}. "
                "Decide on the one that does."
            )
        assert hearing.filing
        store.corrections.add(hearing_id, correction.model_copy(update={"hand_in": hearing.filing.hand_in}))
        if correction.kind in ("fact", "undo"):
            _refresh_votes(store, hearing_id)
        verdict = _rule_again(store, hearing_id)
        if held := store.dockets.holder_of(hearing):
            share_between_versions(store, held[1])
        return verdict


def _rule_again(store: Store, hearing_id: str) -> Verdict:
    findings = store.hearings.findings(hearing_id)
    assert findings
    return rule_on(store, hearing_id, findings, store.votes.of(hearing_id))


def _refresh_votes(store: Store, hearing_id: str) -> None:
    """The rule bench votes again. A model's votes change only where it has already answered on these facts."""
    with suppress(BenchUnavailable):  # A bench that is no longer set up must not stand in the instructor's way.
        hearing_run, tasks = _reconvene(store, hearing_id)
        for task in tasks:
            if vote := hearing_run.vote_without_model(task):
                hearing_run.record(task, vote)


def _reconvene(store: Store, hearing_id: str) -> tuple[HearingRun, list[JudicialTask]]:
    hearing, findings = store.hearings.get(hearing_id), store.hearings.findings(hearing_id)
    hearing_run = HearingRun(store, hearing_id, store.hearings.rubric(hearing_id), open_bench(hearing.bench))
    return hearing_run, hearing_run.tasks(hearing.filing, findings.evidence) if hearing.filing and findings else []


def verdict_of(store: Store, hearing_id: str) -> Verdict:
    verdict = store.hearings.verdict(hearing_id)
    if verdict is None:
        raise CourtroomError("This hearing has no verdict yet, so there is nothing to settle.")
    return verdict


def required_reason(reason: str) -> str:
    if not reason.strip():
        raise CourtroomError("Give a reason: it is kept with the change, and shown in the verdict.")
    return reason.strip()


def _now() -> datetime:
    return datetime.now(UTC)
