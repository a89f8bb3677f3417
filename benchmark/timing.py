"""Time and memory of a whole command, its children included."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from courtroom.intake.report import report_candidates

COURTROOM = str(Path(sys.executable).with_name("courtroom"))
AUDIT = [COURTROOM, "audit", "--judges", "rules"]
_SAMPLE_SECONDS = 0.02


def docket_command(roster: Path, *options: object) -> list[object]:
    """The grades go to a folder of the roster's name."""
    return [COURTROOM, "docket", roster, "--out", roster.with_suffix(""), "--judges", "rules", *options]


def seconds(command: Sequence[object], repeats: int = 3) -> float:
    """The median wall time, each run with an empty store."""
    times = []
    for _ in range(repeats):
        with TemporaryDirectory() as home:
            times.append(seconds_in(Path(home), command))
    return median(times)


def seconds_in(home: Path, command: Sequence[object]) -> float:
    """The wall time of one run, with a store that is kept."""
    began = time.perf_counter()
    _finish(_start(command, str(home)))
    return time.perf_counter() - began


def megabytes(command: Sequence[object]) -> float:
    """The peak of the resident memory summed over its processes. Watching costs time, so this is a run of its own."""
    with TemporaryDirectory() as home:
        process, peak = _start(command, home), 0
        while process.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                peak = max(peak, sum(one.memory_info().rss for one in [parent, *parent.children(recursive=True)]))
            time.sleep(_SAMPLE_SECONDS)
        _finish(process)
    return peak / 10**6


def floor_seconds(repo: Path, repeats: int = 3) -> float:
    return seconds(_floor(repo), repeats)


def against_floor(command: Sequence[object], repo: Path, pairs: int = 3) -> float:
    """The two are run in turn, so that both meet the same weather."""
    floor = _floor(repo)
    return median(seconds(command, 1) / seconds(floor, 1) for _ in range(pairs))


def _floor(repo: Path) -> list[object]:
    listing = subprocess.check_output(["git", "-C", repo, "ls-tree", "-r", "-z", "--name-only", "HEAD"], text=True)
    candidates = report_candidates(dict.fromkeys(listing.split("\0"), 10**5))
    reports = [one.path for one in candidates if one.path.endswith(".pdf")]
    return [sys.executable, "-P", Path(__file__).with_name("floor.py"), repo, *reports[:1]]


def _start(command: Sequence[object], home: str) -> subprocess.Popen[bytes]:
    environment = os.environ | {"COURTROOM_HOME": home}
    return subprocess.Popen(
        list(map(str, command)), env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )


def _finish(process: subprocess.Popen[bytes]) -> None:
    if process.wait() not in (0, 3):  # A failure is quick, and must not pass for speed.
        raise RuntimeError(f"{process.args!r} exited with {process.returncode}")
