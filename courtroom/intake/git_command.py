"""git, pointed at our own folder whatever environment Courtroom was started in."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

from git import Git
from git.cmd import safer_popen

from courtroom.errors import CourtroomError

NO_SETTINGS = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_PARAMETERS": "",
    "GIT_CONFIG_COUNT": "0",
}
# A git hook or alias hands these down. They would point git at another repository, or change what a path matches.
_MISLEADING = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_QUARANTINE_PATH",
    "GIT_NAMESPACE",
    "GIT_GRAFT_FILE",
    "GIT_SHALLOW_FILE",
    "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
)


def git_in(folder: Path) -> Git:
    for name in _MISLEADING:
        os.environ.pop(name, None)  # GitPython can add to a command's environment, but take nothing out of it.
    return Git(folder)


def command_line(*arguments: str) -> list[str]:
    return [Git.GIT_PYTHON_GIT_EXECUTABLE or "git", *arguments]


def start_git(arguments: Sequence[str], folder: Path, environment: Mapping[str, str]) -> "Popen[bytes]":
    """With this environment alone, which `Git.execute` cannot do."""
    try:
        return safer_popen(
            command_line(*arguments),
            cwd=folder,
            env={name: value for name, value in environment.items() if name not in _MISLEADING},
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=PIPE,
            start_new_session=True,  # With no terminal, ssh cannot ask for a passphrase either.
        )
    except FileNotFoundError as error:
        raise CourtroomError("reading it needs git; install it from https://git-scm.com/downloads") from error
