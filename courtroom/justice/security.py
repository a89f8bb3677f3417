"""When a security finding caps a score. A charge alone never does."""

import re

from courtroom.justice.matter import Matter
from courtroom.record import Evidence

CAP = 3
_CHARGE = re.compile(r"\b(security\s+violation|shell\s+injection|insecure\s+tooling)\b", re.IGNORECASE)


def is_charged(matter: Matter) -> bool:
    return any(_CHARGE.search(charge) for charge in matter.charges)


def capping_findings(matter: Matter) -> tuple[Evidence, ...]:
    """Unsafe calls, and any other flaw that the Prosecutor both charges and cites."""
    cited = matter.true_citations("Prosecutor") if is_charged(matter) else ()
    flaws = (item for item in matter.evidence.values() if item.evidence_class == "SAFE_TOOLING" and item.found)
    return tuple(item for item in flaws if item.hazard or item in cited)


def has_variable_shell(matter: Matter) -> bool:
    return any(item.hazard == "variable_shell" for item in capping_findings(matter))
