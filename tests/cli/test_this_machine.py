"""What differs from one instructor's machine to the next: its git, its SQLite, its signals and its shell."""

import json
import os
import sqlite3
import subprocess
import sys

import pytest

from courtroom.cli import main
from tests.support.command import COMMAND
from tests.support.repositories import write_files

WAITS_WHERE_NO_SIGNAL_WAKES_IT = """
import signal, threading
from courtroom.cli.console import stop_on_interrupt

stop = stop_on_interrupt()
try:
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    stop.wait()
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="its stand-in for git is a shell script")
@pytest.mark.parametrize("arguments", [["audit", ".", "--judges", "rules"], ["serve"], ["doctor"]], ids=lambda a: a[0])
@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo 'git version 2.24.3 (Apple Git-128)'", "git 2.24 is too old: Courtroom needs 2.32 or newer."),
        ("echo 'xcode-select: note: No developer tools were found' >&2; exit 1", "git does not run."),
    ],
    ids=["old", "a stub"],
)
def test_a_git_that_will_not_do_is_named_at_the_start(arguments, script, message, tmp_path):
    write_files(tmp_path, {"git": f"#!/bin/sh\n{script}\n"})
    (tmp_path / "git").chmod(0o700)
    environment = os.environ | {"PATH": str(tmp_path)}
    done = subprocess.run([*COMMAND, *arguments], env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert message in done.stdout + done.stderr
    assert "unexpectedly" not in done.stderr


def test_an_old_sqlite_is_named_before_the_store_is_touched(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert main(["audit", str(tmp_path), "--judges", "rules"]) == 1
    assert "SQLite 3.31.1 is too old: Courtroom needs 3.35 or newer." in capsys.readouterr().err
    assert not (tmp_path / "home").exists()


def test_ctrl_c_stops_the_work_while_the_main_thread_waits_for_it():
    done = subprocess.run([sys.executable, "-c", WAITS_WHERE_NO_SIGNAL_WAKES_IT], capture_output=True, timeout=120)
    assert done.stdout.strip() == b"stopped"


def test_a_rubric_comes_whole_through_powershells_redirect(monkeypatch, capsysbinary, tmp_path):
    write_files(tmp_path, {"course.md": "# Projet\n\n* Qualité\n  * 0 points: Aucun\n  * 2 points: Présents\n"})
    assert main(["rubric", "import", str(tmp_path / "course.md")]) == 0
    (tmp_path / "mine.json").write_bytes(plain := capsysbinary.readouterr().out)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        assert main(["rubric", "show", str(tmp_path / "mine.json")]) == 0
    (tmp_path / "mine.json").write_text(capsysbinary.readouterr().out.decode("cp437"), encoding="utf-16")

    assert main(["rubric", "show", str(tmp_path / "mine.json")]) == 0
    again = json.loads(capsysbinary.readouterr().out)
    assert again == json.loads(plain)
    assert again["dimensions"][0]["name"] == "Qualité"
