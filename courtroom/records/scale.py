"""A criterion's levels, laid over the court's scores of 1 to 5. A level's score is its place among the levels."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import pairwise
from math import ceil, floor

from courtroom.records.arithmetic import HIGHEST, LOWEST, exact, plain, rounded, score_of, share_of, shown


@dataclass(frozen=True)
class Scale:
    """With no `points` it is the court's own, whose five levels are worth what they are called."""

    points: tuple[float, ...] = ()  # What each level is worth, the lowest first.

    @classmethod
    def among(cls, points: Iterable[float]) -> "Scale":
        """Of levels that are still being written. It is the court's own until two of them differ."""
        distinct = tuple(sorted(set(points)))
        return cls(distinct if len(distinct) > 1 else ())

    @property
    def is_own(self) -> bool:
        """The course has levels of its own, so people read points and never scores."""
        return bool(self.points)

    @cached_property
    def numbers(self) -> tuple[float, ...]:
        """Each level as people know it."""
        return self.points or tuple(range(LOWEST, HIGHEST + 1))

    @property
    def top(self) -> int:
        return len(self.numbers) - 1

    def place(self, level: int) -> Decimal:
        return score_of(Decimal(level), Decimal(self.top))

    def score(self, level: int) -> float:
        """The place as it is recorded: a whole number where it is one, and otherwise with two decimals."""
        return plain(self.place(level))

    def nearest(self, score: Decimal | float) -> int:
        """The level. A score halfway between two goes up."""
        return int(rounded(self._position(score)))

    def at_most(self, score: Decimal | float) -> int:
        """The highest level that a limit of this score allows."""
        return floor(self._position(score))

    def number(self, score: Decimal | float) -> float:
        """The nearest level, as people know it."""
        return self.numbers[self.nearest(score)]

    def score_for(self, number: float) -> float:
        """The score of any number of points, such as an instructor may give. Between two levels, it lies between."""
        for level, (lower, higher) in enumerate(pairwise(map(exact, self.numbers))):
            if exact(number) < higher:
                climbed = max(exact(number) - lower, Decimal(0)) / (higher - lower)
                return plain(score_of(level + climbed, Decimal(self.top)))
        return HIGHEST

    def said(self, score: Decimal | float) -> str:
        """In a sentence: `2.5` on the court's scale, and `2 points` or `between 1 and 2 points` on a course's."""
        if not self.is_own:
            return shown(_decimal(score))
        position = self._position(score)
        lower, higher = self.numbers[floor(position)], self.numbers[ceil(position)]
        return in_points(lower) if lower == higher else f"between {shown(exact(lower))} and {in_points(higher)}"

    def said_range(self, low: Decimal | float, high: Decimal | float) -> str:
        if self.said(low) == self.said(high):
            return self.said(low)
        return f"{self.said(low).split()[0]} to {self.said(high)}"

    def apart(self, low: float, high: float) -> str:
        """How far two scores are from each other, in what people read."""
        return in_points(float(exact(self.number(high)) - exact(self.number(low))))

    def _position(self, score: Decimal | float) -> Decimal:
        """In levels above the lowest. A recorded score stands for its level's exact place."""
        return _position_on(self, _decimal(score))


@lru_cache(maxsize=1024)  # Each verdict asks this a hundred times, about a few scores.
def _position_on(scale: Scale, score: Decimal) -> Decimal:
    position = share_of(score) * scale.top
    level = int(rounded(position))
    return Decimal(level) if exact(scale.score(level)) == score else rounded(position, 12)


def in_points(points: float) -> str:
    return f"{shown(exact(points))} point{'s' * (points != 1)}"


def _decimal(score: Decimal | float) -> Decimal:
    return score if isinstance(score, Decimal) else exact(score)
