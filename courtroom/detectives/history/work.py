"""The history as a record of work: how much of the program each commit wrote, and in which sitting."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from posixpath import basename

from courtroom.analysis.casefile import Casefile, shared
from courtroom.records.file_kinds import is_own_code, is_source, is_test
from courtroom.records.submission import Commit

BREAK = timedelta(hours=1)  # A longer pause between commits starts a new sitting.
REAL_CHANGE = 5  # Lines of the program.


@dataclass(frozen=True)
class Work:
    commit: Commit
    lines: dict[str, int]  # Lines added to each file of the program, tests aside, by the path that it has now.
    sitting: int

    @property
    def subject(self) -> str:
        return self.commit.message.partition("\n")[0].strip()

    @property
    def size(self) -> int:
        return sum(self.lines.values())


@shared
def work_log(case: Casefile) -> list[Work]:
    """Oldest first, without merges, and without the twins that a merged rebase leaves."""
    submission = case.submission
    # No commit is credited with more of a file than the file has: a notebook's outputs would swamp the rest.
    lengths = {path: text.count("\n") + 1 for path, text in submission.texts.items() if is_source(path)}
    moved = {basename(path): path for path in lengths if is_program(path)}  # A file that is gone, by its name.
    distinct = {(c.at, c.message, *c.added_lines.items()): c for c in submission.commits or () if not c.merge}
    log: list[Work] = []
    for commit in sorted(distinct.values(), key=lambda commit: commit.at):
        lines: Counter[str] = Counter()
        for path, added in commit.added_lines.items():
            if added and is_program(path) and path not in submission.starter:
                now = path if path in submission.sizes else moved.get(basename(path), path)
                lines[now] += min(added, lengths.get(now, added)) if path.endswith(".ipynb") else added
        sitting = log[-1].sitting + (commit.at - log[-1].commit.at > BREAK) if log else 1
        log.append(Work(commit, lines, sitting))
    return log


def is_program(path: str) -> bool:
    return is_own_code(path) and not is_test(path)


@shared
def coding_commits(case: Casefile) -> list[Work]:
    return [work for work in work_log(case) if work.size >= REAL_CHANGE]


def share_of(case: Casefile, lines: int) -> float:
    """Of all the code ever added."""
    return lines / sum(work.size for work in coding_commits(case))
