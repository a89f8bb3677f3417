"""Reading our own bare clone: refs, files and history."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from git import Git, GitCommandError

from courtroom.errors import CourtroomError
from courtroom.intake import limits
from courtroom.intake.git_command import NO_SETTINGS, git_in
from courtroom.intake.listing import listing
from courtroom.intake.tree import Tree, printable_name
from courtroom.records.file_kinds import SOURCE_SUFFIXES, VENDORED_FOLDERS

_BRANCHES = ("refs/heads", "refs/remotes")
# git would load a file of up to 512 MB to count its lines, and reads the user's attributes without being told to.
_OUR_SETTINGS = f"'core.bigFileThreshold={limits.COUNTED_FILE_BYTES}' 'core.attributesFile={os.devnull}'"


@contextmanager
def open_repository(folder: Path) -> Iterator["Repository"]:
    git = git_in(folder)
    # The instructor's own settings (signatures, diff drivers) must not change what is read.
    git.update_environment(GIT_DIR=str(folder), **NO_SETTINGS | {"GIT_CONFIG_PARAMETERS": _OUR_SETTINGS})
    try:
        yield Repository(git, shallow=(folder / "shallow").exists())
    except GitCommandError as error:
        raise CourtroomError("git could not read it; the repository may be damaged") from error
    finally:
        git.clear_cache()


@dataclass(frozen=True)
class HistoryStep:
    """A commit's place among the others."""

    sha: str
    committed: int  # Seconds since 1970.
    parents: tuple[str, ...]
    subject: str


def source_in(folder: str) -> list[str]:
    root = re.sub(r"([*?\[\\])", r"\\\1", f"{folder}/" if folder else "")
    scope = [f":(glob){root}**/*{suffix}" for suffix in sorted(SOURCE_SUFFIXES)]
    return scope + [f":(glob,exclude)**/{name}/**" for name in sorted(VENDORED_FOLDERS)]


class Repository:
    def __init__(self, git: Git, shallow: bool) -> None:
        self._git = git
        self.is_shallow = shallow

    def resolve(self, ref: str) -> str | None:
        try:
            return str(self._git.rev_parse("--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}"))
        except (GitCommandError, ValueError):
            return None

    def commit_named(self, ref: str) -> str:
        """As `git checkout` takes it: a branch that only a remote has goes by its short name too."""
        if commit := self.resolve(ref):
            return commit
        tracked = self._git.for_each_ref("--format=%(refname:lstrip=2)", "refs/remotes").splitlines()
        remotes = sorted({name.partition("/")[0] for name in tracked})
        names = [f"{remote}/{ref}" for remote in remotes] or [ref.removeprefix("origin/")]  # Or it is the origin.
        found = {name: commit for name in names if (commit := self.resolve(name))}
        if not found:
            raise CourtroomError(f"it has no branch, tag or commit '{ref}'")
        if len(set(found.values())) > 1:
            raise CourtroomError(f"'{ref}' could be {' or '.join(found)}; name one")
        return next(iter(found.values()))

    def split_ref(self, tail: tuple[str, ...]) -> tuple[str, str, str]:
        """The ref, its commit and the path that a link's tail names. A branch's name may hold slashes."""
        for length in range(1, min(len(tail), 8) + 1):
            ref = "/".join(tail[:length])
            if commit := self.resolve(ref):
                return ref, commit, "/".join(tail[length:])
        raise CourtroomError(f"it has no branch, tag or commit '{tail[0]}'")

    def head(self) -> str:
        if commit := self.resolve("HEAD"):
            return commit
        branches = self._git.for_each_ref("--format=%(refname:short)", "refs/heads").splitlines()
        if not branches:
            raise CourtroomError("the repository is empty: it has no commits")
        if len(branches) == 1 and (commit := self.resolve(branches[0])):
            return commit
        raise CourtroomError(f"it has no default branch; name one of {', '.join(branches[:10])}")

    def default_branch(self) -> str:
        return str(self._git.symbolic_ref("--quiet", "--short", "HEAD", with_exceptions=False))

    def branches_beyond(self, commit: str, most: int) -> dict[str, str]:
        """From tip to name, for the newest branches that have commits which this one lacks."""
        options = [f"--no-merged={commit}", "--sort=-committerdate", f"--count={most}"]
        lines = self._git.for_each_ref(*options, "--format=%(objectname) %(refname:lstrip=2)", *_BRANCHES).splitlines()
        return dict(line.split(" ", 1) for line in reversed(lines) if not line.endswith("/HEAD"))

    def is_branch(self, ref: str) -> bool:
        """A name that moves with each push, unlike a tag or a commit's hash."""
        commit = self.resolve(ref)
        if commit is None:
            return True  # `commit_named` found it on a remote.
        if commit.startswith(ref.lower()):
            return False
        return not self.resolve(f"refs/tags/{ref.removeprefix('refs/').removeprefix('tags/')}")

    def holds(self, commit: str, path: str) -> bool:
        return bool(self._git.rev_parse("--verify", "--quiet", f"{commit}:{path}", with_exceptions=False))

    def ancestry(self, commit: str, most: int = limits.COMMITS) -> dict[str, HistoryStep]:
        log = self._git.log("-z", f"--max-count={most}", "--format=%H%x00%ct%x00%P%x00%s", commit, "--")
        return {
            sha: HistoryStep(sha, int(at or 0), tuple(parents.split()), subject)
            for sha, at, parents, subject in zip(*[iter(log.split("\0"))] * 4, strict=False)
        }

    def code_written(self, commits: str, folder: str) -> dict[str, int]:
        """The author's date of each commit in a range that changes source, newest first."""
        command = ["log", "-z", "--no-merges", "--full-history", "--format=%H %at", commits, "--", *source_in(folder)]
        records = listing(self._git, "commits", command, [commits]).decode().split("\0")[:-1]
        return {sha: int(at or 0) for sha, _, at in (record.partition(" ") for record in records)}

    def tree(self, commit: str) -> Tree:
        sizes, blobs, submodules = {}, {}, []
        entries = listing(self._git, "files", ["ls-tree", "-r", "-l", "-z", commit], ["-1", commit]).split(b"\0")[:-1]
        for entry in entries:
            details, _, name = entry.partition(b"\t")
            mode, _, blob, size = details.decode().split()
            if mode.startswith("100"):
                path = printable_name(name)
                sizes[path], blobs[path] = int(size) if size.isdigit() else 1, blob  # A partial copy lacks some sizes.
            elif mode == "160000":
                submodules.append(printable_name(name))
        return Tree(sizes, lambda path: self._git.get_object_data(blobs[path])[3], tuple(submodules))

    def log(self, commit: str, scope: list[str], *options: str) -> bytes:
        """Newest first, of the commits that touch the paths in `scope`."""
        walk = ["--date-order", "--full-history", f"--max-count={limits.COMMITS}", commit]
        return listing(self._git, "changes in its history", ["log", "-z", *options, *walk, "--", *scope], walk)
