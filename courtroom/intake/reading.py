"""A request becomes a submission."""

from functools import lru_cache
from threading import Event

from courtroom.errors import CourtroomError
from courtroom.intake.checkout import open_checkout
from courtroom.intake.junit import read_junit
from courtroom.intake.report_source import filed_report
from courtroom.intake.secrets import mask
from courtroom.intake.texts import read_texts, without_environments
from courtroom.record import Filing
from courtroom.request import Access, Request
from courtroom.submission import Commit, Submission


def read_submission(request: Request, access: Access, stop: Event) -> Submission:
    test_results = read_junit(request.junit) if request.junit else None
    starter_texts, starter_commits = read_starter(request.starter, access, stop) if request.starter else ((), ())
    with open_checkout(request, access, stop) as checkout:
        handed_in = checkout.tree.under(checkout.folder)
        tree = without_environments(handed_in)
        texts, unread = read_texts(tree)
        filed = filed_report(request, checkout, access, stop)

    notices = [*checkout.notices, *filed.notices]
    if left_out := len(handed_in.sizes) - len(tree.sizes):
        notices.append(f"Files in committed environments and caches were left out: {left_out:,}.")
    starter = frozenset(path for path, text in texts.items() if text.strip() and text.strip() in starter_texts)
    if starter:
        notices.append(f"Files unchanged from the starter repository earn nothing: {len(starter):,}.")
    masked = {path: mask(text, path) for path, text in texts.items()}
    return Submission(
        filing=Filing(
            repo=request.repo,
            commit=checkout.commit,
            folder=checkout.folder,
            web_url=checkout.web_url,
            report=filed.name,
            report_problem=filed.problem,
            student=request.student,
        ),
        sizes=tree.sizes,
        texts={path: text for path, (text, _) in masked.items()},
        unread=unread,
        starter=starter,
        secrets=tuple(secret for path, (_, secrets) in masked.items() if path not in starter for secret in secrets),
        commits=checkout.commits and tuple(_masked(c) for c in checkout.commits if c.sha not in starter_commits),
        report=filed.report,
        test_results=test_results,
        notices=tuple(notices),
    )


@lru_cache(maxsize=2)  # A class run, which has one stop event, reads its starter once.
def read_starter(repo: str, access: Access, stop: Event) -> tuple[frozenset[str], frozenset[str]]:
    """The text of the starter repository's files, and its commits."""
    try:
        with open_checkout(Request(repo=repo), access, stop) as checkout:
            texts, _ = read_texts(without_environments(checkout.tree.under(checkout.folder)))
    except CourtroomError as error:
        raise CourtroomError(f"The starter repository {error}") from error
    return frozenset(text.strip() for text in texts.values()), frozenset(c.sha for c in checkout.commits or ())


def _masked(commit: Commit) -> Commit:
    message, secrets = mask(commit.message)
    return commit.model_copy(update={"message": message}) if secrets else commit
