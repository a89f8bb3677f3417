"""The stages that an assignment's diagram should show. OCR is slow, so it stops once they have been seen."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

Member = tuple[str, str]  # A stage, and one of the steps that stand side by side in it.

SOUGHT: dict[str, dict[str, str]] = {}  # An assignment's `diagram_stages`, which the parent gives at the start.


def letters_of(label: str) -> str:
    return re.sub(r"[^a-z1]", "", label[:300].lower())


def members_in(label: str, stages: Mapping[Any, Mapping[str, str]]) -> list[Member]:
    letters = letters_of(label)
    return [(stage, name) for stage in stages for name, sign in stages[stage].items() if re.search(sign, letters)]


def sole_members(drawing: dict[str, Any]) -> dict[int, Member]:
    """The labels, by index, that name just one member."""
    named = (members_in(label["text"], SOUGHT) for label in drawing["labels"])
    return {index: members[0] for index, members in enumerate(named) if len(members) == 1}


def has_every_stage(members: Iterable[Member]) -> bool:
    """Whether each stage has two different members. If none is sought, there is always more to read."""
    seen = [stage for stage, _ in set(members)]
    return bool(SOUGHT) and all(seen.count(stage) >= 2 for stage in SOUGHT)
