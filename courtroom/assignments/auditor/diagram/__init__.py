"""What the report's diagrams show."""

from courtroom.assignments.auditor.diagram import probes
from courtroom.detectives.probe import Probe

PROBES: tuple[Probe, ...] = (
    probes.present,
    probes.parallel,
    probes.detectives_parallel,
    probes.judges_parallel,
    probes.rendered,
    probes.only_source,
    probes.matches_code,
)
