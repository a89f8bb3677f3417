"""Decimal arithmetic, so that 2.5 rounds as it does on paper."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

LOWEST, MIDDLE, HIGHEST = 1, 3, 5


def exact(number: float) -> Decimal:
    """The number as it was written: 0.1, and not the nearest binary fraction."""
    return Decimal(str(number))


def total(numbers: Iterable[Decimal]) -> Decimal:
    return sum(numbers, Decimal(0))


def rounded(number: Decimal, places: int = 0) -> Decimal:
    return number.quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def share_of(score: Decimal) -> Decimal:
    """A 1 earns nothing, and a 5 everything."""
    return (score - LOWEST) / (HIGHEST - LOWEST)


def shown(number: Decimal) -> str:
    """At most two decimals, and no trailing zeros."""
    return f"{rounded(number, 2).normalize():f}"
