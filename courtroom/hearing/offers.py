"""Decisions that were made on a student's other work at the same link. They count only if the instructor takes them."""

from collections.abc import Collection
from dataclasses import dataclass

from courtroom.hearing import settle
from courtroom.justice import standing
from courtroom.records.verdict import Correction, Verdict
from courtroom.store import Store
from courtroom.store.summaries import Hearing


@dataclass(frozen=True)
class Offer:
    source: Hearing
    decisions: tuple[Correction, ...]


def offer_for(store: Store, hearing: Hearing, verdict: Verdict) -> Offer | None:
    """Whatever has been decided on this hearing, or undone on it, is not offered."""
    source = store.hearings.decided_at_same_link(hearing)
    if source is None:
        return None
    most = {result.criterion_id: max(result.level_points, default=None) for result in verdict.criteria}
    criteria = set(most)
    targets = {"score": criteria, "comment": criteria | {""}, "fact": {fact.evidence_id for fact in verdict.evidence}}
    decided = {(entry.kind.replace("not_handed_in", "score"), entry.target) for entry in verdict.corrections}
    decisions = []
    for entry in standing(store.corrections.of(source.id)):
        if entry.target in targets.get(entry.kind, ()) and entry.reason and (entry.kind, entry.target) not in decided:
            is_on_another_scale = entry.kind == "score" and entry.out_of != most[entry.target]
            decisions += [] if is_on_another_scale else [entry]
    return Offer(source, tuple(decisions)) if decisions else None


def take(store: Store, hearing_id: str, decisions: Collection[Correction]) -> Verdict:
    """Each becomes a decision of this hearing's own. Facts come first, since a score rests on them."""
    with store.database.transaction():
        for entry in sorted(decisions, key=lambda entry: entry.kind != "fact"):
            if entry.kind == "fact" and entry.found is not None:
                settle.correct_fact(store, hearing_id, entry.target, entry.found, entry.reason)
            elif entry.kind == "score" and entry.score is not None:
                number = entry.score if entry.points is None else entry.points
                settle.override_score(store, hearing_id, entry.target, number, entry.reason)
            elif entry.kind == "comment":
                settle.comment(store, hearing_id, entry.reason, entry.target)
        return settle.verdict_of(store, hearing_id)
