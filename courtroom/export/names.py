"""Students' names: compared, and made into files' names."""

import re
import unicodedata
from collections.abc import Iterable
from hashlib import sha256

_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+|\.{2,}')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)  # Windows opens these as devices.
_LONGEST_BYTES = 120
_ACCENTS = re.compile("[\u0300-\u036f'’]")


def folded(text: str) -> list[str]:
    """Its words, in small letters and with no accents."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    # Not \w, which would drop the vowel signs of Indic scripts.
    return "".join(letter if unicodedata.category(letter)[0] in "LNM" else " " for letter in plain).split()


def words_digest(text: str) -> str:
    """The same for a text whose spaces and marks a course system has changed."""
    return sha256("".join(folded(text)).encode()).hexdigest()[:8]


def name_key(name: str) -> str:
    """The same for `Lovelace, Ada` and `ada lovelace`."""
    return " ".join(sorted(folded(name)))


def file_stems(names: Iterable[str]) -> list[str]:
    """Safe on every system, and distinct even where letter case is not."""
    stems: dict[str, str] = {}
    for name in names:
        safe = _UNSAFE.sub("_", unicodedata.normalize("NFC", name)).encode()[:_LONGEST_BYTES].decode(errors="ignore")
        safe = safe.strip(" .").lstrip("-") or "student"
        stem = safe = f"_{safe}" if _DEVICE.match(safe) else safe
        copy = 1
        while stem.casefold() in stems:
            copy += 1
            stem = f"{safe} ({copy})"
        stems[stem.casefold()] = stem
    return list(stems.values())
