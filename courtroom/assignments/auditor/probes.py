"""The facts that this assignment adds."""

from courtroom.assignments.auditor import code, diagram, report

PROBES = (*code.PROBES, *report.PROBES, *diagram.PROBES)
