"""What an assignment's folder declares about itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple


class Change(NamedTuple):
    at: str  # In UTC.
    message: str
    paths: str  # The files that it adds, with spaces between them.


class Sample(NamedTuple):
    title: str
    description: str
    folder: Path
    history: tuple[Change, ...]


@dataclass(frozen=True)
class Assignment:
    rubric: Path
    is_default: bool = False
    lends_checks: bool = False  # Its course hands out rubric files with no checks, which then borrow these.
    samples: dict[str, Sample] = field(default_factory=dict)
    # Each student's name, their sample, and the commit that they stopped at if it is not the last.
    sample_class: tuple[tuple[str, str, str], ...] = ()
    # For each parallel stage that a diagram should show, its members' names and the patterns of their labels.
    diagram_stages: Mapping[Any, Mapping[str, str]] = field(default_factory=dict)
