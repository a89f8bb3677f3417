"""The facts that this assignment adds."""

from courtroom.assignments.auditor import code, diagram, history, report

PROBES = (*history.PROBES, *code.PROBES, *report.PROBES, *diagram.PROBES)
