"""Under a late policy, most students' late work is the work that was in time. It is read only once."""

from datetime import datetime

from courtroom.hearing.settle import rule_from_findings
from courtroom.store import Store
from courtroom.store.summaries import Hearing


def is_unread(store: Store, hearing: Hearing) -> bool:
    """Hearing it will then show the repository as it is now, and not as it was when it was pinned."""
    return hearing.filing is None and store.hand_ins.pinned_commit(hearing.id) is None


def take_over(store: Store, late_id: str, in_time_id: str, read_at: datetime) -> bool:
    """Whether the late hearing now has its verdict. The hearing of the work in time read that work since `read_at`.

    With a model it gets only the reading. Its judges then sit as usual, and what they answered before is recalled.
    """
    hearings = store.hearings
    late, in_time = hearings.find(late_id), hearings.find(in_time_id)
    if not (late and in_time and _is_the_same_work(store, late, in_time)):
        return False
    submission, findings = hearings.submission(in_time_id), hearings.findings(in_time_id)
    assert submission and findings
    store.hand_ins.pin(late_id, submission.filing.commit, read_at)  # The allowance may have ended since.
    hearings.save_submission(late_id, submission)
    if late.bench.kind != "rules":
        return False
    with store.database.transaction():
        hearings.save_findings(late_id, findings)
        rule_from_findings(store, late_id)
        hearings.enter_stage(late_id, "ruling")
        hearings.release(late_id, "done")
    return True


def _is_the_same_work(store: Store, late: Hearing, in_time: Hearing) -> bool:
    if in_time.status != "done" or late.status == "running" or not is_unread(store, late):
        return False
    # A linked report is in another repository, which may have had later commits.
    return bool(in_time.filing and not in_time.filing.has_later_commits and not late.request.report_link)
