"""The rule bench: three judges who score the checks from their own stances, and argue from the evidence."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from courtroom.bench.protocol import JudicialTask
from courtroom.bench.stances import Point, Stance, contested_grounds, is_proven, read
from courtroom.bench.votes import signed_opinion
from courtroom.records.locations import parse_location
from courtroom.records.verdict import Abstention, BenchChoice, Evidence, Judge, Usage, Vote

MOST_ARGUED = 2  # An argument makes its weightiest points. The lists beside it hold the rest.
MOST_MITIGATIONS = 3


@dataclass(frozen=True)
class RuleBench:
    choice: BenchChoice = field(default_factory=lambda: BenchChoice(kind="rules"))
    concurrency: int = 1
    ask: None = None
    look: None = None
    question_usage: Usage = field(default_factory=Usage)

    def fingerprint(self, task: JudicialTask) -> None:
        return None

    def hear(self, task: JudicialTask) -> Vote:
        stance = read(task)
        if stance is None:
            return Abstention(judge=task.persona, criterion_id=task.criterion.id, cause=_why_no_stance(task))
        plea = PLEAS[task.persona](task, stance)
        return signed_opinion(
            task,
            score=stance.score,
            argument=" ".join([*plea.sentences, _conclusion(task, stance)]),
            cited_evidence=_distinct(fact.evidence_id for fact in plea.facts if fact.found),
            cited_absences=_distinct(fact.evidence_id for fact in plea.facts if fact.found is False),
            **plea.role_field,
        )


@dataclass(frozen=True)
class Plea:
    sentences: list[str]
    facts: list[Evidence]
    role_field: dict[str, Any]


def _prosecute(task: JudicialTask, stance: Stance) -> Plea:
    met, unmet, unknown = stance.those(True), stance.those(False), stance.those(None)
    flaws = task.security_flaws
    gaps = [fact for fact in _facts(unmet) if fact not in flaws]
    doubted = _facts(point for point in met if point.doubtful)
    challenged, objections = _behind(met, "Prosecutor")
    sentences = [f"The work fails {_share(unmet, stance)}." if unmet else "I find no failed check."]
    if met and not (unmet or flaws or unknown or doubted or objections or stance.statute):
        sentences += ["I concede the main point.", *_argued(_facts(met)[:1])]
    if flaws:
        sentences += ["There is a security flaw.", *_argued(flaws)]
    sentences += _argued(gaps)
    if objections:
        sentences += ["There is less behind what is met than it seems.", *objections[:MOST_ARGUED]]
    if unknown:
        sentences += [f"{_count(unknown)} could not be determined, and what is not shown earns nothing from me."]
    if doubted:
        sentences += ["Some of the credit rests on uncertain findings, which I count by half.", *_argued(doubted)]
    charges = [f"Security Violation: {_finding(flaw)}" for flaw in flaws] + [_finding(gap) for gap in gaps]
    charges += objections
    charges += [f"Not settled: {fact.goal.rstrip('.')}." for fact in _facts(unknown) if fact.goal]
    if stance.statute and is_proven(stance.statute, task):
        grounds = [fact for fact in task.evidences if fact.evidence_id in stance.statute.when]
        charges += [stance.statute.reason] if stance.statute.reason else map(_finding, grounds)
        gaps += grounds
    cited = [*flaws, *gaps, *challenged, *doubted] or ([] if unknown else _facts(met))
    return Plea(sentences, cited, {"charges": _distinct(charges)})


def _defend(task: JudicialTask, stance: Stance) -> Plea:
    met, unmet, unknown = stance.those(True), stance.those(False), stance.those(None)
    doubted = _facts(point for point in unmet if point.doubtful)
    excused, pleas = _behind(unmet, "Defense")
    merits = _merits(task, stance)
    if met:
        sentences = [f"The student has earned {_share(met, stance)}.", *_argued(merits or _facts(met))]
    else:
        sentences = ["I can point to no check that is met.", *_argued(_facts(unmet)[:1])]
    if len(unmet) == 1 and len(met) > 1 and not (pleas or stance.statute):
        sentences += ["I call the one failed check a small gap.", *_argued(_facts(unmet))]
        excused = _facts(unmet)
    if pleas:
        sentences += ["There is more behind what failed than it seems.", *pleas[:MOST_ARGUED]]
    if unknown:
        sentences += [f"{_count(unknown)} could not be determined, and the student gets the benefit of the doubt."]
    if doubted:
        sentences += ["Some findings against the work are uncertain, so I give half credit.", *_argued(doubted)]
    limits = (statute for statute in task.criterion.statutes if is_proven(statute, task))
    contested = [fact for statute in limits for fact in contested_grounds(statute, task)]
    grounds = [text for fact in contested if fact not in doubted for text in _contesting(fact) if text not in pleas]
    if grounds:
        sentences += ["The rubric's limit rests on a finding that I contest.", *_distinct(grounds)[:MOST_ARGUED]]
    is_contested = unmet or unknown or stance.statute or _behind(met, "Prosecutor")[1]
    mitigations = [*pleas, *map(_finding, merits)][:MOST_MITIGATIONS] if is_contested else []
    cited = [*(_facts(met) or _facts(unmet)[:1]), *excused, *doubted, *contested]
    return Plea(sentences, cited, {"mitigations": _distinct(mitigations)})


def _review(task: JudicialTask, stance: Stance) -> Plea:
    met, unmet, unknown = stance.those(True), stance.those(False), stance.those(None)
    sentences = [f"The work meets {_share(met, stance)}."]
    if unknown:
        sentences += [f"{_count(unknown)} could not be determined, which I leave out.", *_argued(_facts(unknown)[:1])]
    if merits := _merits(task, stance):
        # The Defense opens with the weightiest, so take the other end.
        sentences += [f"What holds: {_finding(merits[-1])}"]
    if obstacles := _behind(met, "TechLead")[1]:
        sentences += ["I ask whether it could run.", *obstacles[:MOST_ARGUED]]
    limiting = _limiting(task, stance)
    faults = [*task.security_flaws, *limiting, *(fact for fact in _facts(unmet) if fact not in limiting)]
    if faults:
        sentences += [f"The first thing to mend: {_finding(faults[0])}"]
    elif not (stance.statute or obstacles):
        sentences += ["I see nothing to mend."]
    remediation = [fact.remediation or _default_remedy(fact) for fact in faults]
    return Plea(sentences, _facts(met) + faults, {"remediation": _distinct(remediation)})


PLEAS: dict[Judge, Callable[[JudicialTask, Stance], Plea]] = {
    "Prosecutor": _prosecute,
    "Defense": _defend,
    "TechLead": _review,
}


def _why_no_stance(task: JudicialTask) -> str:
    criterion = task.criterion
    if not criterion.counted_checks:
        return "This criterion has no checks, so it needs a model bench or the instructor's own score."
    if all(outcome.met is None for outcome in criterion.outcomes(task.evidences)):
        return "None of this criterion's checks could be determined."
    return "The checks leave every level open, so it needs a model bench or the instructor's own score."


def _conclusion(task: JudicialTask, stance: Stance) -> str:
    if stance.short_of:
        return f"With that against it, the work has not earned a {stance.short_of}. I give it {stance.score}."
    score = task.criterion.own_scale.said(stance.score)
    if stance.statute is None:
        return f"I give it {score}."
    if stance.score > stance.statute.at_most:
        return f"The rubric's limit of {stance.statute.at_most} rests on what I contest, so I give it {score}."
    if stance.score < stance.statute.at_most and not task.criterion.scale:
        return f"The rubric allows at most {stance.statute.at_most}, and more fails besides, so I give it {score}."
    lead = "The rubric allows" if is_proven(stance.statute, task) else "On my view of the facts, the rubric allows"
    reason = stance.statute.reason.rstrip(". ")
    return f"{lead} at most {score}" + (f": {reason}." if reason else ".")


def _finding(fact: Evidence) -> str:
    """One fact as a sentence, with where it was seen."""
    if fact.corrected or not fact.rationale:
        verdict = {True: "holds", False: "does not hold", None: "is undetermined"}[fact.found]
        return f"“{fact.goal.rstrip('.')}” {verdict}{', by the instructor’s word' if fact.corrected else ''}."
    place = parse_location(fact.location)
    if (place.path and place.path not in fact.rationale) or (place.page and "page" not in fact.rationale.lower()):
        return f"{fact.rationale.rstrip('. ')} ({place.label})."
    return fact.rationale if fact.rationale.endswith((".", ".”", "…”", "?", "!")) else f"{fact.rationale}."


def _behind(points: list[Point], judge: Judge) -> tuple[list[Evidence], tuple[str, ...]]:
    """The facts that this judge has a caveat on, and each caveat as a sentence."""
    bearing = [point for point in points if point.caveats(judge)]
    return _facts(bearing), _distinct(caveat.text for point in bearing for caveat in point.caveats(judge))


def _contesting(fact: Evidence) -> list[str]:
    """What tells against a finding, or else the uncertain finding itself."""
    return [caveat.text for caveat in fact.caveats_on(met=False)] or [_finding(fact)]


def _default_remedy(fact: Evidence) -> str:
    return f"{'This must not hold' if fact.found else 'Make this hold'}: {fact.goal.rstrip('.')}."


def _facts(points: Iterable[Point]) -> list[Evidence]:
    return list({point.evidence.evidence_id: point.evidence for point in points}.values())


def _merits(task: JudicialTask, stance: Stance) -> list[Evidence]:
    """What the student did. That a fault is absent is no merit, and nor is the very line that limits the score."""
    faults = (*task.security_flaws, *_limiting(task, stance))
    at_fault = {fact.location for fact in faults if parse_location(fact.location).line}
    return [fact for fact in _facts(stance.those(True)) if fact.found and fact.location not in at_fault]


def _limiting(task: JudicialTask, stance: Stance) -> list[Evidence]:
    """The failed checks that bring the strictest of the rubric's limits into force."""
    holding = (statute for statute in task.criterion.statutes if is_proven(statute, task))
    statute = min(holding, key=lambda statute: statute.at_most, default=None)
    return [fact for fact in _facts(stance.those(False)) if statute and fact.evidence_id in statute.when]


def _argued(facts: list[Evidence]) -> tuple[str, ...]:
    return _distinct(map(_finding, facts))[:MOST_ARGUED]


def _share(points: list[Point], stance: Stance) -> str:
    total = len(stance.points)
    if total == 1:
        return "its one check" if points else "no check"
    if len(points) == total:
        return "both checks" if total == 2 else f"all {total} checks"
    return f"{len(points) or 'none'} of the {total} checks"


def _count(points: list[Point]) -> str:
    return "One check" if len(points) == 1 else f"{len(points)} checks"


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))
