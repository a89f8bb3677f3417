"""Every built-in fact, and which probes a rubric needs."""

from collections.abc import Iterator

from courtroom.catalogue import PACKAGES
from courtroom.detectives import challenges, general, history
from courtroom.detectives.challenge import Challenge
from courtroom.detectives.checks import dependencies, names, patterns, probe_of
from courtroom.detectives.probe import Probe, defined_in, probes_in
from courtroom.records.rubric import Check, Dimension, Fault, Rubric, RubricError, nearest_hint
from courtroom.records.rubric.faults import check_fault, shown

_GENERAL = {probe.id: probe for package in (general, history) for probe in probes_in(package)}
_OF_ASSIGNMENTS = [{probe.id: probe for probe in probes_in(package)} for package in PACKAGES.values()]
BUILT_IN = _GENERAL | {fact: one for probes in _OF_ASSIGNMENTS for fact, one in probes.items() if fact not in _GENERAL}
CHALLENGES = [one for package in (challenges, *PACKAGES.values()) for one in defined_in(package, Challenge)]


def probes_for(rubric: Rubric, source: str = "") -> list[Probe]:
    """Those that its criteria name or define, and those about integrity. Raises if a check could never work.

    `source` names the rubric's file in the error.
    """
    known = _built_in_for(rubric)
    for criterion in rubric.dimensions:
        known |= {one.id: probe_of(one, criterion) for one in criterion.checks if one.probe and one.id not in known}
    if faults := [fault for criterion in rubric.dimensions for fault in _faults(criterion, known)]:
        raise RubricError(faults, source)
    wanted = {fact: known[fact] for criterion in rubric.dimensions for fact in criterion.probed_ids}
    return list((wanted | {p.id: p for p in BUILT_IN.values() if p.evidence_class == "INTEGRITY"}).values())


def _built_in_for(rubric: Rubric) -> dict[str, Probe]:
    """An assignment's own version of a general fact holds only for a rubric that uses that assignment's other facts."""
    named = {fact for criterion in rubric.dimensions for fact in criterion.probed_ids} - _GENERAL.keys()
    known = dict(BUILT_IN)
    for probes in _OF_ASSIGNMENTS:
        if not named.isdisjoint(probes):
            known |= probes
    return known


def _faults(criterion: Dimension, known: dict[str, Probe]) -> Iterator[Fault]:
    for check in criterion.checks:
        yield from (check_fault(criterion, check, *fault) for fault in _definition_faults(check))
        for field, fact in (("id", check.id), ("requires", check.requires)):
            if fact in criterion.probed_ids and fact not in known:
                yield check_fault(criterion, check, field, _no_such_fact(fact, known))
    for number, statute in enumerate(criterion.statutes, 1):
        for fact in statute.when:
            if fact in criterion.probed_ids and fact not in known:
                yield Fault(_no_such_fact(fact, known), "when", criterion.id, f"statute {number}")


def _definition_faults(check: Check) -> Iterator[tuple[str, str]]:
    """Each with its field."""
    if (check.probe or check.any_of) and check.id in BUILT_IN:
        yield "id", f"{shown(check.id)} is a built-in fact. Give your own another id, or leave out 'probe' to use it."
    if check.probe == "pattern":
        yield from patterns.faults_in(check)
    elif check.probe in ("import", "call", "decorator", "base_class", "dependency"):
        fault_in = dependencies.fault_in if check.probe == "dependency" else names.fault_in
        yield from (("value", f"{shown(glob)} {fault}") for glob in check.values if (fault := fault_in(glob)))


def _no_such_fact(fact: str, known: dict[str, Probe]) -> str:
    advice = "`courtroom rubric facts` lists the built-in ones, and a check with a 'probe' defines a new one."
    return f"the fact {shown(fact)} does not exist.{nearest_hint(fact, known, advice)}"
