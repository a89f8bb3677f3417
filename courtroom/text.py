"""Bytes to text, and small turns of phrase."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain, count, filterfalse

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes) -> str | None:
    """The text of a file in whichever encoding it was saved, with plain newlines. None if it is not text."""
    # No chunk is sampled, since weighing how much each encoding reads like prose would misread valid UTF-8.
    match = from_bytes(data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False).best()
    return None if match is None or "\0" in str(match) else str(match).replace("\r\n", "\n").replace("\r", "\n")


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], most: int | None = None) -> str:
    """A, B and C, each once. Beyond `most`, the last are only counted."""
    names = list(dict.fromkeys(items))
    if most and len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def without_badges(markdown: str) -> str:
    """Without the linked pictures that bots and templates put in a README."""
    return re.sub(r"\[!\[[^\[\]]*\]\([^()]*\)\]\([^()]*\)\s*", "", markdown)


def told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """The same keys, with equal names numbered in order."""
    labels: dict[str, str] = {}
    taken: set[str] = set()
    for key, name in names.items():
        offers = chain([name], (f"{name} ({number})" for number in count(2)))
        labels[key] = next(filterfalse(taken.__contains__, offers))
        taken.add(labels[key])
    return labels


def word_count(text: str) -> int:
    """In a script without spaces, such as Chinese, two characters make about one word."""
    return len(re.findall(r"[\u3040-\ud7ff]{2}|[^\W\d_\u3040-\ud7ff]{2,}", text))
