"""Boxes, with y growing downwards."""

from collections.abc import Iterable
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def transposed(self) -> "Box":
        """Mirrored in the diagonal, so that one rule serves for rows and for columns."""
        return Box(self.top, self.left, self.bottom, self.right)

    def turned(self, quarters: int) -> "Box":
        """Turned clockwise about the origin."""
        return Box(-self.bottom, self.left, -self.top, self.right).turned(quarters - 1) if quarters else self

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def scaled(self, across: float, down: float) -> "Box":
        return Box(self.left * across, self.top * down, self.right * across, self.bottom * down)

    def within(self, frame: "Box") -> "Box":
        return Box(*map(max, self[:2], frame[:2]), *map(min, self[2:], frame[2:]))

    def touches(self, other: "Box") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.top <= other.bottom
            and other.top <= self.bottom
        )

    def holds(self, other: "Box") -> bool:
        """Whether the other's centre is inside."""
        return (
            self.top <= (other.top + other.bottom) / 2 <= self.bottom
            and self.left <= (other.left + other.right) / 2 <= self.right
        )


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def clusters(boxes: Iterable[Box], margin: float) -> list[Box]:
    """The regions made by boxes that lie within the margin of each other."""
    regions: list[Box] = []
    for box in sorted(boxes, key=lambda box: box.top):
        while near := [region for region in regions if region.touches(box.grown(margin))]:
            regions = [region for region in regions if region not in near]
            box = around([box, *near])
        regions.append(box)
    return regions
