"""The git and the SQLite of this machine, which an install of Courtroom does not bring."""

import re
import sqlite3
import subprocess
import sys
from collections.abc import Iterator

OLDEST_GIT = (2, 32)  # For GIT_CONFIG_GLOBAL, which keeps the machine's settings out of a reading.
OLDEST_SQLITE = (3, 35)  # For RETURNING and DROP COLUMN.
GET_GIT = "Run `xcode-select --install`." if sys.platform == "darwin" else "See https://git-scm.com/downloads."


def git_version() -> tuple[int, ...] | None:
    """None if there is no git. Empty if it does not run, as on a Mac without the developer tools."""
    try:
        answer = subprocess.run(["git", "version"], stdin=subprocess.DEVNULL, capture_output=True).stdout
    except OSError:
        return None
    found = re.search(rb"git version (\d+)\.(\d+)", answer)
    return tuple(map(int, found.groups())) if found else ()


def faults() -> Iterator[str]:
    """To have no git at all is none, because folders and zips are read without it."""
    git = git_version()
    if git == ():
        yield f"git does not run. {GET_GIT}"
    elif git and git < OLDEST_GIT:
        yield f"git {dotted(git)} is too old: Courtroom needs {dotted(OLDEST_GIT)} or newer. {GET_GIT}"
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        yield (
            f"This Python's SQLite {dotted(sqlite3.sqlite_version_info)} is too old: Courtroom needs "
            f"{dotted(OLDEST_SQLITE)} or newer. Install it with uv's Python, which has its own SQLite."
        )


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
