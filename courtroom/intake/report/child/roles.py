"""What the labels in a diagram of the courtroom stand for."""

import re
from typing import Literal

Part = Literal["detective", "judge", "justice", "join", "start", "end"]

# Matched in a label's letters alone, because OCR and wrapping lose spaces and underscores.
_MEMBERS: dict[str, tuple[Part, str]] = {
    "repository detective": (
        "detective",
        r"nvest|vestig|repo(?!rt)[a-z]{0,7}(?:detect|analy|inspect|agent)|(?:code|git)[a-z]{0,4}(?:detect|analy[sz][te])",
    ),
    "document detective": ("detective", r"(?:doc|pdf|paper|report)[a-z]{0,9}(?:analy|detect|agent|inspect)|docana"),
    "vision detective": (
        "detective",
        r"(?<![ri][eo])(?<!di)vis[il]on|(?:image|diagram|visual)(?:inspect|detect|analy)",
    ),
    "prosecutor": ("judge", r"prosec|secutor"),
    "defense": ("judge", r"defen[sc]e|defender"),
    "tech lead": ("judge", r"tech(?:nical)?[li1]ead"),
}
_PARTS: dict[Part, str] = {
    "justice": r"justice|chief|supreme|synthes|verdict|arbit",
    "join": r"aggreg|fanin|sync|merge|collect|join|barrier|gather",
    "detective": r"detective|analyst|inspector",
    "judge": r"judge|judicial|bench",
    "start": r"^(?:start|begin|input|entry)|context|fanout|dispatch",
    "end": r"^(?:end|finish|done)$|report|output",
}


def members_named(label: str) -> list[tuple[Part, str]]:
    """The detectives and judges whom a label names."""
    letters = _letters(label)
    return [(part, name) for name, (part, pattern) in _MEMBERS.items() if re.search(pattern, letters)]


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
