"""What a search found, and the finding that follows from the count."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from courtroom.analysis.casefile import Casefile, Excerpt
from courtroom.detectives.checks.globs import expanded
from courtroom.detectives.probe import SURE, Finding, listed
from courtroom.records.locations import parse_location
from courtroom.records.rubric import Check
from courtroom.text import shorten

Place = TypeVar("Place")
MOST_QUOTED = 20
_VALUES_NAMED = 3


@dataclass(frozen=True)
class Doubt:
    """Why there may be more matches than were found."""

    reason: str
    excerpt: Excerpt = field(default_factory=Excerpt)


@dataclass(frozen=True)
class Search:
    matches: Sequence[Excerpt] = ()
    doubt: Doubt | None = None
    remark: str = ""  # Said when there are too few: what was seen, and does not count.
    confidence: float = SURE
    names: tuple[str, ...] = ()  # What the matches are called, where that says more than the check's globs.
    further: int = 0  # Matches that are counted, and not quoted.

    @property
    def count(self) -> int:
        return len(self.matches) + self.further


def quoting(
    places: Sequence[Place], quote: Callable[[Place], Excerpt], doubt: Doubt | None = None, remark: str = ""
) -> Search:
    """Only the first few are quoted: a generated file may hold thousands."""
    return Search(list(map(quote, places[:MOST_QUOTED])), doubt, remark, further=max(0, len(places) - MOST_QUOTED))


def unreadable(path: str, why: str) -> Doubt:
    return Doubt(f"This may rest on {path}, which could not be read: {why.removesuffix('.')}.", Excerpt(path))


def unread_language(path: str, language: str) -> Doubt:
    return Doubt(f"This may rest on {path}, which is in {language}. This check does not read that.", Excerpt(path))


def joined(first: Search, second: Search) -> Search:
    """One search of two sets of files."""
    matches = [*first.matches, *second.matches]
    further = first.further + second.further
    names = tuple(dict.fromkeys(first.names + second.names))
    return Search(matches, first.doubt or second.doubt, first.remark or second.remark, names=names, further=further)


def unread_among(case: Casefile, paths: Iterable[str]) -> Doubt | None:
    path = next((path for path in paths if path not in case.submission.texts), None)
    return unreadable(path, case.submission.unread.get(path, "it is data, too large, or not text")) if path else None


def finding_of(check: Check, noun: str, search: Search) -> Finding:
    count = search.count
    first = search.matches[0] if count else Excerpt()
    scope = f" in {_any_of(check.path_globs)}" if check.path_globs else ""
    seen = f"Found {quoted(search.names or check.values, noun, count)}{_spread(search) if count else scope}."
    if count >= check.at_least:
        return Finding(True, seen, first, search.confidence)
    if search.doubt:
        return Finding(None, f"{seen} {search.doubt.reason}" if count else search.doubt.reason, search.doubt.excerpt)
    wanted = f"The check asks for {check.at_least:,}." if count else ""
    return Finding(False, " ".join(filter(None, (seen, wanted, search.remark))), first, search.confidence)


def _spread(search: Search) -> str:
    """The files or pages, if there are several. The finding's own location gives the first place."""
    places = (parse_location(one.location) for one in search.matches)
    labels = list(dict.fromkeys(place.path or place.label.replace(", ", " ") for place in places))
    named = [*labels[:2], "elsewhere"] if len(labels) > 3 or search.further else labels
    return f", in {listed(named)}" if len(labels) > 1 else ""


def quoted(globs: tuple[str, ...], noun: str, count: int) -> str:
    """Such as "3 calls to `print`"."""
    head, _, rest = noun.partition(" ")
    ending = "" if count <= 1 else "es" if head.endswith(("ch", "ss")) else "s"
    return f"{f'{count:,}' if count else 'no'} {head}{ending} {rest} {_any_of(globs)}"


def _any_of(globs: tuple[str, ...]) -> str:
    named = [f"`{shorten(' '.join(glob.split()), 60)}`" for glob in expanded(globs)]
    if len(named) > _VALUES_NAMED:
        return f"{', '.join(named[: _VALUES_NAMED - 1])} or {len(named) - _VALUES_NAMED + 1} others"
    return " or ".join(named)
