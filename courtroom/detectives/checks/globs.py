"""Globs for paths, names and prose. `*` is any text, `?` one character, and `{a,b}` either."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import islice

from bracex import iexpand

_IN_BRACES = r"(?=[^{}]*(\{[^{}]*\}[^{}]*)*\})"
_SPACE_AROUND_OPTION = re.compile(rf"(?<=[{{,])\s+{_IN_BRACES}|\s+(?=[,}}]){_IN_BRACES}")
_MOST_SPELLINGS = 512
_NO_LETTER = "[!a-z0-9]"


@lru_cache(maxsize=256)
def expanded(globs: tuple[str, ...]) -> tuple[str, ...]:
    """Without braces."""
    spellings: list[str] = []
    for glob in globs:
        spellings += islice(iexpand(_as_for_a_shell(glob), limit=0), _MOST_SPELLINGS)
    return tuple(spellings)


def _as_for_a_shell(glob: str) -> str:
    """People write `{a, b}`, and mean a backslash or a dollar sign as itself."""
    return _SPACE_AROUND_OPTION.sub("", glob).replace("\\", "\\\\").replace("$", "\\$")


def matches_path(path: str, globs: tuple[str, ...]) -> bool:
    """A glob with a slash starts at the root. One without is any file's or folder's name. Case does not matter."""
    return any(_matches_path(path.lower(), glob.lower().replace("\\", "/")) for glob in expanded(globs))


def is_in_scope(path: str, globs: tuple[str, ...]) -> bool:
    return not globs or matches_path(path, globs)


def _matches_path(path: str, glob: str) -> bool:
    glob = glob.rstrip("/")
    if glob in ("", "."):
        return True
    if "/" not in glob:
        return any(fnmatchcase(name, glob) for name in path.split("/"))
    return any(
        fnmatchcase(f"/{path}", spelling) or fnmatchcase(f"/{path}", f"{spelling}/*")
        for spelling in expanded((f"/{glob.removeprefix('./').lstrip('/')}".replace("/**/", "{/,/*/}"),))
    )


def matches_title(title: str, globs: tuple[str, ...]) -> bool:
    """A glob with `*` must match all of a heading or subject. Plain words may stand anywhere in it."""
    plain = _plain(title)
    return any(
        fnmatchcase(plain, glob) if "*" in glob else _holds(plain, glob) or fnmatchcase(plain, glob)
        for glob in map(_plain, expanded(globs))
    )


def matches_passage(passage: str, globs: tuple[str, ...]) -> bool:
    plain = _plain(passage)
    return any(_holds(plain, glob) for glob in map(_plain, expanded(globs)))


def words_of(globs: Iterable[str]) -> list[str]:
    """The names that are spelt out."""
    return [word for glob in globs for word in re.findall(r"\w+", re.sub(r"\[.*?\]", "?", glob))]


def _holds(text: str, glob: str) -> bool:
    """As whole words, or their plural."""
    before, after = (_NO_LETTER if edge.isascii() and edge.isalnum() else "" for edge in (glob[:1], glob[-1:]))
    return any(fnmatchcase(f" {text} ", f"*{before}{glob}{ending}{after}*") for ending in ("", "s", "es"))


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split())
