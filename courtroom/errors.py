"""The failures that a user can act on."""

NOTHING_IN_TIME = "it has no commit before the deadline"  # A class knows this failure from one that may pass.


class CourtroomError(Exception):
    """Its message names the input and the cause, and is shown as it is, without a traceback."""


class BenchUnavailable(CourtroomError):
    """The model's server is down or refuses us. The hearing stops, ready to resume."""


class StoreError(CourtroomError):
    """The store is locked, full, damaged or of a newer format."""


class Stopped(Exception):
    """The instructor stopped the hearing."""
