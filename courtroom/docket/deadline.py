"""What a deadline means, to the command, the roster and the page alike."""

import re
import warnings
from datetime import datetime, tzinfo

from courtroom.errors import CourtroomError
from courtroom.text import shorten

_ADVICE = "Write it as in '2026-03-01 23:59' or '2026-03-01T23:59+03:00'."


def as_meant(deadline: datetime) -> datetime:
    """Whoever sets 23:59 means the end of that minute."""
    return deadline.replace(second=59) if (deadline.minute, deadline.second) == (59, 0) else deadline


def read_deadline(text: str, zone: tzinfo | None = None) -> datetime:
    """In `zone`, or else this machine's, unless it names its own. A day alone lasts to its end."""
    shown = shorten(text, 40)
    readings = _readings(text.strip())
    if not readings:
        raise CourtroomError(f"'{shown}' is not a time. {_ADVICE}")
    if len(readings) > 1:
        raise CourtroomError(f"'{shown}' could be more than one day. {_ADVICE}")
    (moment,) = readings
    if not re.search(r"\d:\d|\d\s*[ap]\.?m\b|T\d", text, re.IGNORECASE):
        moment = moment.replace(hour=23, minute=59)
    moment = as_meant(moment)
    if moment.tzinfo:
        return moment
    return moment.replace(tzinfo=zone) if zone else moment.astimezone()


def _readings(text: str) -> set[datetime]:
    """Each time that it may stand for. They differ if it leaves out the year, or may have the day first or second."""
    from dateutil import parser

    day_first = (False,) if re.match(r"\d{4}", text) else (False, True)
    # dateutil reads "GMT+3" as POSIX does, three hours behind, which is the opposite of what people mean.
    text = re.sub(r"\b(GMT|UTC)\s*(?=[+-]\d)", "", text)
    readings = set()
    try:
        with warnings.catch_warnings(action="error"):  # It would drop a zone's name that it does not know.
            for order in day_first:
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 3)):
                    readings.add(parser.parse(text, default=default, dayfirst=order))
    except (ValueError, OverflowError, Warning):
        return set()
    return readings
