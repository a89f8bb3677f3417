"""Whether a student's work has changed since it was graded."""

from threading import Event

from courtroom.intake.checkout import Checkout, is_still_at, open_checkout
from courtroom.intake.report_source import masked_text
from courtroom.intake.secrets import mask
from courtroom.intake.texts import read_texts, without_environments
from courtroom.records.request import Access, Request
from courtroom.store import Store
from courtroom.store.summaries import Hearing


def what_is_new(store: Store, hearing: Hearing, access: Access, stop: Event) -> str:
    """In a few words, or nothing. Raises if the work can no longer be reached."""
    request, graded = hearing.request, hearing.filing.commit if hearing.filing else None
    is_pinned = bool(graded and request.commit and graded.startswith(request.commit.lower()))
    may_be_newest = not request.commit and not (hearing.filing and hearing.filing.has_later_commits)
    if not is_pinned and not (graded and may_be_newest and is_still_at(request.repo, graded, access, stop)):
        with open_checkout(request, access, stop) as checkout:
            if checkout.commit != graded:
                return f"the commit is now {(checkout.commit or 'none')[:7]}, not {(graded or 'none')[:7]}"
            if graded is None and _files_differ(store, hearing, checkout):
                return "the files have changed"
    if request.report_link:
        with open_checkout(Request(repo=request.report_link, deadline=request.deadline), access, stop) as checkout:
            if checkout.linked_report and _report_differs(store, hearing, checkout.tree.read(checkout.linked_report)):
                return "the linked report has changed, or could not be read before"
    return ""


def _report_differs(store: Store, hearing: Hearing, data: bytes) -> bool:
    kept = store.parts.get_bytes(hearing.id, "report")  # Empty if a secret in it could not be masked.
    return kept not in (b"", data) and kept != masked_text(data)


def _files_differ(store: Store, hearing: Hearing, checkout: Checkout) -> bool:
    submission, tree = store.hearings.submission(hearing.id), without_environments(checkout.tree)
    if submission is None or submission.sizes != tree.sizes:
        return True
    kept = submission.texts
    return any(
        kept.get(path) != text and kept.get(path) != mask(text, path)[0] for path, text in read_texts(tree)[0].items()
    )
