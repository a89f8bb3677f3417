"""The limits on a report, well above what students hand in."""

# Past these, the report is refused.
FILE_BYTES = 50_000_000
UNPACKED_BYTES = 200_000_000  # A .docx is a zip.
PAGES = 300
CHARACTERS = 2_000_000
SECONDS = 60
SECONDS_PER_SCAN = 20  # More time for each page that has to be recognised.
MEMORY_BYTES = 1_500_000_000

# Past these, the rest is left unread, and the verdict says so.
SCANNED_PAGES = 40
PICTURES = 8
PICTURE_PIXELS = 60_000_000
SHAPES_PER_PAGE = 20_000

READERS = 2  # Processes at work at once, so that one long scan does not hold up a class.


class Refused(Exception):
    """Why a report cannot be read, as the end of a sentence."""


def check_length(characters: int) -> None:
    if characters > CHARACTERS:
        raise Refused(f"it has more than the limit of {CHARACTERS:,} characters")
