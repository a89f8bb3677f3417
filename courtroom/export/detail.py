"""How much of a verdict is written out."""

import re
from dataclasses import dataclass

MOST_WORDS = 2500


@dataclass(frozen=True)
class Detail:
    """The most of each part. None is all of it."""

    agreeing_words: int | None = None  # Of each judge's argument, where all three give the same score,
    differing_words: int | None = None  # and where they do not, which is better worth reading.
    grounds_words: int | None = None
    excerpt_lines: int | None = None
    repairs: int | None = None

    @property
    def is_full(self) -> bool:
        return self == FULL

    def argument_words(self, judges_differ: bool) -> int | None:
        return self.differing_words if judges_differ else self.agreeing_words


FULL = Detail()
# A short verdict takes the first of these that keeps it within MOST_WORDS.
SHORT = (
    Detail(agreeing_words=120, differing_words=160, grounds_words=80, excerpt_lines=6, repairs=30),
    Detail(agreeing_words=30, differing_words=80, grounds_words=60, excerpt_lines=3, repairs=15),
    Detail(agreeing_words=20, differing_words=60, grounds_words=45, excerpt_lines=0, repairs=10),
    Detail(agreeing_words=12, differing_words=45, grounds_words=45, excerpt_lines=0, repairs=8),
    Detail(agreeing_words=10, differing_words=30, grounds_words=35, excerpt_lines=0, repairs=6),
    Detail(agreeing_words=10, differing_words=20, grounds_words=25, excerpt_lines=0, repairs=3),
    Detail(agreeing_words=8, differing_words=12, grounds_words=15, excerpt_lines=0, repairs=3),
    Detail(agreeing_words=5, differing_words=8, grounds_words=8, excerpt_lines=0, repairs=3),
)


def abridged(text: str, most_words: int | None) -> str:
    """The first sentences that fit, or else the first words."""
    words = text.split()
    if most_words is None or len(words) <= most_words:
        return text
    start = " ".join(words[:most_words])
    sentences = re.match(r".*[.!?](?= [^a-z])", f"{start} {words[most_words][0]}")
    return sentences[0] if sentences else f"{start}…"
