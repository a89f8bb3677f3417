"""How much a submission may hold. Each is far above what students hand in; docs/limits.md lists them."""

from courtroom.errors import CourtroomError

MEGABYTE = 2**20

CLONE_SECONDS = 300
STALL_SECONDS = 30
READ_SECONDS = 20  # To list the files, or the history.
REPOSITORY_BYTES = 2048 * MEGABYTE
ENTRIES = 300_000  # Committed environments included.
SOURCE_FILES = 10_000
SOURCE_BYTES = 64 * MEGABYTE
SOURCE_FILE_BYTES = 2 * MEGABYTE
DOCUMENT_BYTES = 100 * MEGABYTE  # A report, a picture in it, or a notebook with its outputs.
FOLDER_DEPTH = 64
COMMITS = 20_000  # The newest are read.
COUNTED_FILE_BYTES = 32 * MEGABYTE  # The lines that a commit adds to a larger file are not counted.

# Text that is not source is read up to these, and past them only listed: it is data.
OTHER_FILES = 2_000
OTHER_FILE_BYTES = MEGABYTE // 4
OTHER_BYTES = 16 * MEGABYTE


def require_at_most(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise CourtroomError(f"it is over the limit of {limit:,} {what}")


def require_bytes_at_most(amount: int, limit: int, what: str) -> None:
    require_at_most(-(-amount // MEGABYTE), limit // MEGABYTE, f"MB {what}")
