"""Every built-in fact, and which probes a rubric needs."""

from difflib import get_close_matches

from courtroom.detectives import code, diagram, history, report
from courtroom.detectives.committed_secret import committed_secret
from courtroom.detectives.probe import Probe
from courtroom.errors import CourtroomError
from courtroom.rubric import Rubric

BUILT_IN: dict[str, Probe] = {
    probe.id: probe for probe in (*history.PROBES, *code.PROBES, committed_secret, *report.PROBES, *diagram.PROBES)
}


def probes_for(rubric: Rubric) -> list[Probe]:
    """Those that its criteria name, and those about integrity. Raises if it names a fact that does not exist."""
    wanted = {}
    for criterion in rubric.dimensions:
        for fact in criterion.fact_ids:
            if fact not in BUILT_IN:
                nearest = get_close_matches(fact, BUILT_IN, n=1)
                hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
                raise CourtroomError(f"Criterion '{criterion.id}' names the fact '{fact}', which does not exist.{hint}")
            wanted[fact] = BUILT_IN[fact]
    return list((wanted | {p.id: p for p in BUILT_IN.values() if p.evidence_class == "INTEGRITY"}).values())
