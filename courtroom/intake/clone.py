"""Cloning, with no prompt, no checkout, and no use of the student's own git settings."""

import re
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event

from courtroom.errors import CourtroomError, Stopped
from courtroom.intake import limits
from courtroom.intake.clone_environment import clone_environment
from courtroom.intake.git_command import start_git
from courtroom.intake.links import Link
from courtroom.intake.local_repository import shared_folder_of
from courtroom.intake.scratch import end_git_in
from courtroom.records.request import Access

_POLL_SECONDS = 0.25
_REMOTE_BRANCHES = "remote.origin.fetch=+refs/remotes/*:refs/remotes/*"  # A bare clone would leave them out.
_REDIRECTED = r"error: 30[1278]"
_NEEDS_LOGIN = "there is no such repository, or it is private and needs your git login or a token"
_CAUSES = {
    r"could not read (Username|Password)|Authentication failed|Permission denied \(": _NEEDS_LOGIN,
    r"not found|error: 40[134]": _NEEDS_LOGIN,
    _REDIRECTED: "it has moved, and this server follows no redirect; give its present link",
    r"Could not resolve host": "its host could not be found; check the link and the network",
    r"Failed to connect|Connection refused|Connection timed out|unreachable": "its host did not answer",
    r"Operation too slow": f"its host sent nothing for {limits.STALL_SECONDS} seconds, which is the limit",
    r"Host key verification failed": "its host's ssh key is not known here; use the https link, or connect once by ssh",
    r"No space left": "the disk is full",
    r"dubious ownership": "it belongs to another user; copy it, or add it to git's safe.directory",
}


def clone(source: Link | Path, scratch: Path, access: Access, stop: Event) -> Path:
    """A bare clone inside `scratch`. A local one borrows the objects, which copies nothing and runs nothing."""
    target = scratch / "clone.git"
    options = []
    if isinstance(source, Path):
        is_shallow = (shared_folder_of(source) / "shallow").exists()  # Of a worktree, git itself overlooks this.
        options = ["--no-local" if is_shallow else "--shared", f"--config={_REMOTE_BRANCHES}"]
    _reach(["clone", "--bare", "--quiet", "--template=", *options], source, str(target), scratch, access, stop)
    return target


def fetch_commit(source: Link | Path, scratch: Path, access: Access, stop: Event, commit: str) -> None:
    """Add a commit that no branch holds to the clone in `scratch`."""
    command = ["--git-dir=clone.git", "fetch", "--quiet", "--no-auto-gc", "--no-recurse-submodules", "--update-shallow"]
    _reach(command, source, commit, scratch, access, stop)


def remote_head(source: Link, scratch: Path, access: Access, stop: Event) -> str | None:
    """The newest commit of the default branch, if there is one. Raises if the repository cannot be reached."""
    listing = _reach(["ls-remote", "--quiet"], source, "HEAD", scratch, access, stop)
    head = re.search(r"^(\w+)\tHEAD$", listing, re.MULTILINE)
    return head[1] if head else None


def _reach(command: list[str], source: Link | Path, last: str, scratch: Path, access: Access, stop: Event) -> str:
    address = str(source) if isinstance(source, Path) else source.url
    environment = clone_environment(source, scratch, access)
    output, complaint = _run([*command, "--", address, last], scratch, environment, stop)
    # GitLab redirects a page's link to the same with .git, and a shared server follows no redirect.
    if complaint and re.search(_REDIRECTED, complaint) and not address.endswith(".git"):
        output, complaint = _run([*command, "--", f"{address}.git", last], scratch, environment, stop)
    if complaint:
        raise CourtroomError(_cause(complaint))
    return output


def _run(arguments: Sequence[str], scratch: Path, environment: dict[str, str], stop: Event) -> tuple[str, str]:
    """git's output, and its complaint, which is empty if all went well."""
    deadline = time.monotonic() + limits.CLONE_SECONDS
    with start_git(arguments, scratch, environment) as git:
        try:
            streams = None
            while streams is None:
                if stop.is_set():
                    raise Stopped
                if time.monotonic() > deadline:
                    raise CourtroomError(f"the clone took over {limits.CLONE_SECONDS} seconds, which is the limit")
                with suppress(subprocess.TimeoutExpired):
                    streams = git.communicate(timeout=_POLL_SECONDS)
                limits.require_bytes_at_most(_fetched_bytes(scratch), limits.REPOSITORY_BYTES, "for a repository")
        except BaseException:
            end_git_in(scratch)
            git.kill()  # Should it go by another name.
            raise
    output, complaint = (stream.decode(errors="replace").strip() for stream in streams)
    return output, (complaint or "no reason given") if git.returncode else ""


def _fetched_bytes(scratch: Path) -> int:
    with suppress(OSError):  # git renames files as it goes.
        return sum(file.stat().st_size for file in scratch.glob("clone.git/objects/*/*"))  # Packs, and loose objects.
    return 0


def _cause(complaint: str) -> str:
    for pattern, cause in _CAUSES.items():
        if re.search(pattern, complaint, re.IGNORECASE):
            return cause
    lines = complaint.splitlines()
    return f"git could not clone it ({next((x for x in lines if x.startswith('fatal:')), lines[-1])})"
