"""git, pointed at our own folder whatever environment Courtroom was started in."""

import os
from pathlib import Path

from git import Git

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
