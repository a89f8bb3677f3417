"""Met checks that rest on a graph which could not run."""

from courtroom.analysis.casefile import Casefile
from courtroom.assignments.auditor.code.auditor import auditor
from courtroom.assignments.auditor.code.orchestration import can_start
from courtroom.detectives.challenge import Remark, challenge
from courtroom.records.verdict import CONFIDENT, Evidence


@challenge("cannot_run", "report.claims_hold", found=True)
def describes_what_cannot_start(case: Casefile, fact: Evidence) -> Remark | None:
    """The features that the report describes are written, in a graph that cannot start."""
    start = can_start.find(case)
    if auditor(case).graph is None or start.found is not False or start.confidence < CONFIDENT:
        return None
    return Remark(f"The system that the report describes cannot start. {start.rationale}", start.excerpt.location)
