"""Whether the process that began something is still there to finish it."""

import psutil

_CLOCK_DRIFT_SECONDS = 30  # A start time is worked out from the boot time, which moves when the clock is set.


def this_process() -> str:
    """A name that a later process with the same pid will not have."""
    process = psutil.Process()
    return f"{process.pid}-{int(process.create_time())}"


def is_alive(name: str) -> bool:
    pid, _, started = name.partition("-")
    try:
        process = psutil.Process(int(pid))
        same = abs(process.create_time() - int(started)) < _CLOCK_DRIFT_SECONDS
        return bool(same and process.status() != psutil.STATUS_ZOMBIE)
    except (psutil.Error, ValueError):
        return False
