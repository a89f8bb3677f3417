import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command import COMMAND
from tests.support.hearings import rubric_json, small_repository

OPTIONS = ["--rubric", "small.json", "--judges", "rules"]
AUDIT = ["audit", "repo", "--json", "Ada.json", *OPTIONS]
DOCKET = ["docket", "roster.csv", "--out", ".", *OPTIONS]


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small_repository(tmp_path / "repo")
    Path("small.json").write_text(rubric_json())
    Path("roster.csv").write_text("student,repo\nAda,repo")


@pytest.fixture
def unread_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.parametrize("arguments", [AUDIT, DOCKET])
def test_a_reader_that_has_left_costs_no_verdict(arguments, unread_pipe):
    status = subprocess.call([*COMMAND, *arguments], stdout=unread_pipe, stderr=unread_pipe)
    assert (status, json.loads(Path("Ada.json").read_bytes())["overall_score"]) == (0, 4.0)


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a POSIX shell.")
@pytest.mark.parametrize("arguments", [AUDIT, DOCKET])
def test_streams_that_were_closed_from_the_start_cost_no_verdict(arguments):
    status = subprocess.call(["sh", "-c", '"$@" >&- 2>&-', "sh", *COMMAND, *arguments])
    assert (status, json.loads(Path("Ada.json").read_bytes())["overall_score"]) == (0, 4.0)


def test_a_listing_that_nobody_reads_is_no_error(unread_pipe):
    done = subprocess.run([*COMMAND, "rubric", "show", "small.json"], stdout=unread_pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")
