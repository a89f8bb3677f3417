"""What the labels in a diagram of the courtroom stand for."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal

Part = Literal["detective", "judge", "justice", "join", "start", "end"]
Member = tuple[Part, str]  # A stage, and one of the detectives or judges in it.

# Matched in a label's letters alone, because OCR and wrapping lose spaces and underscores.
_MEMBERS: dict[str, tuple[Part, str]] = {
    "repository detective": (
        "detective",
        r"nvest|vestig|repo(?!rt)[a-z]{0,7}(?:detect|analy|inspect|agent)|(?:code|git)[a-z]{0,4}(?:detect|analy[sz][te])",
    ),
    "document detective": ("detective", r"(?:doc|pdf|paper|report)[a-z]{0,9}(?:analy|detect|agent|inspect)|docana"),
    "vision detective": (
        "detective",
        r"(?<!re|ro|di)(?<!super)vis[il]on|(?:image|diagram|visual)(?:inspect|detect|analy)",
    ),
    "prosecutor": ("judge", r"prosec|secutor"),
    "defense": ("judge", r"defen[sc]e|defender"),
    "tech lead": ("judge", r"tech(?:nical)?[li1]ead"),
}
_PARTS: dict[Part, str] = {
    "justice": r"justice|chief|supreme|synthes|verdict|arbit",
    "join": r"aggreg|fanin|(?<!a)sync|merge|collect|join|barrier|gather",
    "detective": r"detective|analyst|inspector",
    "judge": r"judge|judicial|bench(?!mark)",
    "start": r"^(?:start|begin|input|entry)|context|fanout|dispatch",
    "end": r"^(?:end|finish|done)$|report|output",
}


def members_named(label: str) -> list[Member]:
    """The detectives and judges whom a label names."""
    letters = _letters(label)
    return [(part, name) for name, (part, pattern) in _MEMBERS.items() if re.search(pattern, letters)]


def sole_members(drawing: dict[str, Any]) -> dict[int, Member]:
    """The labels, by index, that name just one detective or judge."""
    named = (members_named(label["text"]) for label in drawing["labels"])
    return {index: members[0] for index, members in enumerate(named) if len(members) == 1}


def has_both_stages(members: Iterable[Member]) -> bool:
    """Whether there are two different detectives and two different judges."""
    parts = [part for part, _ in set(members)]
    return parts.count("detective") >= 2 and parts.count("judge") >= 2


@lru_cache(maxsize=1024)
def part_of(label: str) -> Part | None:
    """A label's part, by the first of its lines that tells."""
    for text in (*label.split("\n"), label):
        if members := members_named(text):
            return members[0][0]
        if part := next((part for part, pattern in _PARTS.items() if re.search(pattern, _letters(text))), None):
            return part
    return None


def _letters(label: str) -> str:
    return re.sub(r"[^a-z1]", "", label[:300].lower())
