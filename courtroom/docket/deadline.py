"""What a deadline means, to the command and the page alike."""

from datetime import datetime


def as_meant(deadline: datetime) -> datetime:
    """Whoever sets 23:59 means the end of that minute."""
    return deadline.replace(second=59) if (deadline.minute, deadline.second) == (59, 0) else deadline
