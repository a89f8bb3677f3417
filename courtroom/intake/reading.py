"""A request becomes a submission."""

from threading import Event

from courtroom.intake.authorship import authorship, without_installed_lines
from courtroom.intake.checkout import open_checkout
from courtroom.intake.elsewhere import look_elsewhere
from courtroom.intake.junit import read_junit
from courtroom.intake.report_source import filed_report
from courtroom.intake.screenshots import read_screenshots
from courtroom.intake.secrets import mask
from courtroom.intake.starter import Starter, read_starter
from courtroom.intake.texts import read_texts, require_within_limits, without_environments
from courtroom.records.request import Access, Request
from courtroom.records.submission import Commit, Submission
from courtroom.records.verdict import Filing


def read_submission(request: Request, access: Access, stop: Event, with_pictures: bool = False) -> Submission:
    test_results = read_junit(request.junit) if request.junit else None
    given = read_starter(request.starter, access, stop) if request.starter else Starter()
    with open_checkout(request, access, stop) as checkout:
        handed_in = checkout.tree.under(checkout.folder)
        tree = without_environments(handed_in)
        require_within_limits(tree)
        # The report is first: a child reads it while LangGraph is imported.
        filed = filed_report(request, checkout, given.handouts, access, stop)
        commits = checkout.read_history()
        commits = commits and without_installed_lines(commits, handed_in.sizes, tree.sizes)
        texts, unread = read_texts(tree)
        pictures = read_screenshots(tree, texts) if with_pictures else {}
        own = authorship(texts, commits, given, checkout.read_changes)
        elsewhere = look_elsewhere(checkout, tree, own, given)

    notices = list(checkout.notices)
    if checkout.commit and commits is None:
        notices.append("The history is unknown: this copy holds only part of it, or it is too large to read.")
    notices += filed.notices
    if left_out := len(handed_in.sizes) - len(tree.sizes):
        notices.append(f"Files in committed environments and caches were left out: {left_out:,}.")
    guesses = (*checkout.guesses, *own.guesses, *elsewhere.guesses)
    notices += [*own.notices, *(guess.reason for guess in guesses)]
    starter = own.given_files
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
            committed_at=checkout.committed_at,
            has_later_commits=checkout.has_later_commits,
            guesses=(*guesses, *filed.guesses),
        ),
        sizes=tree.sizes,
        texts={path: text for path, (text, _) in masked.items()},
        unread=unread,
        pictures=pictures,
        starter=starter,
        unseen=elsewhere.unseen,
        secrets=tuple(secret for path, (_, secrets) in masked.items() if path not in starter for secret in secrets),
        commits=own.commits and tuple(map(_masked, own.commits)),
        report=filed.report,
        test_results=test_results,
        notices=tuple(notices),
    )


def _masked(commit: Commit) -> Commit:
    message, secrets = mask(commit.message)
    return commit.model_copy(update={"message": message}) if secrets else commit
