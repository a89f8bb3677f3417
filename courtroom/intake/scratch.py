"""Temporary folders that do not outlive Courtroom however it ends, and nor does git at work in them."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

import psutil
from git.util import rmtree

from courtroom.paths import home
from courtroom.processes import liveness
from courtroom.processes.parent import OUT_OF_REACH_OF_CTRL_C

# Its input closes when we die. Until then it imports nothing, not even site-packages, so it costs next to nothing.
_KEEPER = """
import sys
sys.stdin.read()
import pathlib, site
site.main()
sys.path.append(sys.argv[2])
from courtroom.intake.scratch import clear_away
clear_away(pathlib.Path(sys.argv[1]))
"""
_MOST_ROUNDS = 50


@contextmanager
def scratch_folder() -> Iterator[Path]:
    parent = home() / "scratch"
    parent.mkdir(exist_ok=True)
    for leftover in parent.iterdir():  # A power cut takes the keeper too.
        if not liveness.is_alive(leftover.name.partition("+")[0]):
            clear_away(leftover)
    folder = parent / f"{liveness.this_process()}+{token_hex(4)}"
    with subprocess.Popen(
        [sys.executable, "-P", "-S", "-c", _KEEPER, folder, Path(__file__).parents[2]],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **OUT_OF_REACH_OF_CTRL_C,
    ) as keeper:
        is_cut_short = True
        try:
            folder.mkdir()
            yield folder
            is_cut_short = False
        finally:
            if is_cut_short:  # Ctrl-C can come after git has started and before anyone holds its process.
                end_git_in(folder)
            _remove(folder)
            if not folder.exists():
                keeper.kill()


def clear_away(folder: Path) -> None:
    end_git_in(folder)
    _remove(folder)


def end_git_in(folder: Path) -> None:
    for _ in range(_MOST_ROUNDS):  # git may start one more helper as it is killed.
        if not (working := list(_git_in(folder))):
            return
        for process in working:
            with suppress(psutil.Error):
                process.kill()


def _git_in(folder: Path) -> Iterator[psutil.Process]:
    """With its helpers, such as ssh. It is known by where it works, so that a keeper need be told nothing."""
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):  # Windows will not describe every process.
            if process.name().startswith("git") and Path(process.cwd()).is_relative_to(folder):
                yield from (process, *process.children(recursive=True))


def _remove(folder: Path) -> None:
    # Another process may be removing it too. For a file in use on Windows, GitPython raises unittest's SkipTest.
    with suppress(Exception):
        rmtree(folder)
