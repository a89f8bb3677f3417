"""Cloning, with no prompt, no checkout, and no use of the student's own git settings."""

import os
import re
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from threading import Event
from urllib.parse import urlsplit

import psutil
from git import GitCommandNotFound

from courtroom.errors import CourtroomError, Stopped
from courtroom.intake import limits
from courtroom.intake.git_command import NO_SETTINGS, command_line, git_in
from courtroom.intake.links import Link
from courtroom.request import Access

_POLL_SECONDS = 0.25
# The token reaches git through the environment, so that it is in no command line and no file.
_TOKEN_HELPER = r"""!f() { printf 'username=%s\npassword=%s\n' "$COURTROOM_GIT_USER" "$COURTROOM_GIT_TOKEN"; }; f"""
_NEEDS_LOGIN = "there is no such repository, or it is private and needs your git login or a token"
_CAUSES = {
    r"could not read (Username|Password)|Authentication failed|Permission denied": _NEEDS_LOGIN,
    r"not found|error: 40[134]": _NEEDS_LOGIN,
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
    options = ["--shared"] if isinstance(source, Path) else []
    _run(["clone", "--bare", "--quiet", "--template=", *options, "--"], source, [str(target)], scratch, access, stop)
    return target


def require_reachable(source: Link, scratch: Path, access: Access, stop: Event) -> None:
    _run(["ls-remote", "--quiet", "--"], source, ["HEAD"], scratch, access, stop)


def _run(before: list[str], source: Link | Path, after: list[str], scratch: Path, access: Access, stop: Event) -> None:
    address = str(source) if isinstance(source, Path) else source.url
    try:
        process = git_in(scratch).execute(
            command_line(*before, address, *after),
            as_process=True,
            env=_environment(source, scratch, access),
            start_new_session=True,  # With no terminal, ssh cannot ask for a passphrase either.
        )
    except GitCommandNotFound as error:
        raise CourtroomError("reading it needs git; install it from https://git-scm.com/downloads") from error
    child = process.proc
    assert child is not None
    deadline = time.monotonic() + limits.CLONE_SECONDS
    try:
        while True:
            with suppress(subprocess.TimeoutExpired):
                complaint = child.communicate(timeout=_POLL_SECONDS)[1].decode(errors="replace")
                break
            if stop.is_set():
                raise Stopped
            if time.monotonic() > deadline:
                raise CourtroomError(f"the clone took over {limits.CLONE_SECONDS} seconds, which is the limit")
            limits.require_bytes_at_most(_packed_bytes(scratch), limits.REPOSITORY_BYTES, "for a repository")
    finally:
        if child.poll() is None:
            _kill_tree(child.pid)
            child.wait()
    if child.returncode:
        raise CourtroomError(_cause(complaint))


def _environment(source: Link | Path, scratch: Path, access: Access) -> dict[str, str]:
    environment = {
        "GIT_ALLOW_PROTOCOL": "file" if isinstance(source, Path) else "https:http:ssh:git",
        "GIT_TERMINAL_PROMPT": "0",
        "GIT_ASKPASS": "",
        "SSH_ASKPASS": "",
        "SSH_ASKPASS_REQUIRE": "never",
        "GCM_INTERACTIVE": "never",
        "GIT_NO_LAZY_FETCH": "1",
        "GIT_HTTP_LOW_SPEED_LIMIT": "1",
        "GIT_HTTP_LOW_SPEED_TIME": str(limits.STALL_SECONDS),
    }
    settings = []
    if access.allowed_hosts is not None:
        environment |= NO_SETTINGS | {"HOME": str(scratch), "NETRC": os.devnull}
        settings += [("credential.helper", ""), ("http.extraHeader", ""), ("http.followRedirects", "false")]
    if isinstance(source, Link) and (login := next((x for x in access.logins if x.host == source.host), None)):
        parts = urlsplit(source.url)
        if parts.scheme == "https" or (parts.scheme == "http" and source.host in ("localhost", "127.0.0.1", "::1")):
            environment |= {"COURTROOM_GIT_USER": login.user, "COURTROOM_GIT_TOKEN": login.token}
            # The empty helper drops the others, which would save the token. The scope keeps it from a redirect.
            settings += [
                ("credential.helper", ""),
                (f"credential.{parts.scheme}://{parts.netloc}.helper", _TOKEN_HELPER),
            ]
    inherited = 0 if access.allowed_hosts is not None else int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    for number, (key, value) in enumerate(settings, inherited):
        environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return environment | {"GIT_CONFIG_COUNT": str(inherited + len(settings))}


def _packed_bytes(scratch: Path) -> int:
    with suppress(OSError):  # git renames packs as it goes.
        return sum(pack.stat().st_size for pack in scratch.glob("clone.git/objects/pack/*"))
    return 0


def _kill_tree(pid: int) -> None:
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in [*parent.children(recursive=True), parent]:
            with suppress(psutil.Error):
                process.kill()


def _cause(complaint: str) -> str:
    for pattern, cause in _CAUSES.items():
        if re.search(pattern, complaint, re.IGNORECASE):
            return cause
    lines = complaint.strip().splitlines() or ["no reason given"]
    return f"git could not clone it ({next((x for x in lines if x.startswith('fatal:')), lines[-1])})"
