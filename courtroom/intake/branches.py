"""Whether the work is on a branch other than the one that was graded."""

from contextlib import suppress
from datetime import datetime

from courtroom.errors import CourtroomError
from courtroom.file_kinds import code_sizes
from courtroom.intake.deadline import as_of
from courtroom.intake.pinning import Pin
from courtroom.intake.repository import Repository
from courtroom.intake.texts import without_environments

_MOST_BRANCHES = 10
_PUBLISHED_SITES = ("gh-pages", "pages")


def fuller_branch(repository: Repository, graded: Pin, folder: str, deadline: datetime | None, own_bytes: int) -> str:
    """A branch that had, by the deadline, at least twice the student's code at the graded commit. Empty if none."""
    if graded.is_deliberate and own_bytes:
        return ""

    def code_at(commit: str) -> int:
        return sum(code_sizes(without_environments(repository.tree(commit).under(folder)).sizes).values())

    branches = repository.branches_beyond(graded.latest or graded.commit, _MOST_BRANCHES)
    if not branches:
        return ""
    here, passed_over = code_at(graded.commit), (repository.default_branch(), *_PUBLISHED_SITES)
    gains = {}
    for tip, name in branches.items():
        commit = as_of(repository, tip, deadline, name) if deadline else tip
        if commit and name.removeprefix("origin/") not in passed_over:
            with suppress(CourtroomError):  # One that is past a limit must not cost the graded branch its verdict.
                gains[name] = code_at(commit) - here
    fullest = max(gains, key=gains.__getitem__, default="")
    return fullest if fullest and gains[fullest] >= max(own_bytes, 1) else ""
