"""The branches that were not graded."""

from contextlib import suppress
from datetime import datetime

from courtroom.errors import CourtroomError
from courtroom.intake.deadline import as_of
from courtroom.intake.repository import Repository
from courtroom.intake.texts import without_environments
from courtroom.intake.tree import Tree

_MOST_BRANCHES = 10
_MADE_BY_HOSTS = ("gh-pages", "pages", "feedback")


def other_branches(repository: Repository, tip: str, folder: str, deadline: datetime | None) -> dict[str, Tree]:
    """The files of each branch that was never merged into `tip`, as it stood at the deadline."""
    branches = repository.branches_beyond(tip, _MOST_BRANCHES)
    passed_over = (repository.default_branch(), *_MADE_BY_HOSTS) if branches else ()
    trees = {}
    for newest, name in branches.items():
        commit = as_of(repository, newest, deadline, name) if deadline else newest
        if commit and name.removeprefix("origin/") not in passed_over:
            with suppress(CourtroomError):  # One that is past a limit must not cost the graded branch its verdict.
                trees[name] = without_environments(repository.tree(commit).under(folder))
    return trees
