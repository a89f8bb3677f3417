"""What tells one hand-in from another, and whose it is."""

import json
from hashlib import sha256

from courtroom.records.request import Request
from courtroom.records.submission import Submission
from courtroom.records.verdict import Filing
from courtroom.store.parts import Parts
from courtroom.store.summaries import Hearing


def hand_in_of(parts: Parts, hearing_id: str, filing: Filing) -> str:
    """A digest of the code, the report and the test results that a hearing has read."""
    code: object = filing.commit
    if code is None and (submission := parts.get(hearing_id, "submission", Submission)):
        code = [submission.sizes, submission.texts]
    attached = [parts.digest(hearing_id, role) for role in ("report", "reading", "junit")]
    return _digest(code, filing.folder, attached)


def whose_in_class(student_key: str | None, request: Request) -> str | None:
    """Late work is graded on its own, so what is decided on it must not raise the work that was in time."""
    return f"{student_key} late" if student_key and request.late_after else student_key


def whose_of(hearing: Hearing, filing: Filing) -> str:
    """Who a hearing's decisions belong to. Outside a class, nothing says that two hand-ins are one assignment's."""
    return whose_in_class(hearing.student_key, hearing.request) or _digest(*author_and_link(filing), filing.hand_in)


def author_and_link(filing: Filing) -> tuple[str, str, str]:
    name = " ".join(filing.student.casefold().split())
    return name, (filing.web_url or "").lower() or filing.repo, filing.folder


def _digest(*parts: object) -> str:
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]
