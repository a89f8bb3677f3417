"""What a branch held at a deadline, as far as its commits' dates and merges tell."""

import re
from datetime import datetime

from courtroom.intake.repository import HistoryStep, Repository

# The subjects that git and the hosts give a merge. Each names the branch that was merged in.
_PULL = re.compile(r"Merge branch '(?P<branch>[^']+)' of \S+( into (?P<into>\S+))?")
_MERGE = re.compile(r"Merge (remote-tracking branch '[^/']+/|branch ')(?P<branch>[^']+)'")
_REQUEST = re.compile(r"Merge pull request |Merged in |Merged PR ")


def as_of(repository: Repository, tip: str, deadline: datetime, branch: str) -> str | None:
    """None if it had no commit yet. An empty `branch` is the default one."""
    steps = repository.ancestry(tip)
    pending, seen, in_time = [tip], set(), []
    while pending:
        step = steps.get(pending.pop())
        if step is None or step.sha in seen:
            continue
        seen.add(step.sha)
        if step.committed <= deadline.timestamp():
            in_time.append(step)
        elif len(step.parents) > 1:
            branch = branch or repository.default_branch()
            pending += _where_it_was(branch.removeprefix("origin/"), step)
        else:
            pending += step.parents
    return max(in_time, key=lambda step: step.committed).sha if in_time else None


def _where_it_was(branch: str, merge: HistoryStep) -> tuple[str, ...]:
    """The parents that the shared branch may have pointed to before a merge. A pull makes it the second."""
    if pull := _PULL.match(merge.subject):
        is_second = pull["branch"] == branch or (not pull["into"] and pull["branch"] in ("main", "master"))
    elif named := _MERGE.match(merge.subject):
        is_second = named["branch"] == branch
    elif _REQUEST.match(merge.subject):
        is_second = False
    else:
        return merge.parents
    return merge.parents[1:] if is_second else merge.parents[:1]


def left_out_in_time(repository: Repository, graded: str, tip: str, deadline: datetime, folder: str) -> list[str]:
    """Commits of code, newest first, that were written before the deadline and reached the branch after it."""
    written = repository.code_written(f"{graded}..{tip}", folder)
    return [sha for sha, at in written.items() if at <= deadline.timestamp()]
