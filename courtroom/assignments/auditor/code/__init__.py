"""Facts about the student's LangGraph system, read from the program model."""

from courtroom.assignments.auditor.code import (
    clone_failure,
    clone_lifetime,
    failure_routes,
    judges,
    justice,
    nuance,
    orchestration,
    state,
    tools,
    url_check,
    variance,
    weighting,
)
from courtroom.assignments.auditor.code.auditor import auditor_reach, topology_of
from courtroom.detectives.probe import Probe
from courtroom.detectives.unsafe_calls import unsafe_call_probes

PROBES: tuple[Probe, ...] = (
    *state.PROBES,
    *orchestration.PROBES,
    *failure_routes.PROBES,
    *tools.PROBES,
    *clone_failure.PROBES,
    *clone_lifetime.PROBES,
    *url_check.PROBES,
    *unsafe_call_probes(auditor_reach),
    *judges.PROBES,
    *nuance.PROBES,
    *justice.PROBES,
    *weighting.PROBES,
    *variance.PROBES,
)

__all__ = ["PROBES", "topology_of"]
