"""When a security finding caps a score. A charge alone never does."""

import re

from courtroom.justice.inputs import CriterionInputs
from courtroom.records.verdict import Evidence

CAP = 3
_CHARGE = re.compile(r"\b(security\s+violation|shell\s+injection|insecure\s+tooling)\b", re.IGNORECASE)


def is_charged(inputs: CriterionInputs) -> bool:
    return any(_CHARGE.search(charge) for charge in inputs.charges)


def capping_findings(inputs: CriterionInputs) -> tuple[Evidence, ...]:
    """Unsafe calls, and any other flaw that the Prosecutor both charges and cites."""
    cited = inputs.true_citations("Prosecutor") if is_charged(inputs) else ()
    flaws = (item for item in inputs.evidence.values() if item.evidence_class == "SAFE_TOOLING" and item.found)
    return tuple(item for item in flaws if item.hazard or item in cited)


def has_variable_shell(inputs: CriterionInputs) -> bool:
    return any(item.hazard == "variable_shell" for item in capping_findings(inputs))
