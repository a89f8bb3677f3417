"""Whether the process that began something is still there to finish it."""

import psutil

_DRIFT_MILLISECONDS = 10 if psutil.LINUX else 30_000


def this_process() -> str:
    """A name that a later process with the same pid will not have."""
    process = psutil.Process()
    return f"{process.pid}-{_started(process)}"


def is_alive(name: str) -> bool:
    pid, _, started = name.partition("-")
    try:
        process = psutil.Process(int(pid))
        same = abs(_started(process) - int(started)) <= _DRIFT_MILLISECONDS
        return bool(same and process.status() != psutil.STATUS_ZOMBIE)
    except (psutil.Error, ValueError):
        return False


def _started(process: psutil.Process) -> int:
    """In milliseconds. On Linux a start time moves with the boot time when the clock is set, so count from the boot."""
    return round(1000 * float(process.create_time() - (psutil.boot_time() if psutil.LINUX else 0)))
