"""What the report explains, and whether what it claims is so."""

from courtroom.assignments.auditor.report import accuracy, theory
from courtroom.detectives.probe import Probe

PROBES: tuple[Probe, ...] = (
    theory.dialectical_synthesis,
    theory.fan_in_fan_out,
    theory.metacognition,
    theory.state_synchronization,
    theory.grounded,
    theory.in_depth,
    theory.design_reasons,
    accuracy.missing_paths,
    accuracy.cites_files,
    accuracy.empty_files,
    accuracy.false_claims,
    accuracy.claims_hold,
    accuracy.thorough,
    accuracy.unknown_names,
    accuracy.overstated,
    accuracy.outdated,
    accuracy.unreliable,
    accuracy.fictional,
    accuracy.on_topic,
)
