"""Decimal arithmetic, so that 2.5 rounds as it does on paper."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The records themselves need this arithmetic.
    from courtroom.records.verdict import CheckOutcome

LOWEST, MIDDLE, HIGHEST = 1, 3, 5


def exact(number: float) -> Decimal:
    """The number as it was written: 0.1, and not the nearest binary fraction."""
    return Decimal(str(number))


def total(numbers: Iterable[Decimal]) -> Decimal:
    return sum(numbers, Decimal(0))


def rounded(number: Decimal, places: int = 0) -> Decimal:
    return number.quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def plain(number: Decimal) -> float:
    """With at most two decimals, and as an int where it is whole, so that JSON and pages show 4 and not 4.0."""
    short = rounded(number, 2)
    return int(short) if short == int(short) else float(short)


def score_of(earned: Decimal, whole: Decimal) -> Decimal:
    """Nothing earned is a 1, and everything a 5."""
    return LOWEST + (HIGHEST - LOWEST) * earned / whole


def share_of(score: Decimal) -> Decimal:
    """A 1 earns nothing, and a 5 everything."""
    return (score - LOWEST) / (HIGHEST - LOWEST)


def weight_of(checks: Sequence["CheckOutcome"], *outcomes: bool | None) -> Decimal:
    return total(exact(check.weight) for check in checks if check.met in outcomes)


def supported_by(checks: Sequence["CheckOutcome"]) -> tuple[Decimal, Decimal]:
    """The score that the checks come to: if all the undetermined ones were unmet, and if they were met."""
    everything = weight_of(checks, True, False, None)
    return score_of(weight_of(checks, True), everything), score_of(weight_of(checks, True, None), everything)


def shown_range(low: Decimal, high: Decimal) -> str:
    return shown(low) if low == high else f"{shown(low)} to {shown(high)}"


def shown(number: Decimal) -> str:
    """At most two decimals, and no trailing zeros."""
    return f"{rounded(number, 2).normalize():f}"
