"""What can be seen of a score that makes it less sure. Each function reads one kind of sign."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from courtroom.justice.dissent import gap_between
from courtroom.justice.inputs import CriterionInputs
from courtroom.justice.wording import located, sentence
from courtroom.records.arithmetic import HIGHEST, LOWEST, MIDDLE, exact, supported_by
from courtroom.records.caveat import CaveatKind
from courtroom.records.question import CONFIDENCE
from courtroom.records.verdict import CONFIDENT, FLAGGED_FROM, NARROW, Evidence, EvidenceClass

_CAVEAT_CHANCES: dict[CaveatKind, float] = {
    "thin": 0.08,
    "near_miss": 0.08,
    "nominal": 0.12,
    "another_way": 0.12,
    "may_not_run": 0.2,
    "cannot_run": FLAGGED_FROM,
    "hollow": FLAGGED_FROM,
}


@dataclass(frozen=True)
class Sign:
    chance: float  # That a careful grader differs because of it, before its kind is weighed.
    reason: str  # One sentence that says what to look at.
    evidence_ids: tuple[str, ...] = ()


def models_apart(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    """Rule judges part over any failed check. When a model's personas part, it says more."""
    if inputs.has_judgement:
        yield from (replace(sign, chance=sign.chance / 2) for sign in spread(inputs, score))


