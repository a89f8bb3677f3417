"""The failures that a user can act on."""

# A class knows these failures, which say that there was no work, from those that may pass.
NOTHING_IN_TIME = "it has no commit before the deadline"
NOTHING_AT_PATH = "it has no file or folder"
NOTHING_TO_JUDGE = "there is nothing to judge"


class CourtroomError(Exception):
    """Its message names the input and the cause, and is shown as it is, without a traceback."""


class BenchUnavailable(CourtroomError):
    """The model's server is down or refuses us. The hearing stops, ready to resume."""


class StoreError(CourtroomError):
    """The store is locked, full, damaged or of a newer format."""


class Stopped(Exception):
    """The instructor stopped the hearing."""
