"""Python's garbage collector, set for a process that is mostly imports."""

import atexit
import gc


def tune_collector() -> None:
    """At its defaults it walks every imported object many times over, and once more on the way out."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
