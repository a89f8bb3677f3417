"""A repository's commits, and the lines that each added to the work."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from git import GitCommandError

from courtroom.errors import CourtroomError
from courtroom.intake.repository import Repository, source_in
from courtroom.intake.tree import printable_name
from courtroom.records.file_kinds import is_source
from courtroom.records.submission import Commit

_NUMSTAT = re.compile(
    rb"(?P<sha>[0-9a-f]{40,64})\0|(?P<added>\d+|-)\t(?:\d+|-)\t(?:\0(?P<old>[^\0]*)\0)?(?P<path>[^\0]+)\0"
)
_RENAME = re.compile(rb"R\d+\0([^\0]+)\0([^\0]+)\0")
_LATEST_TIMESTAMP = 4_000_000_000  # A commit can claim a year that datetime cannot hold.
_MOST_PATHS_NAMED = 200  # A command line holds only so many.
_BOT = re.compile(
    r"\[bot\]|^(github[ -](actions?|classroom)|gitlab[ -]ci|travis[ -]ci|dependabot|(renovate|semantic-release).bot)\b"
    r"|<(actions?|github-actions)@github\.com>|<(project|group)_\d+_bot",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Change:
    sha: str
    path: str
    old_path: str  # Empty unless the file was renamed.
    added: int | None  # None for a file that is not text.


def read_history(repository: Repository, commit: str, folder: str) -> tuple[Commit, ...] | None:
    """Oldest first. None where the clone holds only part of it, or it is past a limit."""
    if repository.is_shallow:
        return None
    scope = [f":(literal){folder}"] if folder else []
    try:
        if moved_in := _moved_into(repository, commit, folder):
            scope = [*scope, *(f":(literal){path}" for path in moved_in)] if len(moved_in) < _MOST_PATHS_NAMED else []
        added_lines = _added_lines(_changes(repository, commit, scope if moved_in else source_in(folder)), folder)
    except (GitCommandError, CourtroomError):
        return None
    log = repository.log(commit, scope, "--reverse", "--format=%H%x00%T%x00%at%x00%P%x00%an%x00%ae%x00%B")
    fields = iter(log.decode(errors="replace").split("\0"))
    return tuple(
        Commit(
            sha=sha,
            message=message.strip()[:2000],
            at=datetime.fromtimestamp(min(int(at or 0), _LATEST_TIMESTAMP), UTC),
            merge=" " in parents,
            added_lines=added_lines.get(sha, {}),
            author=name,
            tree=tree,
            bot=name if _BOT.search(f"{name} <{address}>") else "",
        )
        for sha, tree, at, parents, name, address, message in zip(*[fields] * 7, strict=False)
        if sha in added_lines or not moved_in
    )


def files_changed(repository: Repository, commit: str, folder: str) -> dict[str, set[str]]:
    """For each file in the folder, of any kind, the commits that wrote to it. Nothing if that cannot be told."""
    prefix = f"{folder}/" if folder else ""
    commits: dict[str, set[str]] = defaultdict(set)
    try:
        for change in _changes(repository, commit, [f":(literal){folder}"] if folder else []):
            commits[change.path.removeprefix(prefix)].add(change.sha)
    except (GitCommandError, CourtroomError):
        return {}
    return commits


def _moved_into(repository: Repository, commit: str, folder: str) -> set[str]:
    """The paths outside the folder that its files once had."""
    if not folder:
        return set()
    former: set[str] = set()
    log = repository.log(commit, [], "--format=", "--name-status", "--find-renames", "--diff-filter=R")
    for rename in _RENAME.finditer(log):
        old, new = map(printable_name, rename.groups())
        if (new.startswith(f"{folder}/") or new in former) and not old.startswith(f"{folder}/"):
            former.add(old)
    return former


def _changes(repository: Repository, commit: str, scope: list[str]) -> Iterator[_Change]:
    """Newest first."""
    sha = ""
    for match in _NUMSTAT.finditer(repository.log(commit, scope, "--format=%H", "--numstat", "--find-renames")):
        if match["sha"]:
            sha = match["sha"].decode()
        else:
            added = int(match["added"]) if match["added"].isdigit() else None
            yield _Change(sha, printable_name(match["path"]), printable_name(match["old"] or b""), added)


def _added_lines(changes: Iterator[_Change], folder: str) -> dict[str, dict[str, int]]:
    """For each commit that touches the folder's files, also before they were moved there, the source that it adds."""
    prefix = f"{folder}/" if folder else ""
    moved: dict[str, str] = {}  # From a path outside the folder to the file's name in it.
    lines: dict[str, dict[str, int]] = {}
    for change in changes:
        name = change.path.removeprefix(prefix) if change.path.startswith(prefix) else moved.get(change.path)
        if name is None:
            continue
        if change.old_path:
            moved.pop(change.path, None)  # Any earlier file at this path was another one.
            moved[change.old_path] = name
        added = lines.setdefault(change.sha, {})
        if change.added is not None and is_source(name):
            added[name] = change.added
    return lines
