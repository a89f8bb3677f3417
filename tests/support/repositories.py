"""Real git repositories for tests."""

import os
import subprocess
from datetime import UTC, datetime, timedelta

START = datetime(2026, 3, 2, 9, tzinfo=UTC)


def git(folder, *arguments, at=START, feed=None):
    identity = {
        f"GIT_{who}_{what}": value
        for who in ("AUTHOR", "COMMITTER")
        for what, value in (("NAME", "Fixture"), ("EMAIL", "fixture@example.org"), ("DATE", at.isoformat()))
    }
    environment = os.environ | identity | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", *map(str, arguments)]
    return subprocess.check_output(command, cwd=folder, env=environment, input=feed, text=True).strip()


def write_files(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def commit(folder, files, message="Add the files", minutes=0):
    """Commit these files, starting the repository if need be. Returns the commit."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / ".git").exists():
        git(folder, "init", "--quiet", "--initial-branch=main")
    write_files(folder, files)
    git(folder, "add", "--all", "--force")
    git(folder, "commit", "--quiet", "--allow-empty", "-m", message, at=START + timedelta(minutes=minutes))
    return git(folder, "rev-parse", "HEAD")


def tree_of(repo, entries):
    """A tree from names and ids. Many names may share one object, so a huge tree is made in a moment."""
    kinds = {digest: git(repo, "cat-file", "-t", digest) for digest in set(entries.values())}
    modes = {"tree": "040000", "blob": "100644"}
    lines = (f"{modes[kinds[digest]]} {kinds[digest]} {digest}\t{name}\n" for name, digest in entries.items())
    return git(repo, "mktree", feed="".join(lines))


def commit_tree(repo, tree):
    git(repo, "update-ref", "HEAD", git(repo, "commit-tree", tree, "-p", "HEAD", "-m", "Replace the files"))
