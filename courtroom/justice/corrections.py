"""The instructor's log: which entries stand, what they do to the facts, and whether their ground has shifted."""

import hashlib
import json
from collections.abc import Sequence

from courtroom.justice.wording import FINDINGS, sentence
from courtroom.records.locations import parse_location
from courtroom.records.verdict import Correction, Evidence, Hazard

# Security facts that, when true, are a real shell call or a chmod 777.
_UNSAFE_CALLS = ("shell", "chmod")


def standing(corrections: Sequence[Correction]) -> tuple[Correction, ...]:
    """The entries that are neither undone nor superseded, oldest first."""
    undone: set[int | None] = set()
    settled: set[tuple[str, str]] = set()
    kept = []
    log = sorted(corrections, key=lambda entry: entry.number)
    for entry in reversed(log):
        matter = "score" if entry.kind == "not_handed_in" else entry.kind
        if entry.number in undone or (matter, entry.target) in settled:
            continue
        if entry.kind == "undo":
            undone.add(entry.undoes)
            continue
        kept.append(entry)
        if matter != "pin":
            settled.add((matter, entry.target))
        if matter == "score":  # A score supersedes an earlier acceptance, and never the other way round.
            settled.add(("accept", entry.target))
    return tuple(reversed(kept))


def last_word(corrections: Sequence[Correction], criterion_id: str) -> Correction | None:
    """The latest score or acceptance of a criterion that stands."""
    kinds = ("score", "not_handed_in", "accept")
    reviews = [entry for entry in standing(corrections) if entry.target == criterion_id and entry.kind in kinds]
    return reviews[-1] if reviews else None


def pins_on(corrections: Sequence[Correction], criterion_id: str) -> list[Correction]:
    return [entry for entry in standing(corrections) if (entry.kind, entry.target) == ("pin", criterion_id)]


def corrected(evidence: Sequence[Evidence], corrections: Sequence[Correction]) -> tuple[Evidence, ...]:
    """The detectives' evidence, with the instructor's word in place of theirs."""
    facts = _standing_facts(corrections)
    return tuple(_overruled(item, facts[item.evidence_id]) if item.evidence_id in facts else item for item in evidence)


def stale_facts(evidence: Sequence[Evidence], corrections: Sequence[Correction], hand_in: str = "") -> frozenset[str]:
    """The ids of facts that were corrected on another hand-in, or that the detectives now see differently."""
    facts = _standing_facts(corrections)
    return frozenset(
        item.evidence_id
        for item in evidence
        if (entry := facts.get(item.evidence_id))
        # A second correction is made while looking at the first, so either form of the fact may be its basis.
        and (
            is_of_other_work(entry, hand_in)
            or not rests_on(entry, fact_basis(item), fact_basis(_overruled(item, entry)))
        )
    )


def is_of_other_work(entry: Correction, hand_in: str) -> bool:
    return entry.hand_in not in ("", hand_in)


def rests_on(entry: Correction, *bases: str) -> bool:
    """An entry that recorded no basis cannot be shown to be out of date."""
    return not entry.basis or entry.basis in bases


def fact_basis(evidence: Evidence) -> str:
    """What a correction of this fact records as its `basis`. Code that only moves within its file keeps it."""
    finding = "corrected" if evidence.corrected else evidence.found
    return fingerprint(evidence.evidence_id, finding, parse_location(evidence.location).path, evidence.content)


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _standing_facts(corrections: Sequence[Correction]) -> dict[str, Correction]:
    return {entry.target: entry for entry in standing(corrections) if entry.kind == "fact"}


def _overruled(item: Evidence, entry: Correction) -> Evidence:
    if item.corrected:
        return item
    rationale = (
        sentence(f"The instructor recorded this as {FINDINGS[entry.found]}. {entry.reason}"),
        sentence(f"The detective had it as {FINDINGS[item.found]}. {item.rationale}"),
    )
    return item.model_copy(
        update={
            "found": entry.found,
            "confidence": 0.0 if entry.found is None else 1.0,
            "corrected": True,
            "rationale": " ".join(rationale),
            "hazard": _hazard_if_true(item) if entry.found else None,
        }
    )


def _hazard_if_true(item: Evidence) -> Hazard | None:
    unsafe = item.evidence_class == "SAFE_TOOLING" and any(word in item.evidence_id for word in _UNSAFE_CALLS)
    return item.hazard or ("unsafe_call" if unsafe else None)
