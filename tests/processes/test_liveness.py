import os

import psutil
import pytest

from courtroom.processes.liveness import is_alive, this_process


def test_only_this_process_answers_to_its_name():
    assert is_alive(this_process())
    assert not any(map(is_alive, [f"{os.getpid()}-1", "", "notes"]))


@pytest.mark.skipif(not psutil.LINUX, reason="Moves the boot time as Linux reports it.")
def test_a_process_stays_alive_when_the_clock_is_set(monkeypatch):
    name, moved = this_process(), psutil.boot_time() + 3600
    monkeypatch.setattr("psutil._pslinux.boot_time", lambda: moved)
    assert is_alive(name)
