"""How much of a verdict is written out."""

import re
from dataclasses import dataclass

MOST_WORDS = 2500


@dataclass(frozen=True)
class Detail:
    """The most of each part. None is all of it."""

    argument_words: int | None = None
    grounds_words: int | None = None
    excerpt_lines: int | None = None
    repairs: int | None = None

    @property
    def is_full(self) -> bool:
        return self == FULL


FULL = Detail()
# A short verdict takes the first of these that keeps it within MOST_WORDS.
SHORT = (
    Detail(argument_words=120, grounds_words=80, excerpt_lines=6, repairs=30),
    Detail(argument_words=45, grounds_words=60, excerpt_lines=3, repairs=15),
    Detail(argument_words=28, grounds_words=45, excerpt_lines=0, repairs=10),
    Detail(argument_words=18, grounds_words=35, excerpt_lines=0, repairs=8),
    Detail(argument_words=10, grounds_words=25, excerpt_lines=0, repairs=5),
    Detail(argument_words=8, grounds_words=12, excerpt_lines=0, repairs=3),
)


def abridged(text: str, most_words: int | None) -> str:
    """The first sentences that fit, or else the first words."""
    words = text.split()
    if most_words is None or len(words) <= most_words:
        return text
    start = " ".join(words[:most_words])
    sentences = re.match(r".*[.!?](?= [^a-z])", f"{start} {words[most_words][0]}")
    return sentences[0] if sentences else f"{start}…"
