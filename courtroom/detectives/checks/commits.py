"""`commits`: commits whose message matches."""

from courtroom.analysis.casefile import Casefile, Excerpt
from courtroom.detectives.checks.globs import matches_path, matches_title
from courtroom.detectives.checks.search import Doubt, Search
from courtroom.detectives.history.work import work_log
from courtroom.records.rubric import Check


def search(case: Casefile, check: Check) -> Search:
    """Merges do not count. With `paths`, only commits that change a source file there."""
    if case.submission.commits is None:
        return Search(doubt=Doubt("The history was not handed in."))
    return Search(
        [
            Excerpt(f"commit:{work.commit.sha}", work.commit.message.strip())
            for work in work_log(case)
            if matches_title(work.subject, check.values) or matches_title(work.commit.message, check.values)
            if not check.path_globs or any(matches_path(path, check.path_globs) for path in work.commit.added_lines)
        ]
    )