def spread(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    scores = [opinion.score for opinion in inputs.opinions.values()]
    if gap := max(scores) - min(scores):
        failed = (check.evidence_id for check in inputs.checks if check.met is False)
        contested = (*(fact.evidence_id for fact, _ in inputs.caveats), *failed)
        yield Sign(gap / (HIGHEST - LOWEST), f"{gap_between(inputs)}, so read their arguments.", contested)


def unsure_checks(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    """By the share of the criterion that is uncertain or undetermined."""
    unsure = {check.evidence_id: check.weight for check in inputs.checks if _is_unsure(inputs, check.evidence_id)}
    if unsure:
        facts = _pictures_first(sorted(inputs.among(tuple(unsure)), key=lambda fact: -unsure[fact.evidence_id]))
        state = "could not be determined" if facts[0].found is None else "is uncertain"
        share = sum(unsure.values()) / sum(check.weight for check in inputs.checks)
        yield Sign(share, f"Look at {located(facts[0])}, which {state}.", _ids(facts))


def unsure_limit(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    """An uncertain fact holds the score down through a statute."""
    grounds = inputs.among(tuple(inputs.statute.when)) if inputs.statute and inputs.limit_on(score) else ()
    if unsure := _pictures_first([fact for fact in grounds if _is_unsure(inputs, fact.evidence_id)]):
        yield Sign(1, f"Look at {located(unsure[0])}, which is uncertain and limits the score.", _ids(unsure))


def near_another_level(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    """The checks come to something between two scores."""
    failed = sorted((check for check in inputs.checks if check.met is False), key=lambda check: -check.weight)
    if failed and not inputs.climb and not inputs.limit_on(score) and failed[0].evidence_id in inputs.evidence:
        distance = min(abs(end - exact(score)) for end in supported_by(inputs.checks))
        weightiest = inputs.evidence[failed[0].evidence_id]
        reason = f"It is near another score, so decide how much this failed check matters: {located(weightiest)}."
        yield Sign(min(1, 2 * float(distance)), reason, tuple(check.evidence_id for check in failed))


def claims_half_checked(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    """A reader finds untrue claims that no check looks for, so the higher the score, the less sure it is."""
    reason = "Read what the report says against the code, since the checks test only some of its claims."
    yield from _resting_on("CLAIM", inputs, min(1, (score - LOWEST) / (MIDDLE - LOWEST)), reason)


def history_by_the_numbers(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    """Counts tell a bulk upload from a model history, and say less of all that lies between."""
    reason = "Look at the timeline of commits, since counts alone say little of a middling history."
    failed = sum(check.met is False for check in inputs.checks)
    yield from _resting_on("HISTORY", inputs, min(1, failed / 2) if score >= MIDDLE else 0, reason)


def caveats(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    """What a rule judge found behind a check. It is a sign on any bench."""
    for kind, chance in _CAVEAT_CHANCES.items():
        if found := [(fact, caveat) for fact, caveat in inputs.caveats if caveat.kind == kind]:
            yield Sign(chance, found[0][1].text, _ids([fact for fact, _ in found]))


def blind_spot(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    """Checks find the traces of work, and not its faults, so they are likelier to give too much than too little."""
    facts = inputs.among([check.evidence_id for check in inputs.checks])
    if inputs.dimension.blind_spot and not all(fact.corrected for fact in facts):
        reason = f"The checks only approximate this criterion. {sentence(inputs.dimension.blind_spot)}"
        yield Sign(0.2 if score > LOWEST else 0.05, reason)


def narrow_search(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    """The level hangs on a search for words, which a passing mention meets, and other words miss."""
    if inputs.climb is None:
        return
    level, *higher = inputs.dimension.scale[inputs.climb.reached :]
    searches = {check.id for check in inputs.dimension.checks if check.probe == "text"}
    searches |= {check.id for check in inputs.dimension.checks if searches.intersection(check.any_of)}
    narrow = [fact for fact in inputs.among(tuple(searches)) if fact.confidence == NARROW and not fact.corrected]
    if barely := [fact for fact in narrow if fact.evidence_id in level.needs]:
        yield Sign(0.08, f"Look at {located(barely[0])}, which a search for words only just met.", _ids(barely))
    failed = {check.evidence_id for check in inputs.checks if check.met is False}
    lacking = [failed.intersection(one.needs) for one in higher]
    if missed := [fact for fact in narrow if {fact.evidence_id} in lacking]:
        yield Sign(0.04, f"Look for {located(missed[0])}, which a search for words may have missed.", _ids(missed))


def model_s_own_doubt(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    """What the judges and the detective said of how sure they are."""
    said = [opinion.confidence for opinion in inputs.opinions.values() if opinion.confidence is not None]
    if said and min(said) < CONFIDENT:
        shortfall = CONFIDENCE["high"] - sum(said) / len(said)
        yield Sign(1.1 * shortfall, "The judges were not sure of the level, so read their arguments.")
    summary = inputs.evidence.get(inputs.dimension.reading_id(0))
    if summary and summary.found is not None and summary.confidence < CONFIDENT:
        reason = f"The detective was not sure. {summary.rationale}"
        yield Sign(0.9 * (CONFIDENCE["high"] - summary.confidence), reason, (summary.evidence_id,))


def weak_reading(inputs: CriterionInputs, score: float) -> Iterator[Sign]:
    """Graders differ on how much a fault costs, and on how far to believe what cannot be checked."""
    read = [item for item in inputs.evidence.values() if item.evidence_class == "READING" and not item.corrected]
    if faults := [item for item in read if item.found is False and item.location]:
        ids = tuple(item.evidence_id for item in faults)
        yield Sign(0.12, f"Decide how much the fault in {located(faults[0])} costs.", ids)
    if unverified := [item for item in read if item.found is None]:
        ids = tuple(item.evidence_id for item in unverified)
        yield Sign(0.08, f"Look at {located(unverified[0])}, which could not be verified.", ids)


def _resting_on(kind: EvidenceClass, inputs: CriterionInputs, strength: float, reason: str) -> Iterator[Sign]:
    """For a criterion that judges the whole of something by several checks of this kind."""
    checked = inputs.among([check.evidence_id for check in inputs.checks])
    facts = [fact for fact in checked if fact.evidence_class == kind and not fact.corrected]
    if strength and len(facts) > max(1, len(inputs.checks) / 2):
        yield Sign(strength, reason, _ids(_pictures_first(sorted(facts, key=lambda fact: not fact.location))[:1]))


def _is_unsure(inputs: CriterionInputs, fact_id: str) -> bool:
    fact = inputs.evidence.get(fact_id)
    return fact is not None and not fact.corrected and (fact.found is None or fact.confidence < CONFIDENT)


def _pictures_first(facts: list[Evidence]) -> list[Evidence]:
    return sorted(facts, key=lambda fact: fact.exhibit is None)


def _ids(facts: list[Evidence]) -> tuple[str, ...]:
    return tuple(fact.evidence_id for fact in facts)
