"""Under a late policy, which of two versions of a student's work gives the grade."""

from decimal import Decimal

from courtroom.errors import NOTHING_AT_PATH, NOTHING_IN_TIME, NOTHING_TO_JUDGE
from courtroom.records.arithmetic import exact, rounded
from courtroom.store.summaries import Hearing


def found_no_work(hearing: Hearing) -> bool:
    return any(words in hearing.error for words in (NOTHING_IN_TIME, NOTHING_AT_PATH, NOTHING_TO_JUDGE))


def better_version(on_time: Hearing | None, late: Hearing | None, daily_share: Decimal) -> Hearing | None:
    """The better after the penalty, so that a late touch-up costs nothing.

    One that has no verdict stands in the way, since it may be the better. Whatever is unscored counts at its best, so
    the instructor is asked about a version for just as long as it can still win.
    """
    if on_time is None or late is None or found_no_work(late):
        return on_time
    if on_time.scorecard is None:
        return late if found_no_work(on_time) else on_time
    if late.scorecard is None:
        return late
    if on_time.filing and late.filing and on_time.filing.hand_in == late.filing.hand_in:
        return on_time
    gain = exact(late.scorecard.best_share) - late.days_late * daily_share - exact(on_time.scorecard.best_share)
    return late if rounded(gain, 9) > 0 else on_time
