"""What tells one hand-in from another, and whose it is."""

import json
from hashlib import sha256

from courtroom.records.submission import Submission
from courtroom.records.verdict import Filing
from courtroom.store.parts import Parts


def hand_in_of(parts: Parts, hearing_id: str, filing: Filing) -> str:
    """A digest of the code, the report and the test results that a hearing has read."""
    code: object = filing.commit
    if code is None and (submission := parts.get(hearing_id, "submission", Submission)):
        code = [submission.sizes, submission.texts]
    attached = [parts.digest(hearing_id, role) for role in ("report", "reading", "junit")]
    return _digest(code, filing.folder, attached)


def whose_of(student_key: str | None, filing: Filing) -> str:
    """Who a hearing's decisions belong to. Outside a class, nothing says that two hand-ins are one assignment's."""
    return student_key or _digest(*author_and_link(filing), filing.hand_in)


def author_and_link(filing: Filing) -> tuple[str, str, str]:
    name = " ".join(filing.student.casefold().split())
    return name, (filing.web_url or "").lower() or filing.repo, filing.folder


def _digest(*parts: object) -> str:
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]
