"""Real git repositories for tests."""

import os
import subprocess
from datetime import UTC, datetime, timedelta

START = datetime(2026, 3, 2, 9, tzinfo=UTC)


def git(folder, *arguments, at=START):
    identity = {
        f"GIT_{who}_{what}": value
        for who in ("AUTHOR", "COMMITTER")
        for what, value in (("NAME", "Fixture"), ("EMAIL", "fixture@example.org"), ("DATE", at.isoformat()))
    }
    environment = os.environ | identity | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    return subprocess.check_output(["git", *map(str, arguments)], cwd=folder, env=environment, text=True).strip()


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
