"""When two students have the same evidence on a criterion."""

from collections.abc import Sequence
from hashlib import sha256

from courtroom.records.verdict import CONFIDENT, CheckOutcome, Evidence


def likeness_of(evidence: Sequence[Evidence], checks: Sequence[CheckOutcome]) -> str:
    """A check must come out the same. What no check settles must also read the same, since a person has to read it."""
    marks = []
    for item in evidence:
        is_settled = checks and item.found is not None and item.evidence_class != "PASSAGE"
        reading = "" if is_settled else (item.content, item.exhibit and item.exhibit.model_dump_json())
        caveats = () if item.corrected else sorted({caveat.kind for caveat in item.caveats})
        marks.append((item.evidence_id, item.found, item.confidence >= CONFIDENT, item.hazard, reading, *caveats))
    return sha256(ascii(marks).encode()).hexdigest()[:12] if marks else ""
