"""Waiting on a condition, never on the clock. The benchmark uses this file too, so it has annotations."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import psutil

Result = TypeVar("Result")

PATIENCE = 90  # Seconds after which a wait has surely failed, even on a busy machine.


def wait_until(condition: Callable[[], Result], seconds: float = PATIENCE) -> Result:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.05)
    return result


def is_gone(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(not process.is_running() or process.status() == psutil.STATUS_ZOMBIE)
    return True


def report_readers(parent: psutil.Process) -> list[psutil.Process]:
    found = []
    for child in parent.children(recursive=True):
        with suppress(psutil.Error):
            found += [child] if "child.main" in " ".join(child.cmdline()) else []
    return found
