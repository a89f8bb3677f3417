"""However the command ends, no process and no temporary folder of its own stays behind."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from courtroom.paths import home
from tests.support.command import COMMAND
from tests.support.documents import endless_pdf
from tests.support.git_server import git_server
from tests.support.hearings import small_repository

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Sends signals.")
PATIENCE_SECONDS = 25  # Less than a stalled git takes to give up by itself.


def wait_until(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def has_reader(run):
    with suppress(psutil.Error):
        return any("child.main" in " ".join(child.cmdline()) for child in psutil.Process(run.pid).children())


@contextmanager
def ended_by(blow, *arguments):
    """The blow goes to the whole process group, as a terminal's does."""
    with subprocess.Popen([*COMMAND, "audit", *arguments], stderr=subprocess.PIPE, start_new_session=True) as run:
        try:
            yield run
            family = psutil.Process(run.pid).children(recursive=True)
            assert family and list((home() / "scratch").iterdir())
        finally:
            os.killpg(run.pid, blow)
        assert b"Traceback" not in run.communicate()[1]
    wait_until(lambda: all(map(is_gone, family)), PATIENCE_SECONDS)
    assert list((home() / "scratch").iterdir()) == []


@pytest.mark.parametrize("blow", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_during_a_clone(tmp_path, blow):
    with git_server(tmp_path / "host") as server:
        server.stall = True
        with ended_by(signal.Signals[blow], f"{server.url}/student/project"):
            assert server.contacted.wait(120)


@pytest.mark.parametrize("blow", ["SIGINT", "SIGKILL"])
def test_while_the_report_is_read(tmp_path, blow):
    (tmp_path / "r.pdf").write_bytes(endless_pdf())
    with ended_by(signal.Signals[blow], small_repository(tmp_path / "repo"), "--report", tmp_path / "r.pdf") as run:
        wait_until(lambda: has_reader(run), 120)
