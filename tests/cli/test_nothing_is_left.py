"""However the command ends, no process and no temporary folder of its own stays behind."""

import os
import signal
import subprocess
from contextlib import contextmanager

import psutil
import pytest

from courtroom.paths import home
from tests.support.command import COMMAND
from tests.support.documents import endless_pdf
from tests.support.git_server import git_server
from tests.support.hearings import small_repository
from tests.support.waiting import PATIENCE, is_gone, report_readers, wait_until

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Sends signals.")
GONE_WITHIN_SECONDS = 25  # Less than a stalled git takes to give up by itself.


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
    wait_until(lambda: all(map(is_gone, family)), GONE_WITHIN_SECONDS)
    assert list((home() / "scratch").iterdir()) == []


@pytest.mark.parametrize("blow", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_during_a_clone(tmp_path, blow):
    with git_server(tmp_path / "host") as server:
        server.stall = True
        with ended_by(signal.Signals[blow], f"{server.url}/student/project"):
            assert server.contacted.wait(PATIENCE)


@pytest.mark.parametrize("blow", ["SIGINT", "SIGKILL"])
def test_while_the_report_is_read(tmp_path, blow):
    (tmp_path / "r.pdf").write_bytes(endless_pdf())
    with ended_by(signal.Signals[blow], small_repository(tmp_path / "repo"), "--report", tmp_path / "r.pdf") as run:
        # The reader is started ahead of the clone, and is only given the report after it.
        wait_until(lambda: report_readers(psutil.Process(run.pid)) and list(home().glob("scratch/*")))
